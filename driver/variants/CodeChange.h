#pragma once

#include "support/Errors.h"
#include <string>
#include <vector>

namespace rafuzz {

/// A line of code that a patch adds, or a place where it only removes some.
struct ChangedLine {
  std::string Path;
  /// In the patched file. For removed lines, the one that now follows them.
  unsigned Number = 0;
  /// Where the line's statement starts. Zero for removed lines.
  unsigned Statement = 0;
  /// Without comments. Of removed lines, the first.
  std::string Text;

  bool isRemoval() const { return !Statement; }
};

/// How two versions of a C++ file differ, apart from comments, indentation and
/// debug output.
struct CodeChange {
  std::vector<ChangedLine> Lines;
  bool IsEmpty = true;
  /// It adds nothing but functions that are not virtual, and removes nothing.
  /// Code that was compiled with the old header is then still right.
  bool OnlyAddsFunctions = true;

  /// It leaves two files in the Scratch folder.
  static Expected<CodeChange> between(StringRef Old, StringRef New,
                                      StringRef Path, StringRef Scratch);
};

} // namespace rafuzz
