#include "driver/coverage/DebugLines.h"
#include "driver/variants/SourceLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

BitVector findDebugLines(StringRef Source) {
  static const Regex Printer("^[A-Za-z].*::(print|dump)\\(");
  BitVector Lines(1);
  bool InPrinter = false;
  std::vector<SourceLine> Lexed = lexSourceLines(Source);
  for (StringRef Line : split(Source, '\n')) {
    InPrinter |= Printer.match(Line);
    Lines.push_back(InPrinter || Lexed[Lines.size() - 1].IsDebugOutput);
    InPrinter &= !Line.ends_with("}") || Line.starts_with(" ");
  }
  return Lines;
}

} // namespace rafuzz
