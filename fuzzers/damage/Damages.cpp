// Each damage leaves code that can still be emitted and run. None asks whether
// it does harm: that is for the checker and for execution to say.

#include "fuzzers/damage/Damages.h"
#include "support/LLVMVersions.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace rafuzz {

template <typename T> static T *pickFrom(Victim &V, ArrayRef<T *> Choices) {
  return Choices.empty() ? nullptr : V.Bytes.pick(Choices);
}

static MachineInstr *pickSpillCode(Victim &V) {
  return pickFrom<MachineInstr>(V, V.Bytes.oneIn(2) ? V.Spills : V.Reloads);
}

/// An operand that was a virtual register.
static MachineOperand *pickOperand(Victim &V, bool IsDef) {
  SmallVector<MachineOperand *> Choices;
  for (MachineOperand &MO : V.Bytes.pick(V.All)->explicit_operands())
    if (MO.isReg() && MO.getReg() && MO.isDef() == IsDef && MO.isRenamable())
      Choices.push_back(&MO);
  return pickFrom<MachineOperand>(V, Choices);
}

static MCRegister pickOtherRegister(Victim &V, const MachineOperand &MO) {
  const TargetSubtargetInfo &Target = V.MF.getSubtarget();
  const TargetRegisterInfo &TRI = *Target.getRegisterInfo();
  const TargetRegisterClass *Class = MO.getParent()->getRegClassConstraint(
      MO.getOperandNo(), Target.getInstrInfo(), &TRI);
  if (!Class || V.Bytes.oneIn(8))
    Class = TRI.getLargestLegalSuperClass(
        TRI.getMinimalPhysRegClass(MO.getReg()), V.MF);
  // Registers that the function uses are the ones that hold something.
  const MachineRegisterInfo &MRI = V.MF.getRegInfo();
  bool AnyWillDo = V.Bytes.oneIn(3);
  SmallVector<MCPhysReg> Choices;
  for (MCPhysReg Reg : rawOrder(*Class, V.MF))
    if (Reg != MO.getReg() && !MRI.isReserved(Reg) &&
        (AnyWillDo || !MRI.reg_empty(Reg)))
      Choices.push_back(Reg);
  return Choices.empty() ? MCRegister() : MCRegister(V.Bytes.pick(Choices));
}

static bool replaceRegister(Victim &V) {
  MachineOperand *MO = pickOperand(V, V.Bytes.oneIn(2));
  MCRegister Other = MO ? pickOtherRegister(V, *MO) : MCRegister();
  if (!Other)
    return false;
  MachineInstr &MI = *MO->getParent();
  if (MO->isTied() && !V.Bytes.oneIn(4))
    MI.getOperand(MI.findTiedOperandIdx(MO->getOperandNo())).setReg(Other);
  MO->setReg(Other);
  return true;
}

/// What an allocator does that misses an interference: one definition and its
/// uses in the block all get another register.
static bool reassignValue(Victim &V) {
  MachineOperand *Def = pickOperand(V, /*IsDef=*/true);
  MCRegister Other =
      Def && !Def->isTied() ? pickOtherRegister(V, *Def) : MCRegister();
  if (!Other)
    return false;
  Register Old = Def->getReg();
  Def->setReg(Other);
  for (MachineInstr *MI = Def->getParent(); (MI = MI->getNextNode());) {
    bool Redefined = false;
    for (MachineOperand &MO : MI->explicit_operands())
      if (MO.isReg() && MO.getReg() == Old) {
        if (MO.isDef() && !MO.isTied())
          Redefined = true;
        else if (MO.isRenamable())
          MO.setReg(Other);
      }
    if (Redefined)
      break;
  }
  return true;
}

static bool drop(MachineInstr *MI) {
  if (MI)
    MI->eraseFromParent();
  return MI;
}

/// A few instructions up or down its block.
static bool shift(Victim &V, MachineInstr *MI) {
  if (!MI)
    return false;
  bool Down = V.Bytes.oneIn(2);
  MachineInstr *Past = MI;
  for (unsigned N = V.Bytes.between(1, 8); N--;) {
    MachineInstr *Next = Down ? Past->getNextNode() : Past->getPrevNode();
    if (!Next || Next->isTerminator())
      break;
    Past = Next;
  }
  if (Past == MI)
    return false;
  MI->moveBefore(Past);
  if (Down)
    Past->moveBefore(MI);
  return true;
}

static bool replaceSlot(Victim &V) {
  MachineOperand *MO = pickFrom<MachineOperand>(V, V.SlotOperands);
  if (!MO)
    return false;
  const MachineFrameInfo &Frame = V.MF.getFrameInfo();
  int Old = MO->getIndex(), Other = V.Bytes.pick(V.SlotOperands)->getIndex();
  if (Other == Old || Frame.getObjectSize(Other) < Frame.getObjectSize(Old))
    return false;
  MO->setIndex(Other);
  return true;
}

static bool changeOffset(Victim &V) {
  MachineOperand *Slot = pickFrom<MachineOperand>(V, V.SlotOperands);
  if (!Slot)
    return false;
  MachineOperand &Offset =
      Slot[V.MF.getTarget().getTargetTriple().isX86() ? 3 : -1];
  Offset.setImm(Offset.getImm() + V.Bytes.pick({-16, -8, -4, 4, 8, 16}));
  return true;
}

static bool narrowStore(Victim &V) {
  static const StringMap<StringRef> Narrower = {{"MOV64mr", "MOV32mr"},
                                                {"MOV32mr", "MOV16mr"},
                                                {"MOVAPSmr", "MOVSDmr"},
                                                {"VMOVAPSmr", "VMOVSDmr"},
                                                {"VMOVAPSYmr", "VMOVAPSmr"},
                                                {"VMOVUPSYmr", "VMOVUPSmr"},
                                                {"VMOVSDmr", "VMOVSSmr"},
                                                {"STD", "STW8"},
                                                {"STW", "STH"},
                                                {"STXV", "DFSTOREf64"},
                                                {"STFD", "STFS"}};
  const TargetInstrInfo &TII = *V.MF.getSubtarget().getInstrInfo();
  MachineInstr *MI = pickFrom<MachineInstr>(V, V.Spills);
  StringRef Name = MI ? Narrower.lookup(TII.getName(MI->getOpcode())) : "";
  if (Name.empty())
    return false;
  const MCInstrDesc &Desc =
      TII.get(*find_if(seq(TII.getNumOpcodes()),
                       [&](unsigned Op) { return TII.getName(Op) == Name; }));
  MachineOperand &Data = MI->getOperand(
      V.MF.getTarget().getTargetTriple().isX86() ? Desc.getNumOperands() - 1
                                                 : 0);
  const TargetRegisterClass *Class = TII.getRegClass(Desc, Data.getOperandNo());
  for (MCRegister Part :
       V.MF.getSubtarget().getRegisterInfo()->subregs_inclusive(Data.getReg()))
    if (Class->contains(Part)) {
      MI->setDesc(Desc);
      Data.setReg(Part);
      return true;
    }
  return false;
}

/// The clone computes another constant, as that of an older definition, or is
/// at a place where its inputs or its result do not last.
static bool makeCloneStale(Victim &V) {
  MachineInstr *MI = pickFrom<MachineInstr>(V, V.Clones);
  if (!MI || V.Bytes.oneIn(2))
    return shift(V, MI);
  for (MachineOperand &MO : reverse(MI->explicit_operands()))
    if (MO.isImm()) {
      MO.setImm(MO.getImm() ^ 4);
      return true;
    }
  return false;
}

/// Two copies of a block trade places, or one copy its operands.
static bool swapCopies(Victim &V) {
  if (V.Copies.empty())
    return false;
  unsigned Index = V.Bytes.below(V.Copies.size());
  MachineInstr &First = *V.Copies[Index];
  if (V.Bytes.oneIn(3)) {
    Register To = First.getOperand(0).getReg(),
             From = First.getOperand(1).getReg();
    if (V.MF.getRegInfo().isReserved(From))
      return false;
    First.getOperand(0).setReg(From);
    First.getOperand(1).setReg(To);
    return true;
  }
  if (Index + 1 == V.Copies.size() ||
      V.Copies[Index + 1]->getParent() != First.getParent())
    return false;
  MachineInstr &Second = *V.Copies[Index + 1], *Follower = First.getNextNode();
  if (Follower != &Second)
    First.moveBefore(&Second);
  Second.moveBefore(Follower == &Second ? &First : Follower);
  return true;
}

/// On a copy this has a visible effect: the copy is never made.
static bool addUndef(Victim &V) {
  MachineOperand *MO = pickOperand(V, /*IsDef=*/false);
  if (!V.Copies.empty() && V.Bytes.oneIn(2))
    MO = &V.Bytes.pick(V.Copies)->getOperand(1);
  if (!MO || MO->isUndef())
    return false;
  MO->setIsUndef();
  return true;
}

ArrayRef<Damage> allDamages() {
  static constexpr Damage Table[] = {
      {"another register", replaceRegister},
      {"a reassigned value", reassignValue},
      {"a dropped spill or reload",
       [](Victim &V) { return drop(pickSpillCode(V)); }},
      {"a moved spill or reload",
       [](Victim &V) { return shift(V, pickSpillCode(V)); }},
      {"another slot", replaceSlot},
      {"another offset", changeOffset},
      {"a narrower store", narrowStore},
      {"a stale remat", makeCloneStale},
      {"swapped copies", swapCopies},
      {"an added undef", addUndef},
  };
  return Table;
}

} // namespace rafuzz
