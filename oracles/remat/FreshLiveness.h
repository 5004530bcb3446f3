#pragma once

#include "support/LLVM.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace rafuzz {

/// The intervals of a function as LLVM computes them from nothing. The
/// function's own stay as they are.
class FreshLiveness {
public:
  FreshLiveness(MachineFunction &MF, LiveIntervals &LIS,
                MachineDominatorTree &Dominators);

  /// One for each register that the function mentions.
  auto intervals() const { return make_pointee_range(Intervals); }

private:
  VNInfo::Allocator Storage;
  std::vector<std::unique_ptr<LiveInterval>> Intervals;
};

/// Whether both have the same segments and defs, lane for lane.
bool areEqual(const LiveInterval &A, const LiveInterval &B);

} // namespace rafuzz
