#include "worker/LineStates.h"
#include "model/ChangedLines.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ErrorHandling.h"
#include <sys/mman.h>

namespace rafuzz {

alignas(4096) char States[MaxChangedLines] asm(RAFUZZ_LINE_STATES);
[[gnu::weak]] extern const uint32_t
    MarkedBegin[] asm("__start_" RAFUZZ_MARKED_LINES);
[[gnu::weak]] extern const uint32_t
    MarkedEnd[] asm("__stop_" RAFUZZ_MARKED_LINES);

void shareLineStates() {
  std::string AtStartUp = takeLineStates();
  if (mmap(States, sizeof(States), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    reportFatalUsageError("cannot map shared memory");
  copy(AtStartUp, States);
}

std::string takeLineStates() {
  std::string Taken;
  for (uint32_t Index : make_range(MarkedBegin, MarkedEnd)) {
    if (Index >= Taken.size())
      Taken.resize(Index + 1, char(LineState::NoCode));
    Taken[Index] = std::max(States[Index], char(LineState::NotRun));
  }
  std::fill_n(States, Taken.size(), char(LineState::NotRun));
  return Taken;
}

} // namespace rafuzz
