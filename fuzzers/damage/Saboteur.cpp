#include "fuzzers/damage/Saboteur.h"
#include "fuzzers/damage/Damages.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {
namespace {

class Saboteur : public Observer {
public:
  Saboteur(ByteSource Bytes, std::function<void(StringRef)> Report)
      : Bytes(Bytes), Report(std::move(Report)) {}

  void rematerialized(const Allocation &A, const MachineInstr &,
                      const MachineInstr &Clone) override {
    CloneIndexes.push_back(A.LIS.getInstructionIndex(Clone));
  }

  void endAllocation(const Allocation &A) override {
    Clones.clear();
    for (SlotIndex Index : std::exchange(CloneIndexes, {}))
      Clones.insert(A.LIS.getInstructionFromIndex(Index));
  }

  void afterPass(Checkpoint Point, MachineFunction &MF, Pass &) override {
    if (Point != Checkpoint::SlotColoring || Done ||
        MF.getProperties().hasFailedRegAlloc())
      return;
    Victim V = survey(MF);
    // Most functions have no place for the rarer kinds, so those get many
    // tries.
    for (unsigned Try = 0; Try != 32 && !Done; ++Try) {
      const Damage &D = Bytes.pick(allDamages());
      Done = D.Apply(V);
      if (Done) {
        recomputeLiveness(MF);
        Report(D.Name);
      }
    }
  }

private:
  Victim survey(MachineFunction &MF) {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    Victim V{MF, Bytes};
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB) {
        V.All.push_back(&MI);
        if (MI.isCopy())
          V.Copies.push_back(&MI);
        if (Clones.contains(&MI))
          V.Clones.push_back(&MI);
        for (MachineOperand &MO : MI.operands()) {
          if (!MO.isFI() ||
              !MF.getFrameInfo().isSpillSlotObjectIndex(MO.getIndex()))
            continue;
          V.SlotOperands.push_back(&MO);
          int Slot = 0;
          if (TII.isStoreToStackSlot(MI, Slot))
            V.Spills.push_back(&MI);
          else if (TII.isLoadFromStackSlot(MI, Slot))
            V.Reloads.push_back(&MI);
        }
      }
    return V;
  }

  /// Damage may be harmless, as when another register has the same value. Stale
  /// flags would then mislead later passes, and those are the verifier's
  /// matter.
  static void recomputeLiveness(MachineFunction &MF) {
    SmallVector<MachineBasicBlock *> Blocks;
    for (MachineBasicBlock &MBB : MF) {
      if (!MBB.isEntryBlock())
        Blocks.push_back(&MBB);
      for (MachineInstr &MI : MBB)
        for (MachineOperand &MO : MI.operands())
          if (MO.isReg() && MO.isUse())
            MO.setIsKill(false);
          else if (MO.isReg() && !MO.isImplicit())
            MO.setIsDead(false);
    }
    fullyRecomputeLiveIns(Blocks);
  }

  ByteSource Bytes;
  std::function<void(StringRef)> Report;
  SmallVector<SlotIndex> CloneIndexes;
  SmallPtrSet<const MachineInstr *, 16> Clones;
  bool Done = false;
};

} // namespace

std::unique_ptr<Observer>
createSaboteur(ByteSource Bytes, std::function<void(StringRef)> Report) {
  return std::make_unique<Saboteur>(Bytes, std::move(Report));
}

} // namespace rafuzz
