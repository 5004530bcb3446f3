#include "fuzzers/remat/MockScheduler.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterPressure.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz {

MockScheduler::MockScheduler(MachineFunction &MF, LiveIntervals &LIS,
                             uint64_t Seed)
    : MF(MF), LIS(LIS), Bytes(Seed, 0), Rounds(Bytes.between(1, 6)) {
  for (MachineBasicBlock &MBB : MF)
    cutIntoRegions(MBB);
  for (unsigned Region : seq(Layout.size()))
    planMoves(Region);
}

void MockScheduler::cutIntoRegions(MachineBasicBlock &MBB) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  auto IsBoundary = [&](const MachineInstr &MI) {
    return MI.isCall() || MI.isBundle() ||
           TII.isSchedulingBoundary(MI, &MBB, MF) ||
           (!MI.isDebugInstr() && !TII.isReMaterializable(MI) &&
            Bytes.oneIn(12));
  };
  for (auto Begin = MBB.SkipPHIsLabelsAndDebug(MBB.begin());
       Begin != MBB.end();) {
    auto End = std::find_if(Begin, MBB.end(), IsBoundary);
    if (Begin != End && !Bytes.oneIn(24))
      Layout.add(Begin, End);
    Begin = End == MBB.end() ? End : std::next(End);
  }
}

/// The lanes that MI writes, if it has no other effect and the scheduler can
/// tell them apart.
static LaneBitmask lanesOfSubDefinition(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (!hasSingleElement(MI.all_defs()) || MI.mayLoadOrStore() ||
      MI.hasUnmodeledSideEffects() || MI.isInlineAsm())
    return {};
  const MachineOperand &Def = MI.getOperand(0);
  if (!Def.isReg() || !Def.isDef() || !Def.getSubReg() ||
      !MRI.shouldTrackSubRegLiveness(Def.getReg()) ||
      MRI.hasOneDef(Def.getReg()) ||
      MI.findRegisterUseOperand(Def.getReg(), /*TRI=*/nullptr))
    return {};
  return MRI.getTargetRegisterInfo()->getSubRegIndexLaneMask(Def.getSubReg());
}

void MockScheduler::planMoves(unsigned Region) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  auto Code = Layout.instructions(Region);
  for (auto At = Code.begin(); At != Code.end();) {
    Move M = {.Region = Region};
    for (LaneBitmask Written; At != Code.end(); ++At) {
      LaneBitmask Lanes = lanesOfSubDefinition(*At);
      if (Lanes.none() || (Lanes & Written).any() ||
          (Written.any() &&
           At->getOperand(0).getReg() != M.Defs[0]->getOperand(0).getReg()))
        break;
      Written |= Lanes;
      M.Defs.push_back(&*At);
    }
    if (M.Defs.empty())
      ++At;
    // Dead code never reaches a scheduler, and handleMove is not ready for it.
    if (M.Defs.size() < 2 || M.Defs.back()->getOperand(0).isDead() ||
        Bytes.oneIn(4))
      continue;
    M.Defs.erase(M.Defs.begin(),
                 M.Defs.begin() + Bytes.below(M.Defs.size() - 1));
    M.Round = Bytes.below(Rounds);
    // A deleted def comes back in front of its old successor, wherever that is
    // by then. So the successor may move only while nothing is deleted.
    const MachineInstr *Previous = M.Defs[0]->getPrevNode();
    M.Midway =
        Bytes.oneIn(2) && (!Previous || !TII.isReMaterializable(*Previous));
    Reserved.insert_range(drop_begin(M.Defs));
    Moves.push_back(std::move(M));
  }
}

/// As ScheduleDAGMILive does: it drops the undef flags, moves the instruction,
/// and sets the flags again from the lanes that are live.
void MockScheduler::perform(const Move &M) {
  MachineInstr &Last = *M.Defs.back();
  for (MachineInstr *MI : M.Defs) {
    MI->getOperand(0).setIsUndef(false);
    Reserved.erase(MI);
  }
  Last.moveBefore(M.Defs.front());
  Layout.noteInserted({M.Region, M.Defs.front()});
  LIS.handleMove(Last, /*UpdateFlags=*/true);

  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineInstr *MI : M.Defs) {
    RegisterOperands Operands;
    Operands.collect(*MI, *MRI.getTargetRegisterInfo(), MRI,
                     /*TrackLaneMasks=*/true, /*IgnoreDead=*/false);
    Operands.adjustLaneLiveness(LIS, MRI,
                                LIS.getInstructionIndex(*MI).getRegSlot(), MI);
  }
}

bool MockScheduler::reorder(unsigned Round, bool Midway) {
  bool Moved = false;
  for (const Move &M : Moves)
    if (M.Round == Round && M.Midway == Midway) {
      perform(M);
      Moved = true;
    }
  return Moved;
}

} // namespace rafuzz
