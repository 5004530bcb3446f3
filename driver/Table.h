#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace rafuzz {

/// Text in columns. The first row is the heading.
struct Table {
  /// One letter a column: 'l' aligns it left, 'r' right.
  StringRef Alignment;
  std::vector<std::vector<std::string>> Rows;

  void print(raw_ostream &OS) const;
};

/// With thousands separators.
std::string formatCount(uint64_t Count);

/// Text from an input, with control characters made harmless to a terminal.
std::string forTerminal(StringRef Text);

/// One line on standard error, with the same care.
void warn(const Twine &Message);

/// For Markdown: a fence that no run of backticks in the text can close.
std::string fenced(StringRef Text);

} // namespace rafuzz
