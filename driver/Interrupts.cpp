#include "driver/Interrupts.h"
#include "driver/Stopwatch.h"
#include <algorithm>
#include <atomic>
#include <csignal>

namespace rafuzz {

static std::atomic<bool> Interrupted;

bool wasInterrupted() { return Interrupted; }

bool isGracePeriodOver(double RequestSeconds) {
  constexpr double RequestGraceSeconds = 2, TotalGraceSeconds = 8;
  if (!Interrupted)
    return false;
  static const Stopwatch SinceInterrupt;
  double Seconds = SinceInterrupt.seconds();
  return std::min(Seconds, RequestSeconds) >= RequestGraceSeconds ||
         Seconds >= TotalGraceSeconds;
}

void catchInterrupts() {
  struct sigaction Action = {};
  Action.sa_handler = [](int) { Interrupted = true; };
  Action.sa_flags = SA_RESTART | SA_RESETHAND;
  sigaction(SIGINT, &Action, nullptr);
  sigaction(SIGTERM, &Action, nullptr);
}

} // namespace rafuzz
