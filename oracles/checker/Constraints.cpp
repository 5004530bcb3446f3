#include "oracles/checker/Constraints.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace rafuzz::checker {

constexpr StringLiteral WrongClass = "a register is not of its operand's class";

static bool accepts(const Places &Where, const MachineOperand &MO,
                    MCRegister Phys) {
  const MachineInstr &MI = *MO.getParent();
  const TargetRegisterClass *Wanted = MI.getRegClassConstraint(
      MO.getOperandNo(), MI.getMF()->getSubtarget().getInstrInfo(), &Where.TRI);
  return !Wanted || Wanted->contains(Phys);
}

static bool fitsClass(const Places &Where, const MachineOperand &Old,
                      const MachineOperand &New, MCRegister Phys,
                      bool SameForm) {
  // The allocator may widen a register's class, so this is only the quick way.
  const TargetRegisterClass &Class = Where.originalClass(Old.getReg());
  if (SameForm && !Old.getSubReg() && Class.contains(Phys))
    return true;
  return accepts(Where, New, Phys) ||
         (SameForm && Old.getSubReg() &&
          Where.TRI.getMatchingSuperReg(Phys, Old.getSubReg(), &Class));
}

static bool keepsTie(const Places &Where, ArrayRef<MachineOperand> Operands,
                     const MachineOperand &Def, bool SameForm) {
  const MachineInstr &MI = *Def.getParent();
  unsigned DefIndex = Def.getOperandNo(),
           UseIndex = MI.findTiedOperandIdx(DefIndex);
  if (Where.physical(Def) == Where.physical(MI.getOperand(UseIndex)))
    return true;
  return SameForm && std::max(DefIndex, UseIndex) < Operands.size() &&
         (Operands[DefIndex].getReg() != Operands[UseIndex].getReg() ||
          Operands[DefIndex].getSubReg() != Operands[UseIndex].getSubReg());
}

std::optional<Violation> checkConstraints(const Places &Where,
                                          ArrayRef<MachineOperand> Operands,
                                          const MachineInstr &MI,
                                          const Pairing &Pairs, bool SameForm) {
  SmallVector<std::pair<Register, MCRegister>, 8> Results;
  for (auto [Old, Pair] : zip(Operands, Pairs)) {
    if (!Old.isReg() || !Old.getReg() || Pair == Unpaired)
      continue;
    const MachineOperand &New = Pair == Itself ? Old : MI.getOperand(Pair);
    if (!New.isReg())
      continue;
    Register Name = Old.getReg();
    MCRegister Phys = Where.physical(New);
    if (Name.isPhysical() && Phys != Name.asMCReg())
      return Violation{"a physical register is replaced", Pair};
    if (!Phys)
      continue;
    if (Name.isVirtual() && Where.MRI.isReserved(Phys))
      return Violation{"a reserved register is assigned", Pair};
    if (Name.isVirtual() && !fitsClass(Where, Old, New, Phys, SameForm))
      return Violation{WrongClass, Pair};
    if (!New.isDef())
      continue;

    if (Pair != Itself && New.isTied() &&
        !keepsTie(Where, Operands, New, SameForm))
      return Violation{"tied operands have different registers", Pair};
    for (auto [OtherName, Other] : Results)
      if (OtherName != Name && (Name.isVirtual() || OtherName.isVirtual()) &&
          Where.TRI.regsOverlap(Phys, Other))
        return Violation{"two results share a register", Pair};
    Results.emplace_back(Name, Phys);
  }
  return std::nullopt;
}

std::optional<Violation> checkSpillClasses(const Places &Where,
                                           const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.explicit_operands())
    if (MO.isReg() && MO.getReg())
      if (MCRegister Phys = Where.physical(MO);
          Phys && !accepts(Where, MO, Phys))
        return Violation{WrongClass, int(MO.getOperandNo())};
  return std::nullopt;
}

} // namespace rafuzz::checker
