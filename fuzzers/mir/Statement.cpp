#include "fuzzers/mir/Statement.h"
#include "llvm/CodeGen/StackMaps.h"

namespace rafuzz {

void Statement::occupy(MCRegister Reg, bool Reads, bool Writes) {
  for (MCRegUnit Unit : TRI.regunits(Reg)) {
    if (Reads)
      Reading.set(unsigned(Unit));
    if (Writes)
      Writing.set(unsigned(Unit));
  }
}

MCRegister Statement::plant(const ClassInfo &Class, bool Reads, bool Writes,
                            unsigned Skip) {
  for (size_t I : seq(Class.Order.size())) {
    MCRegister Reg = Class.Order[(I + Skip) % Class.Order.size()];
    if (none_of(TRI.regunits(Reg), [&](MCRegUnit Unit) {
          return (Reads && Reading[unsigned(Unit)]) ||
                 (Writes && Writing[unsigned(Unit)]);
        })) {
      occupy(Reg, Reads, Writes);
      return Reg;
    }
  }
  return {};
}

template <typename Entries>
static auto *findVariable(const Entries &List, Register Variable) {
  auto *Found =
      find_if(List, [&](auto &E) { return E.What.Variable == Variable; });
  return Found == List.end() ? nullptr : Found;
}

bool Statement::addUse(const Access &A, unsigned Skip) {
  if (findVariable(Defs, A.Variable))
    return false;
  const Entry *Earlier = findVariable(Uses, A.Variable);
  MCRegister Home =
      Earlier ? Earlier->Home : plant(*A.Class, true, false, Skip);
  if (Home)
    Uses.push_back({A, Home});
  return Home.isValid();
}

bool Statement::addDef(const Access &A, DefFlags Flags, unsigned Skip) {
  if (Mask || findVariable(Defs, A.Variable) || findVariable(Uses, A.Variable))
    return false;
  bool Reads = Flags.EarlyClobber || Flags.Tied || (A.Part && !Flags.Undef);
  MCRegister Home = plant(*A.Class, Reads, true, Skip);
  if (Home)
    Defs.push_back({A, Home, Flags});
  return Home.isValid();
}

void Statement::addPhysical(MCRegister Reg, bool IsDef) {
  occupy(Reg, !IsDef, IsDef);
  (IsDef ? Defs : Uses).push_back({{Reg, nullptr}});
}

void Statement::addClobber(MCRegister Reg) {
  if (any_of(TRI.regunits(Reg), [&](MCRegUnit Unit) {
        return Reading[unsigned(Unit)] || Writing[unsigned(Unit)];
      }))
    return;
  occupy(Reg, true, true);
  Clobbers.push_back(Reg);
}

Draft::Operand Statement::operandOf(const Entry &E, bool IsDef) {
  MachineOperand MO = MachineOperand::CreateReg(E.What.Variable, IsDef);
  if (E.What.Part)
    MO.setSubReg(E.What.Part->SubReg);
  if (IsDef) {
    MO.setIsUndef(E.Flags.Undef);
    MO.setIsEarlyClobber(E.Flags.EarlyClobber);
  } else {
    MO.setIsUndef(E.What.Undef);
  }
  return {MO, E.Home};
}

Draft::Instruction Statement::takeInlineAsm() {
  using Kind = InlineAsm::Kind;
  Draft::Instruction I = {TargetOpcode::INLINEASM};
  I.Operands.reserve(6 + 2 * (2 * Defs.size() + Uses.size() + Clobbers.size()));
  I.Operands.push_back({MachineOperand::CreateES("")});
  I.Operands.push_back(
      {MachineOperand::CreateImm(InlineAsm::Extra_HasSideEffects)});
  auto AddGroup = [&](InlineAsm::Flag Flag, const ClassInfo *Constraint,
                      const Draft::Operand &O) {
    if (Constraint)
      Flag.setRegClass(Constraint->RC->getID());
    I.Operands.push_back({MachineOperand::CreateImm(Flag)});
    I.Operands.push_back(O);
  };

  for (const Entry &E : Defs)
    AddGroup(
        {E.Flags.EarlyClobber ? Kind::RegDefEarlyClobber : Kind::RegDef, 1},
        E.What.Constraint, operandOf(E, true));
  for (const Entry &E : Uses)
    AddGroup({Kind::RegUse, 1}, E.What.Constraint, operandOf(E, false));
  for (auto [Group, E] : enumerate(Defs)) {
    if (!E.Flags.Tied)
      continue;
    InlineAsm::Flag Flag(Kind::RegUse, 1);
    Flag.setMatchingOp(Group);
    AddGroup(Flag, nullptr, operandOf(E, false));
    I.Operands.back().TiedTo = InlineAsm::MIOp_FirstOperand + 2 * Group + 1;
  }
  for (MCRegister Reg : Clobbers) {
    MachineOperand MO =
        MachineOperand::CreateReg(Reg, /*isDef=*/true, /*isImp=*/true);
    MO.setIsDead();
    MO.setIsEarlyClobber();
    AddGroup({Kind::Clobber, 1}, nullptr, {MO});
  }
  if (Mask)
    AddGroup({Kind::Clobber, 1}, nullptr,
             {MachineOperand::CreateRegMask(Mask)});
  clear();
  return I;
}

Draft::Instruction Statement::takeAsmGoto(MachineBasicBlock *Target) {
  Draft::Instruction I = takeInlineAsm();
  I.Opcode = TargetOpcode::INLINEASM_BR;
  I.Operands.push_back(
      {MachineOperand::CreateImm(InlineAsm::Flag(InlineAsm::Kind::Imm, 1))});
  I.Operands.push_back({MachineOperand::CreateMBB(Target)});
  Target->setIsInlineAsmBrIndirectTarget();
  return I;
}

Draft::Instruction Statement::takeCopy() {
  Draft::Instruction I = {
      TargetOpcode::COPY,
      {operandOf(Defs[0], true), operandOf(Uses[0], false)}};
  clear();
  return I;
}

Draft::Instruction Statement::takeOpcode(const OpcodeTable::Opcode &Op) {
  Draft::Instruction I = {Op.Desc->getOpcode(), {operandOf(Defs[0], true)}};
  const Entry *Use = Uses.begin();
  for (auto [Number, Operand] : drop_begin(enumerate(Op.Operands))) {
    bool IsTied = Op.Desc->getOperandConstraint(Number, MCOI::TIED_TO) == 0;
    I.Operands.push_back(Operand.first
                             ? operandOf(IsTied ? Defs[0] : *Use++, false)
                             : Draft::Operand{Operand.second});
  }
  for (MCPhysReg Reg : Op.Desc->implicit_defs())
    I.Operands.push_back(
        {MachineOperand::CreateReg(Reg, /*isDef=*/true, /*isImp=*/true,
                                   /*isKill=*/false, /*isDead=*/true)});
  for (MCPhysReg Reg : Op.Desc->implicit_uses())
    I.Operands.push_back(
        {MachineOperand::CreateReg(Reg, /*isDef=*/false, /*isImp=*/true)});
  if (Defs[0].Flags.Widens)
    I.Operands.push_back(
        {MachineOperand::CreateReg(Defs[0].What.Variable, /*isDef=*/true,
                                   /*isImp=*/true),
         Defs[0].Home});
  clear();
  return I;
}

Draft::Instruction Statement::takeImplicitDef() {
  Draft::Instruction I = {TargetOpcode::IMPLICIT_DEF,
                          {operandOf(Defs[0], true)}};
  clear();
  return I;
}

Draft::Instruction Statement::takeStatepoint(const uint32_t *Preserved) {
  Draft::Instruction I = {TargetOpcode::STATEPOINT};
  auto AddImmediates = [&](std::initializer_list<size_t> Values) {
    for (size_t Value : Values)
      I.Operands.push_back({MachineOperand::CreateImm(Value)});
  };
  constexpr size_t Constant = StackMaps::ConstantOp;
  for (const Entry &E : Defs)
    I.Operands.push_back(operandOf(E, true));
  // The ID, bytes to patch, arguments and callee; calling convention and flags.
  AddImmediates({0, 8, 0, 0, Constant, CallingConv::C, Constant, 0, Constant,
                 Uses.size()});
  for (const Entry &E : Uses)
    I.Operands.push_back(operandOf(E, false));
  AddImmediates({Constant, Defs.size()});
  for (auto [Number, E] : enumerate(Defs))
    I.Operands.emplace_back(operandOf(E, false)).TiedTo = Number;
  // No allocas, and each pointer is its own base.
  AddImmediates({Constant, 0, Constant, Defs.size()});
  for (size_t Number : seq(Defs.size()))
    AddImmediates({Number, Number});
  I.Operands.push_back({MachineOperand::CreateRegMask(Preserved)});
  clear();
  return I;
}

void Statement::clear() {
  Reading.reset();
  Writing.reset();
  Defs.clear();
  Uses.clear();
  Clobbers.clear();
  Mask = nullptr;
}

} // namespace rafuzz
