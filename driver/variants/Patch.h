#pragma once

#include "support/Errors.h"
#include <string>
#include <vector>

namespace rafuzz {

/// A patch's other files are left out.
inline constexpr StringRef SourceExtensions[] = {".cpp", ".h", ".def", ".inc",
                                                 ".td"};

inline constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// A unified diff of LLVM, however it was made and saved.
struct Patch {
  struct FileDiff {
    /// From the root of llvm-project, as in llvm/lib/CodeGen/SplitKit.cpp, or
    /// from ours for a file of allocator/remat.
    std::string Path;
    /// The hunks alone, with plain line ends.
    std::string Hunks;
  };

  /// What the user called it.
  std::string Name;
  /// The file as it was saved.
  std::string Text;
  /// The text before the first diff.
  std::string Header;
  std::vector<FileDiff> Diffs;
  /// All but the source in LLVM's lib and include: tests, docs, build files.
  std::vector<std::string> LeftOut;

  /// It is an error if Text has a hunk or changed line outside a file's diff.
  static Expected<Patch> parse(StringRef Name, StringRef Text);

  /// The value of the header's "Key: value" line, or nothing.
  StringRef field(StringRef Key) const;

  /// Root must hold each file that the patch names, except those it creates.
  /// It is an error if a hunk has moved and matches at several positions.
  Error applyIn(StringRef Root) const;
};

} // namespace rafuzz
