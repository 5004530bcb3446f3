// A new instruction may stand in for an original definition if that is
// Repeatable, if the two are equal but for their registers, and if the new one
// reads the values that the original read when it last ran. The same goes for a
// load that is folded into its user.

#include "oracles/checker/Lowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz::checker {

/// Whether MI has the constant parts of the load's address. A constant that was
/// made without a load now comes from the pool.
static bool hasAddressOf(const Original &Load, ArrayRef<MachineOperand> Address,
                         const MachineInstr &MI) {
  if (!Load.Desc->mayLoad())
    return any_of(MI.operands(), std::mem_fn(&MachineOperand::isCPI));
  return loadsOneElement(MI) || all_of(Address, [&](const MachineOperand &Old) {
           // A stack map names a stack object without x86's scale.
           return Old.isReg() || (Old.isImm() && Old.getImm() == 1) ||
                  any_of(MI.operands(), [&](const MachineOperand &New) {
                    return New.isIdenticalTo(Old);
                  });
         });
}

/// In another form, a constant is the last immediate: `MOV32mi %stack.0, ...,
/// 7`.
static bool keepsConstant(const Original &I, ArrayRef<MachineOperand> Operands,
                          const MachineInstr &MI) {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  std::optional<int64_t> Constant =
      constantOf(TII.getName(I.Desc->getOpcode()), Operands);
  const MachineOperand &Last = MI.getOperand(MI.getNumExplicitOperands() - 1);
  return !Constant || (Last.isImm() && Last.getImm() == *Constant);
}

static bool isSameEverywhere(const MachineOperand &Old,
                             const MachineInstr &MI) {
  const MachineFunction &MF = *MI.getMF();
  if (MF.getRegInfo().isConstantPhysReg(Old.getReg()))
    return true;
  const MachineOperand *New = MI.findRegisterUseOperand(Old.getReg(), nullptr);
  return New && MF.getSubtarget().getInstrInfo()->isIgnorableUse(*New);
}

bool Lowering::recomputes(Span Computed, Span Result, Time When,
                          SmallVectorImpl<Demand> &Inputs) {
  Computation C = Computations[Computed.In];
  const MachineInstr &MI = *C.MI;
  unsigned Index = Before.ownerOf(Result.In);
  const Original &I = Before.Instrs[Index];
  ArrayRef<MachineOperand> Operands = Before.operands(I);
  Origin O = Kin.originOf(MI);

  if (C.Operand == Unpaired) {
    if (!I.Repeatable || !I.Desc->canFoldAsLoad() ||
        !hasAddressOf(I, Operands, MI))
      return false;
    pairByName(Operands, MI, Kin.names(O), Pairs);
  } else if (!I.Repeatable) {
    // Folding a load into it may have made it so.
    if (O.CloneOf == Index && O.NumNames)
      Unsupported = "an instruction was rematerialized after it was folded";
    return false;
  } else if (O.CloneOf == Index && O.NumNames) {
    if (!keepsConstant(I, Operands, MI))
      return false;
    pairByName(Operands, MI, Kin.names(O), Pairs);
    if (Computed.Begin != Result.Begin)
      Unsupported = "a part of a result was rematerialized";
  } else if (!hasSameConstants(Before, I, MI) ||
             !pairByPosition(Before, I, MI, Where.G, Pairs)) {
    return false;
  }
  if (Computed.Begin != Result.Begin ||
      (C.Operand != Unpaired && Pairs[Result.In - I.FirstOperand] != C.Operand))
    return false;

  uint32_t Block = Positions[MI.getParent()->getNumber()];
  for (auto [Old, Pair] : zip(Operands, Pairs)) {
    if (!Old.isReg() || !Old.isUse() || !Old.readsReg() || !Old.getReg())
      continue;
    if (Old.getReg().isPhysical()) {
      // Another form may not need the register at all.
      if (Pair == Unpaired)
        continue;
      if ((Pair == Itself || MI.getOperand(Pair).getReg() == Old.getReg()) &&
          isSameEverywhere(Old, MI))
        continue;
    }
    claimUse(Old, MI, Pair, C.When, [&](Claim Input, Flaw Why) {
      Input.AsOf = When;
      if (Why != Flaw::None)
        Input.State = Claim::Lost;
      Inputs.push_back({Input, C.When, Block});
    });
  }
  return true;
}

} // namespace rafuzz::checker
