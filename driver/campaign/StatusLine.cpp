#include "driver/campaign/StatusLine.h"
#include "driver/Table.h"
#include <sys/ioctl.h>
#include <unistd.h>

namespace rafuzz {

constexpr StringLiteral ClearLine = "\r\033[K";

void StatusLine::show(StringRef Subject, const Tally &Sum, double Seconds) {
  winsize Terminal = {};
  if ((ShownAt && Seconds - *ShownAt < 0.2) ||
      ioctl(STDERR_FILENO, TIOCGWINSZ, &Terminal))
    return;
  ShownAt = Seconds;
  auto Findings = Sum.findings();
  size_t Known = count_if(Findings, [](auto *G) { return !G->isNew(); });
  std::string Line =
      formatv("{0:f0} s  {1:n} cases ({2:f0}/s)  {3:n} executed  {4} new, {5} "
              "known  {6}",
              Seconds, Sum.Cases, Sum.Cases / Seconds, Sum.Executed,
              Findings.size() - Known, Known, Subject);
  // A line that wraps cannot be overwritten.
  errs() << ClearLine
         << Line.substr(0, Terminal.ws_col ? Terminal.ws_col - 1 : 79);
}

void StatusLine::announce(const Twine &Message) {
  erase();
  warn(Message);
}

void StatusLine::erase() {
  if (std::exchange(ShownAt, std::nullopt))
    errs() << ClearLine;
}

} // namespace rafuzz
