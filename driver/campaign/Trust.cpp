#include "driver/campaign/Trust.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"

namespace rafuzz {

/// The file whose existence marks a finding with this content as the user's.
static std::optional<std::string> getMarkerPath(StringRef Directory) {
  auto Files = expectedToOptional(
      findFiles(Directory, {".json", ".ll", ".mir", ".patch"}));
  if (!Files)
    return std::nullopt;
  SHA256 Hash;
  for (StringRef File : *Files) {
    StringRef Name = sys::path::filename(File);
    // A user may keep a reduced test or notes beside the finding's own files.
    if (!sys::fs::equivalent(sys::path::parent_path(File), Directory) ||
        !(Name == "finding.json" || sys::path::stem(Name) == "input" ||
          Name.ends_with(".patch")))
      continue;
    std::optional<std::string> Content = expectedToOptional(readFile(File));
    if (!Content)
      return std::nullopt;
    Hash.update(formatv("{0} {1} {2}", Name, Content->size(), *Content).str());
  }
  return paths::cache() + "/own-findings/" + toHex(Hash.final());
}

void recordOwnFinding(StringRef Directory) {
  // Without the marker, the finding only needs --trust.
  if (std::optional<std::string> Marker = getMarkerPath(Directory))
    consumeError(writeFile(*Marker, ""));
}

bool isTrustedFinding(StringRef Directory) {
  std::optional<std::string> Marker = getMarkerPath(Directory);
  return (Marker && sys::fs::exists(*Marker)) ||
         sys::fs::equivalent(Directory + "/..", paths::Project + "/crashes");
}

} // namespace rafuzz
