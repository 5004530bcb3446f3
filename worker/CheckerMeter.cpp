#include "oracles/checker/Checker.h"
#include "worker/Recorders.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/ScopedPrinter.h"
#include <chrono>
#include <ctime>
#include <fstream>
#include <malloc.h>

namespace rafuzz {
namespace {

/// In smaller functions, reading the memory would take longer than the work,
/// and whole pages are too coarse a measure.
constexpr unsigned MinSizeForMemory = 500;

int64_t cpuNanoseconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return Now.tv_sec * 1'000'000'000 + Now.tv_nsec;
}

int64_t peakKilobytes() {
  std::ifstream Status("/proc/self/status");
  std::string Word;
  while (Status >> Word && Word != "VmHWM:")
    ;
  int64_t Kilobytes = 0;
  Status >> Kilobytes;
  return Kilobytes;
}

/// The sum of what some stretches of work cost.
class Account {
public:
  void open(bool WithMemory) {
    if (WithMemory) {
      // Freed memory must count again when it is reused.
      malloc_trim(0);
      std::ofstream("/proc/self/clear_refs") << "5";
      Kilobytes -= peakKilobytes();
    }
    Nanoseconds -= cpuNanoseconds();
  }
  void close(bool WithMemory) {
    Nanoseconds += cpuNanoseconds();
    if (WithMemory)
      Kilobytes += peakKilobytes();
  }

  int64_t Nanoseconds = 0, Kilobytes = 0;
};

class CheckerMeter : public Observer {
public:
  CheckerMeter(const Case &Input, Journal &Log)
      : Inner(createCheckerOracle({Input, Log})), Log(Log) {}

  void beginAllocation(const Allocation &A) override {
    Size = A.MF.getInstructionCount();
    charge(&Observer::beginAllocation, A);
    Greedy.open(isLarge());
  }
  void rematerialized(const Allocation &A, const MachineInstr &From,
                      const MachineInstr &Clone) override {
    // Reading the CPU clock would take far longer than this event does.
    auto Start = std::chrono::steady_clock::now();
    Inner->rematerialized(A, From, Clone);
    std::chrono::nanoseconds Spent = std::chrono::steady_clock::now() - Start;
    Checker.Nanoseconds += Spent.count();
    Greedy.Nanoseconds -= Spent.count();
  }
  void endAllocation(const Allocation &A) override {
    Greedy.close(isLarge());
    charge(&Observer::endAllocation, A);
  }
  void beforePass(Checkpoint Point, MachineFunction &MF, Pass &P) override {
    charge(&Observer::beforePass, Point, MF, P);
  }
  void endStretch(MachineFunction &MF) override {
    charge(&Observer::endStretch, MF);
  }
  void endFunction(MachineFunction &MF, Pass &P) override {
    Inner->endFunction(MF, P);
    Log.note(
        NoteKind::Trace,
        to_string(json::Value({Size, Greedy.Nanoseconds, Checker.Nanoseconds,
                               Greedy.Kilobytes, Checker.Kilobytes})));
    Greedy = Checker = {};
    Size = 0;
  }

private:
  bool isLarge() const { return Size >= MinSizeForMemory; }

  template <typename Event, typename... Arguments>
  void charge(Event E, Arguments &&...Values) {
    Checker.open(isLarge());
    std::invoke(E, *Inner, Values...);
    Checker.close(isLarge());
  }

  std::unique_ptr<Observer> Inner;
  Journal &Log;
  Account Greedy, Checker;
  unsigned Size = 0;
};

} // namespace

std::unique_ptr<Observer> createCheckerMeter(const Case &Input, Journal &Log) {
  return std::make_unique<CheckerMeter>(Input, Log);
}

} // namespace rafuzz
