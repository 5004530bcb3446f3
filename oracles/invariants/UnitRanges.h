#pragma once

#include "allocator/Observer.h"
#include "llvm/CodeGen/LiveInterval.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace rafuzz {

/// Visits each unit of Phys with each range of LI that would occupy it.
template <typename Visitor>
void forEachUnitRange(const Allocation &A, const LiveInterval &LI,
                      MCRegister Phys, Visitor Visit) {
  for (MCRegUnitMaskIterator I(Phys, &A.VRM.getTargetRegInfo()); I.isValid();
       ++I) {
    auto [Unit, Lanes] = *I;
    if (!LI.hasSubRanges())
      Visit(Unit, LI);
    for (const LiveInterval::SubRange &Sub : LI.subranges())
      if ((Sub.LaneMask & Lanes).any())
        Visit(Unit, Sub);
  }
}

} // namespace rafuzz
