#include "oracles/remat/FreshLiveness.h"
#include "llvm/CodeGen/LiveIntervalCalc.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz {

FreshLiveness::FreshLiveness(MachineFunction &MF, LiveIntervals &LIS,
                             MachineDominatorTree &Dominators) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  LiveIntervalCalc Calculator;
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (MRI.reg_nodbg_empty(Reg))
      continue;
    Intervals.push_back(std::make_unique<LiveInterval>(Reg, 0));
    Calculator.reset(&MF, LIS.getSlotIndexes(), &Dominators, &Storage);
    Calculator.calculate(*Intervals.back(), MRI.shouldTrackSubRegLiveness(Reg));
  }
}

static bool haveEqualSegments(const LiveRange &A, const LiveRange &B) {
  return equal(A.segments, B.segments, [](const auto &X, const auto &Y) {
    return X.start == Y.start && X.end == Y.end && X.valno->def == Y.valno->def;
  });
}

bool areEqual(const LiveInterval &A, const LiveInterval &B) {
  if (!haveEqualSegments(A, B) || A.hasSubRanges() != B.hasSubRanges())
    return false;
  // The two may group their lanes differently.
  LaneBitmask LanesOfA, LanesOfB;
  for (const LiveInterval::SubRange &X : A.subranges()) {
    for (const LiveInterval::SubRange &Y : B.subranges()) {
      LanesOfA |= X.LaneMask;
      LanesOfB |= Y.LaneMask;
      if ((X.LaneMask & Y.LaneMask).any() && !haveEqualSegments(X, Y))
        return false;
    }
  }
  return LanesOfA == LanesOfB;
}

} // namespace rafuzz
