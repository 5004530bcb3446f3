#include "oracles/quality/CostMeter.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace rafuzz {

/// Keeps a campaign's sums from overflowing on absurdly deep loops.
constexpr double MaxFrequency = 1 << 24;

static MCRegister placeOf(const MachineOperand &MO, const VirtRegMap &VRM) {
  MCRegister Phys = MO.getReg().isVirtual() ? VRM.getPhys(MO.getReg())
                                            : MO.getReg().asMCReg();
  return Phys && MO.getSubReg()
             ? VRM.getTargetRegInfo().getSubReg(Phys, MO.getSubReg())
             : Phys;
}

static void forEachOverhead(const MachineInstr &MI, const Allocation &A,
                            const TargetInstrInfo &TII,
                            function_ref<void(Overhead)> Count) {
  if (MI.isCopy()) {
    if (placeOf(MI.getOperand(0), A.VRM) != placeOf(MI.getOperand(1), A.VRM))
      Count(Overhead::Copy);
    return;
  }
  // A constant costs the same whether the allocator has put it in a loop or an
  // earlier pass has left it there, so both count.
  if (MI.isRematerializable() && !MI.isImplicitDef() &&
      TII.isTriviallyReMaterializable(MI))
    return Count(Overhead::Remat);
  // Memory operands also show the accesses that were folded.
  for (const MachineMemOperand *Access : MI.memoperands()) {
    const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access->getPseudoValue());
    if (!Slot ||
        !A.MF.getFrameInfo().isSpillSlotObjectIndex(Slot->getFrameIndex()))
      continue;
    if (Access->isLoad())
      Count(Overhead::Reload);
    if (Access->isStore())
      Count(Overhead::Spill);
  }
}

namespace {
class CostMeter : public Observer {
public:
  explicit CostMeter(SpillCost &Sum) : Sum(Sum) {}

  /// A later run of greedy sees what the earlier ones did, and replaces them.
  void endAllocation(const Allocation &A) override {
    Latest = {};
    const TargetInstrInfo &TII = *A.MF.getSubtarget().getInstrInfo();
    for (const MachineBasicBlock &MBB : A.MF) {
      uint64_t Runs =
          SpillCost::Once *
          std::min(A.Frequencies.getBlockFreqRelativeToEntryBlock(&MBB),
                   MaxFrequency);
      auto &Counts = Latest.Counts[std::min(A.Loops.getLoopDepth(&MBB),
                                            SpillCost::NumDepths - 1)];
      for (const MachineInstr &MI : MBB.instrs())
        forEachOverhead(MI, A, TII,
                        [&](Overhead Kind) { Counts[size_t(Kind)] += Runs; });
    }
  }

  void endFunction(MachineFunction &, Pass &) override {
    Sum += std::exchange(Latest, {});
  }

private:
  SpillCost &Sum;
  SpillCost Latest;
};
} // namespace

std::unique_ptr<Observer> createCostMeter(SpillCost &Sum) {
  return std::make_unique<CostMeter>(Sum);
}

} // namespace rafuzz
