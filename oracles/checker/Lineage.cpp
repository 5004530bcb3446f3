#include "oracles/checker/Lineage.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace rafuzz::checker {

bool hasSameConstants(const Snapshot &Before, const Original &I,
                      const MachineInstr &MI) {
  if (I.Desc != &MI.getDesc())
    return false;
  for (auto [Old, New] : zip(Before.operands(I), MI.operands()))
    if (Old.isReg() ? !New.isReg() : !New.isIdenticalTo(Old))
      return false;
  return true;
}

Lineage::Lineage(const Snapshot &Before)
    : Before(Before), Origins(Before.Instrs.size()),
      Survivors(Before.Instrs.size()) {
  for (auto [Index, MI] : enumerate(Before.Addresses))
    if (MI)
      link(*MI, Index);
}

Lineage::Lineage(const Snapshot &Before, const Allocation &A)
    : Before(Before), Survivors(Before.Instrs.size()) {
  A.MF.getRegInfo().addDelegate(this);
  Indexes.reserve(Before.Instrs.size());
  unsigned Index = 0;
  for (auto [MBB, End] : zip(A.MF, Before.BlockEnds))
    for (; Index != End; ++Index) {
      const MachineInstr *MI = Before.Addresses[Index];
      Indexes.push_back(MI ? A.LIS.getInstructionIndex(*MI)
                           : A.LIS.getMBBStartIdx(&MBB));
    }
}

Register Lineage::nameOf(Register Reg) const {
  if (!Reg.isVirtual() || Reg.virtRegIndex() < Before.Classes.size())
    return Reg;
  unsigned Index = Reg.virtRegIndex() - Before.Classes.size();
  return Index < RegisterNames.size() ? RegisterNames[Index] : Register();
}

void Lineage::MRI_NoteCloneVirtualRegister(Register New, Register Source) {
  RegisterNames.resize(New.virtRegIndex() - Before.Classes.size());
  RegisterNames.push_back(nameOf(Source));
}

uint32_t Lineage::originalAt(SlotIndex Where) const {
  // The IMPLICIT_DEFs that the snapshot adds share their neighbour's index.
  for (auto I = lower_bound(Indexes, Where); I != Indexes.end() && *I == Where;
       ++I)
    if (Before.Instrs[I - Indexes.begin()].What != Original::Undefined)
      return I - Indexes.begin();
  return Origin::None;
}

void Lineage::rematerialized(const Allocation &A, const MachineInstr &From,
                             const MachineInstr &Clone) {
  SlotIndex Source = A.LIS.getInstructionIndex(From);
  uint32_t Index = originalAt(Source);
  if (Index == Origin::None)
    for (auto [Earlier, Of] : Clones)
      if (Earlier == Source)
        Index = Of;
  Clones.emplace_back(A.LIS.getInstructionIndex(Clone), Index);
}

void Lineage::nameOperands(const MachineInstr &MI, Origin &O) {
  O.FirstName = Names.size();
  O.NumNames = MI.getNumOperands();
  for (const MachineOperand &MO : MI.operands()) {
    OperandName &Name = Names.emplace_back();
    if (MO.isReg())
      Name = {nameOf(MO.getReg()), MO.getSubReg()};
    else if (MO.isFI() && MO.getIndex() >= 0)
      Name.Reg = SlotNames[MO.getIndex()];
  }
}

void Lineage::link(const MachineInstr &MI, unsigned Index) {
  const Original &I = Before.Instrs[Index];
  if (I.What != Original::Opaque)
    return;
  Survivors.set(Index);
  Origin &O = Origins[&MI];
  O.Is = Index;
  if (I.Desc != &MI.getDesc() || I.NumOperands != MI.getNumOperands())
    nameOperands(MI, O);
}

void Lineage::recordSpills(const Allocation &A, SpillHistory &Spills) const {
  const MachineFrameInfo &Frame = A.MF.getFrameInfo();
  if (Frame.getObjectIndexEnd() == Before.FirstNewSlot)
    return;
  Spills.Slots.resize(Frame.getObjectIndexEnd());
  for (int Slot : seq(Before.FirstNewSlot, Frame.getObjectIndexEnd()))
    Spills.Slots[Slot] = Frame.isSpillSlotObjectIndex(Slot);

  auto Abandon = [&](const MachineInstr &MI, const MachineOperand &Def) {
    if (!Def.getReg().isVirtual() || Def.getSubReg())
      return;
    int Slot = A.VRM.getStackSlot(A.VRM.getOriginal(Def.getReg()));
    if (Slot != VirtRegMap::NO_STACK_SLOT)
      Spills.Abandoned[&MI] = Slot;
  };
  for (const MachineBasicBlock &MBB : A.MF)
    for (const MachineInstr &MI : MBB) {
      if (MI.isImplicitDef())
        Abandon(MI, MI.getOperand(0));
      if (!MI.isKill())
        continue;
      // The spill of a copy from nothing has taken the copy's place.
      uint32_t Index = originalAt(A.LIS.getInstructionIndex(MI));
      if (Index == Origin::None ||
          Before.Instrs[Index].Desc->getOpcode() != TargetOpcode::COPY)
        continue;
      if (auto Operands = Before.operands(Before.Instrs[Index]);
          Operands[1].isUndef())
        Abandon(MI, Operands[0]);
    }
}

void Lineage::endAllocation(const Allocation &A, SpillHistory &Spills) {
  MachineRegisterInfo &MRI = A.MF.getRegInfo();
  MRI.resetDelegate(this);
  A.VRM.grow();
  recordSpills(A, Spills);
  SlotNames.resize(A.MF.getFrameInfo().getObjectIndexEnd());
  Assignments.reserve(MRI.getNumVirtRegs());
  for (unsigned I : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(I);
    Assignments.push_back(A.VRM.getPhys(Reg));
    if (int Slot = A.VRM.getStackSlot(Reg); Slot != VirtRegMap::NO_STACK_SLOT)
      SlotNames[Slot] = nameOf(Reg);
  }

  Origins.reserve(Before.Instrs.size() + Clones.size());
  for (auto [Index, Where] : enumerate(Indexes)) {
    const MachineInstr *MI = A.LIS.getInstructionFromIndex(Where);
    if (MI)
      link(MI->isBundled() ? *Before.Addresses[Index] : *MI, Index);
  }
  for (auto [Where, Index] : Clones) {
    const MachineInstr *MI = A.LIS.getInstructionFromIndex(Where);
    if (!MI)
      continue;
    Origin &O = Origins[MI];
    O.CloneOf = Index;
    O.Position = lower_bound(Indexes, Where) - Indexes.begin();
    if (Index != Origin::None &&
        !hasSameConstants(Before, Before.Instrs[Index], *MI))
      nameOperands(*MI, O);
  }
}

} // namespace rafuzz::checker
