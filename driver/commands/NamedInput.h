#pragma once

#include "driver/campaign/FindingFolder.h"

namespace rafuzz {

/// What a command line names: a finding's folder, or an input file. For a file,
/// What is left empty.
struct NamedInput {
  FindingFolder Saved;
  /// Empty for a plain file.
  std::string Folder;

  static Expected<NamedInput> load(StringRef Path);

  /// Those that it was found on, unless --variant, --against or --llc is given.
  Expected<Subjects> buildSubjects() const;
};

} // namespace rafuzz
