#include "driver/Table.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

void Table::print(raw_ostream &OS) const {
  std::vector<size_t> Widths(Alignment.size());
  for (const auto &Row : Rows)
    for (auto [Width, Cell] : zip(Widths, Row))
      Width = std::max(Width, Cell.size());
  for (const auto &Row : Rows) {
    std::string Line;
    raw_string_ostream Cells(Line);
    for (auto [Side, Width, Cell] : zip(Alignment, Widths, Row))
      Cells << (Side == 'l' ? left_justify(Cell, Width)
                            : right_justify(Cell, Width))
            << "  ";
    OS << forTerminal(StringRef(Line).rtrim()) << '\n';
  }
}

std::string formatCount(uint64_t Count) { return formatv("{0:n}", Count); }

std::string forTerminal(StringRef Text) {
  std::string Safe = Text.str();
  erase(Safe, '\r');
  for (char &C : Safe)
    if (iscntrl(static_cast<unsigned char>(C)) && C != '\n' && C != '\t')
      C = '?';
  return Safe;
}

void warn(const Twine &Message) {
  errs() << "rafuzz: " + forTerminal(Message.str()) + '\n';
}

std::string fenced(StringRef Text) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += '`';
  return formatv("{0}\n{1}\n{0}\n", Fence, Text.rtrim());
}

} // namespace rafuzz
