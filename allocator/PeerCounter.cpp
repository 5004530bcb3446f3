// Counts evictions in llvm-isel-fuzzer, for scripts/bench. LLVM's own statistic
// exists because the allocator is built with assertions.

#include "allocator/Wrap.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/raw_ostream.h"

[[gnu::constructor]] static void countEvictions() {
  llvm::EnableStatistics(/*DoPrintOnExit=*/false);
}

// An exit handler would come too late: LLVM's streams are gone by then.
WRAP(void, Exit, "exit", int Status) {
  uint64_t Evictions = 0;
  for (auto [Name, Value] : llvm::GetStatistics())
    Evictions += Name == "NumEvicted" ? Value : 0;
  llvm::errs() << "evictions: " << Evictions << '\n';
  realExit(Status);
}
