#include "support/Paths.h"
#include "support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz::paths {

/// Each of our programs lies one folder below a lib/. For a variant's programs,
/// that is a link to the real one.
std::string findBuild() {
  SmallString<128> Libraries;
  std::string Program = sys::fs::getMainExecutable("", nullptr);
  if (sys::fs::real_path(sys::path::parent_path(Program) + "/../lib",
                         Libraries))
    return ConfiguredBuild;
  StringRef Folder = sys::path::parent_path(Libraries);
  return sys::fs::equivalent(Folder, ConfiguredBuild) ? ConfiguredBuild
                                                      : Folder.str();
}

std::string cache() {
  SmallString<128> Folder;
  sys::path::cache_directory(Folder);
  (void)sys::fs::make_absolute(Folder);
  return (Folder + "/rafuzz").str();
}

/// Each user of an installed rafuzz fetches a copy.
std::string findLLVMSource() {
  if (!isInstalled() || !*LLVMPackage)
    return ConfiguredSource;
  std::string Folder =
      (cache() + "/" + sys::path::filename(ConfiguredSource)).str();
  // ccache goes by names, so all links to one copy should give the same.
  SmallString<128> Real;
  return sys::fs::real_path(Folder, Real) ? Folder : Real.str().str();
}

} // namespace rafuzz::paths
