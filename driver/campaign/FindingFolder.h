#pragma once

#include "driver/campaign/Tally.h"

namespace rafuzz {

/// Within a finding's folder, the same finding reduced.
std::string reducedFolderOf(StringRef Folder);
bool isReduced(StringRef Folder);

/// Starts the name of a folder that is not yet complete.
constexpr char PartialPrefix[] = ".partial";

struct SavedFinding {
  std::string Path;
  /// The folder did not exist before.
  bool IsNew;
};

/// A finding on disk. docs/findings.md describes the files.
struct FindingFolder {
  static constexpr int FormatVersion = 1;

  Finding What;
  Case Input;
  /// As for --variant and --against, with patch files inside the folder.
  std::string Variant = "stock", Against;
  /// The finding came back when the text was replayed.
  bool Reproduced = true;
  /// The llc that was the subject, if it was not a variant.
  std::string LLC;
  /// For a reduced finding, the draft report.
  std::string Draft;
  /// The allocator's last events, a line each.
  std::string Trace = {};

  void setTrace(ArrayRef<std::string> Events);

  /// Drops the flags that are unsafe in a file from someone else, and says so.
  static Expected<FindingFolder> load(StringRef Path);

  /// Writes a folder in Out/findings. Its name depends on the content, so it
  /// never replaces another finding. With Exactly, Out is the folder itself.
  Expected<SavedFinding> save(StringRef Out, const Subjects &Of,
                              bool Exactly = false) const;
};

/// The finding folders at or below Path, sorted.
Expected<std::vector<std::string>> findFindingFolders(StringRef Path);

} // namespace rafuzz
