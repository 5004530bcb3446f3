#pragma once

#include "support/Errors.h"
#include <set>
#include <vector>

namespace rafuzz {

/// One run of TableGen, moved from the user's build into a variant's folder.
struct TableGenStep {
  /// From the variant's folder. Generated files lie among the sources there.
  std::string Output;
  std::string Command;
};

/// What the build folder of --llvm-build has made, and how. It is only read.
class UserBuild {
public:
  static Expected<UserBuild> load();

  /// Path is from the root of llvm-project, as all paths here.
  bool hasCompiled(StringRef Path) const { return Compiled.count(Path.str()); }

  /// The steps that read one of Files, to which it adds what they write.
  Expected<std::vector<TableGenStep>>
  stepsReading(std::set<std::string> &Files, StringRef VariantFolder) const;

private:
  std::set<std::string> Compiled;
  /// With the paths of the user's build.
  std::vector<TableGenStep> Steps;
};

} // namespace rafuzz
