#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace rafuzz {

struct SourceLine {
  unsigned Number = 0;
  /// Without comments, indentation and uses of LLVM_DEBUG or DEBUG_WITH_TYPE.
  /// Such a use leaves its semicolon if it is the body of an `if` or a loop.
  std::string Text;
  /// Text with spaces for the contents of its string and character literals.
  std::string Syntax;
  /// It is part of such a use, and has no other code.
  bool IsDebugOutput = false;
};

/// One entry for each line of a C++ file.
std::vector<SourceLine> lexSourceLines(StringRef Source);

} // namespace rafuzz
