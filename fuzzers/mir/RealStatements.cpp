// What INLINEASM cannot stand in for: instructions that the allocator can
// rematerialize, fold or delete, undefined values, and statepoints.

#include "fuzzers/mir/AsmWriter.h"

namespace rafuzz {

/// A new value, or one side of a join that is undefined on the other.
void AsmWriter::writeImplicitDef() {
  if (Scope.empty() || Bytes.oneIn(2) ||
      !Next.addDef(access(Bytes.pick(Scope), nullptr), {}, 0))
    addDefOf(*Bytes.pick(Profile.Classes), {}, nullptr);
  emit(Next.takeImplicitDef());
}

/// Reads a variable in scope, or a part of one, that is of this class.
bool AsmWriter::addUseIn(const TargetRegisterClass *Class) {
  for (size_t I = 0, Skip = Bytes.below(Scope.size()); I != Scope.size(); ++I) {
    const Variable &V = Scope[(I + Skip) % Scope.size()];
    const ClassInfo::Part *Part = drawPart(*V.Class, V.Defined);
    if (Class->hasSubClassEq((Part ? Part->Class : V.Class)->RC) &&
        Next.addUse(access(V, Part), 0))
      return true;
  }
  return false;
}

bool AsmWriter::writeOpcode() {
  // The result is a new variable or one in scope, or a part of either.
  bool Redefines = !Scope.empty() && Bytes.percent(Profile.Redefinitions);
  Variable Result = Redefines
                        ? Bytes.pick(Scope)
                        : Variable{Register(), Bytes.pick(Profile.Classes),
                                   LaneBitmask::getNone()};
  const ClassInfo::Part *Part =
      Redefines ? drawOverwrittenPart(Result)
                : drawPart(*Result.Class, LaneBitmask::getAll());
  LaneBitmask Lanes = Part ? Part->Lanes : LaneBitmask::getAll();
  const OpcodeTable::Makers &Makers =
      OpcodeTable::get(Function.function(), File.Spec.ForeignOpcodes)
          .makersOf((Part ? Part->Class : Result.Class)->RC);
  const auto &List = Makers.Rematerializable.empty() || Bytes.oneIn(3)
                         ? Makers.Others
                         : Makers.Rematerializable;
  if (List.empty() || Result.Owed)
    return false;

  const OpcodeTable::Opcode &Op = *Bytes.pick(List);
  Statement::DefFlags Flags = {.EarlyClobber = Op.Desc->getOperandConstraint(
                                                   0, MCOI::EARLY_CLOBBER) == 0,
                               .Undef = Part && !Redefines};
  SmallVector<const TargetRegisterClass *> Inputs;
  for (auto [Number, Operand] : drop_begin(enumerate(Op.Operands)))
    if (Op.Desc->getOperandConstraint(Number, MCOI::TIED_TO) == 0)
      Flags.Tied = true;
    else if (Operand.first)
      Inputs.push_back(Operand.first);
  // A target may add this to any result that is wholly new.
  if (!Flags.Tied && !Part && Op.Desc->isRematerializable())
    Flags.EarlyClobber |= Bytes.percent(Profile.EarlyClobbers);
  // As the coalescer leaves a SUBREG_TO_REG.
  Flags.Widens =
      Flags.Undef && !Flags.EarlyClobber && Bytes.percent(Profile.WideningDefs);
  if (Flags.Tied && (Lanes & ~Result.Defined).any())
    return false;

  if (!Redefines)
    Result.Reg = Function.createVariable(Result.Class->RC);
  if (!Next.addDef(access(Result, Part), Flags, 0) ||
      !all_of(Inputs, [&](const TargetRegisterClass *Class) {
        return addUseIn(Class);
      })) {
    Next.clear();
    return false;
  }
  Result.Defined |= Flags.Widens ? LaneBitmask::getAll() : Lanes;
  Written.push_back(Result);
  // The passes before greedy leave no dead instruction that could be deleted.
  emit(Next.takeOpcode(Op), /*Owed=*/true);
  return true;
}

void AsmWriter::writeStatepoint() {
  const TargetRegisterClass *Pointers = File.Banks.front().front().RC;
  unsigned Share = Bytes.pick({30U, 60U, 100U});
  for (const Variable &V : Scope) {
    if (!Pointers->hasSubClassEq(V.Class->RC) || !V.Defined.all() ||
        !Bytes.percent(Share))
      continue;
    if (Bytes.oneIn(2))
      Next.addUse(access(V, nullptr), 0);
    else
      Next.addDef(access(V, nullptr), {.Tied = true}, 0);
  }
  emit(Next.takeStatepoint(
      TRI.getCallPreservedMask(Function.function(), CallingConv::C)));
}

} // namespace rafuzz
