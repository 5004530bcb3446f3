#include "fuzzers/remat/RandomRemats.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace rafuzz {

RandomRemats::RandomRemats(MachineFunction &MF, LiveIntervals &LIS,
                           MachineDominatorTree &Dominators,
                           MockScheduler &Scheduler, RematEngine &Engine,
                           uint64_t Seed)
    : MRI(MF.getRegInfo()), LIS(LIS), Dominators(Dominators),
      Scheduler(Scheduler), Layout(Scheduler.regions()), Engine(Engine),
      Bytes(Seed, 1) {}

Position RandomRemats::positionOf(MachineInstr &MI) const {
  return {*Layout.find(MI), MI};
}

/// A slot at which the same values are live as at At.
SlotIndex RandomRemats::indexOf(Position At) const {
  MachineBasicBlock &MBB = Layout.block(At.Region);
  auto Next = skipDebugInstructionsForward(At.Before, MBB.end());
  return Next == MBB.end() ? LIS.getMBBEndIdx(&MBB).getPrevSlot()
                           : LIS.getInstructionIndex(*Next);
}

bool RandomRemats::dominates(const MachineInstr &MI, Position At) const {
  const MachineBasicBlock *MBB = &Layout.block(At.Region);
  return MI.getParent() == MBB ? LIS.getInstructionIndex(MI) < indexOf(At)
                               : Dominators.dominates(MI.getParent(), MBB);
}

/// Whether a copy of Pinned's instruction would read the same value at At.
bool RandomRemats::isAvailable(MachineOperand &Pinned, Position At) const {
  Register Reg = Pinned.getReg();
  Position Reader = positionOf(*Pinned.getParent());
  // The interval may have to grow, which is safe once all defs are past.
  const MachineBasicBlock *Home = MRI.def_instr_begin(Reg)->getParent();
  if (all_of(MRI.def_instructions(Reg), [&](const MachineInstr &Def) {
        return Def.getParent() == Home && dominates(Def, Reader) &&
               dominates(Def, At);
      }))
    return true;

  SlotIndex Here = indexOf(Reader), There = indexOf(At);
  auto IsSame = [&](const LiveRange &Range) {
    return Range.liveAt(Here) &&
           Range.getVNInfoAt(Here) == Range.getVNInfoAt(There);
  };
  const LiveInterval &LI = LIS.getInterval(Reg);
  LaneBitmask Lanes =
      MRI.getTargetRegisterInfo()->getSubRegIndexLaneMask(Pinned.getSubReg());
  return IsSame(LI) && all_of(LI.subranges(), [&](const auto &Range) {
           return (Range.LaneMask & Lanes).none() || IsSame(Range);
         });
}

/// Any place that comes before User on every path.
Position RandomRemats::drawPosition(MachineInstr &User) {
  Position Nearest = positionOf(User);
  if (Bytes.oneIn(3))
    return Nearest;
  SmallVector<unsigned> Choices;
  for (unsigned Region : seq(Layout.size()))
    if (&Layout.block(Region) == User.getParent()
            ? Region <= Nearest.Region
            : Dominators.dominates(&Layout.block(Region), User.getParent()))
      Choices.push_back(Region);
  unsigned Region = Bytes.oneIn(2) ? Nearest.Region : Bytes.pick(Choices);
  auto Begin = Layout.instructions(Region).begin();
  auto End = Region == Nearest.Region ? Nearest.Before
                                      : Layout.instructions(Region).end();
  if (Bytes.oneIn(3))
    return {Region, End};
  return {Region, std::next(Begin, Bytes.below(std::distance(Begin, End) + 1))};
}

/// A version of Reg that is defined at At, if there is one.
Register RandomRemats::drawVersion(Register Reg, Position At, Register Except) {
  Register Origin = Engine.originOf(Reg);
  SmallVector<Register> Versions;
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Other = Register::index2VirtReg(Index);
        Other != Except && Engine.originOf(Other) == Origin &&
        dominates(*MRI.def_instr_begin(Other), At))
      Versions.push_back(Other);
  return Versions.empty() ? Register() : Bytes.pick(Versions);
}

/// Decides for each dependency whether to copy it. Fails if some copy would
/// read a pinned register that does not hold the value.
bool RandomRemats::planGroup(Register Root, Position At, Substitutes &Reused,
                             SmallDenseSet<Register> &Copied) {
  for (MachineOperand &MO : MRI.def_instr_begin(Root)->all_uses()) {
    Register Reg = MO.getReg();
    if (!Reg.isVirtual() || Reused.contains(Reg) || Copied.contains(Reg))
      continue;
    if (!Engine.originOf(Reg)) {
      if (MO.readsReg() && !isAvailable(MO, At))
        return false;
    } else if (Register Version =
                   Bytes.oneIn(2) ? drawVersion(Reg, At) : Register()) {
      Reused[Reg] = Version;
    } else if (!planGroup(Reg, At, Reused, Copied)) {
      return false;
    }
  }
  Copied.insert(Root);
  return true;
}

bool RandomRemats::makeOne() {
  SmallVector<MachineOperand *, 32> Uses;
  for (unsigned Region : seq(Layout.size()))
    if (Dominators.isReachableFromEntry(&Layout.block(Region)))
      for (MachineInstr &MI : Layout.withBoundary(Region))
        for (MachineOperand &MO : MI.all_uses())
          if (!MI.isDebugInstr() && Engine.originOf(MO.getReg()))
            Uses.push_back(&MO);
  if (Uses.empty())
    return false;
  MachineOperand &Use = *Bytes.pick(Uses);
  MachineInstr &User = *Use.getParent();
  Register From = Use.getReg();

  Register To =
      Bytes.oneIn(4) ? drawVersion(From, positionOf(User), From) : Register();
  if (!To) {
    Position At = drawPosition(User);
    Substitutes Reused;
    SmallDenseSet<Register> Copied;
    if ((At.Before != Layout.block(At.Region).end() &&
         Scheduler.isReserved(*At.Before)) ||
        !planGroup(From, At, Reused, Copied))
      return false;
    To = Engine.rematerialize(From, At, Reused);
  }

  unsigned Share = Bytes.pick({100U, 0U, 50U});
  SmallSetVector<MachineInstr *, 8> Users;
  for (MachineOperand *Other : Uses)
    if (MachineInstr *MI = Other->getParent();
        Other->getReg() == From &&
        (MI == &User || (Bytes.percent(Share) &&
                         dominates(*MRI.def_instr_begin(To), positionOf(*MI)))))
      Users.insert(MI);
  for (MachineInstr *MI : Users)
    Engine.transferUser(*MI, From, To);
  return true;
}

unsigned RandomRemats::makeBatch() {
  unsigned Made = 0;
  for (unsigned N = Bytes.between(1, 6); N--;)
    Made += makeOne();
  return Made;
}

} // namespace rafuzz
