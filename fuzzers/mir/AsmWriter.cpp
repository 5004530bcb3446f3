// INLINEASM takes operands of any class, with ties, early-clobbers and masks,
// so one writer serves every target. A block may read whatever its dominator
// has left in scope, which makes each use valid on every path.

#include "fuzzers/mir/AsmWriter.h"

namespace rafuzz {

/// Large classes would make for statements that are long rather than hard.
constexpr unsigned MaxOperands = 20;

const ClassInfo::Part *AsmWriter::drawPart(const ClassInfo &Class,
                                           LaneBitmask Within) {
  if (Class.Parts.empty() || !Bytes.percent(Profile.SubRegs))
    return nullptr;
  const ClassInfo::Part &Part = Bytes.pick(Class.Parts);
  return (Part.Lanes & ~Within).none() ? &Part : nullptr;
}

/// Keeps two of stock's faults rare. A split goes wrong if all that outlasts
/// the write is lanes that were never defined, or lanes that have no name.
const ClassInfo::Part *AsmWriter::drawOverwrittenPart(const Variable &V) {
  const ClassInfo::Part *Part = drawPart(*V.Class, LaneBitmask::getAll());
  if (!Part || !Function.function().getRegInfo().subRegLivenessEnabled())
    return Part;
  LaneBitmask Rest = V.Class->RC->getLaneMask() & ~Part->Lanes, Unnamed = Rest;
  for (const ClassInfo::Part &Other : V.Class->Parts)
    if ((Other.Lanes & Part->Lanes).none())
      Unnamed &= ~Other.Lanes;
  bool IsTrigger = Unnamed.any() || (Rest.any() && (Rest & V.Defined).none());
  return IsTrigger && !Bytes.oneIn(32) ? nullptr : Part;
}

AsmWriter::Access AsmWriter::access(const Variable &V,
                                    const ClassInfo::Part *Part) {
  const ClassInfo *Constraint = Part ? Part->Class : V.Class;
  if (Bytes.percent(Profile.WideConstraints))
    if (const ClassInfo *Other = Bytes.pick(Constraint->Relatives);
        Other->RC->hasSubClass(Constraint->RC))
      Constraint = Other;
  return {V.Reg, V.Class, Part, Constraint};
}

bool AsmWriter::addUse(Variable &V) {
  const ClassInfo::Part *Part =
      V.Owed ? nullptr : drawPart(*V.Class, V.Defined);
  Access Use = access(V, Part);
  Use.Undef = Profile.UndefUses && !V.Owed && Bytes.percent(Profile.UndefUses);
  if (!Next.addUse(Use, skip()))
    return false;
  V.Owed = false;
  return true;
}

/// Defines a new variable, or just a part of one.
bool AsmWriter::addDefOf(const ClassInfo &Class, Statement::DefFlags Flags,
                         const ClassInfo::Part *Part,
                         std::optional<unsigned> Skip) {
  Variable V = {Function.createVariable(Class.RC), &Class,
                Part ? Part->Lanes : LaneBitmask::getAll()};
  Flags.Undef = Part;
  Access Def = access(V, Part);
  if (!Next.addDef(Def, Flags, Skip ? *Skip : skip()))
    return false;
  Written.push_back(V);
  return true;
}

bool AsmWriter::addDef() {
  Statement::DefFlags Flags = {.EarlyClobber =
                                   Bytes.percent(Profile.EarlyClobbers)};
  Flags.Tied = !Scope.empty() && Bytes.percent(Profile.Ties);
  if (!Flags.Tied && (Scope.empty() || !Bytes.percent(Profile.Redefinitions))) {
    const ClassInfo &Class = *Bytes.pick(Profile.Classes);
    return addDefOf(Class, Flags, drawPart(Class, LaneBitmask::getAll()));
  }
  Variable V = Bytes.pick(Scope);
  const ClassInfo::Part *Part =
      Flags.Tied ? drawPart(*V.Class, V.Defined) : drawOverwrittenPart(V);
  if (V.Owed)
    return false;
  Access Def = access(V, Part);
  if (!Next.addDef(Def, Flags, skip()))
    return false;
  V.Defined |= Part ? Part->Lanes : LaneBitmask::getAll();
  Written.push_back(V);
  return true;
}

void AsmWriter::emit(Draft::Instruction I, bool Owed) {
  JustRead.clear();
  if (Profile.LastUses)
    for (const Draft::Operand &O : I.Operands)
      if (O.MO.isReg() && O.MO.isUse() && !O.TiedTo)
        JustRead.push_back(O.MO.getReg());
  Function.append(Block, std::move(I));
  for (Variable &V : Written) {
    V.Owed = Owed && !Profile.DeadCopies;
    auto Slot = find_if(Scope, [&](auto &Old) { return Old.Reg == V.Reg; });
    if (Slot == Scope.end() && Scope.size() >= Profile.Pressure)
      if (auto Old = Scope.begin() + Bytes.below(Scope.size()); !Old->Owed)
        Slot = Old;
    (Slot == Scope.end() ? Scope.emplace_back() : *Slot) = V;
  }
  Written.clear();
}

void AsmWriter::writeAsm(MCRegister PhysUse, MCRegister PhysDef) {
  bool HasMask =
      !PhysDef && !TRI.getRegMasks().empty() && Bytes.percent(Profile.Masks);
  // No real call opens a block, and AMDGPU would take it for the block's
  // prologue.
  if (HasMask && !PhysUse)
    emit(Next.takeInlineAsm());
  if (PhysUse)
    Next.addPhysical(PhysUse, /*IsDef=*/false);
  if (PhysDef)
    Next.addPhysical(PhysDef, /*IsDef=*/true);
  if (Bytes.percent(Profile.Clobbers))
    for (unsigned N = Bytes.between(1, 4); N--;)
      Next.addClobber(Bytes.pick(Bytes.pick(Profile.Classes)->Order));
  if (HasMask)
    Next.setMask(Bytes.pick(TRI.getRegMasks()));

  bool Tight = Bytes.percent(Profile.Tight);
  Scatter = !Tight || Bytes.oneIn(3);
  unsigned Wanted = Tight ? MaxOperands : Bytes.between(1, 4);
  unsigned DefRate = Scope.size() < Profile.Pressure ? 60 : 35;
  for (unsigned Refusals = 0; Wanted && Refusals != 3;) {
    if (Scope.empty() || Bytes.percent(DefRate) ? addDef()
                                                : addUse(Bytes.pick(Scope)))
      --Wanted;
    else
      ++Refusals;
  }
  emit(Next.takeInlineAsm());
}

void AsmWriter::writeCopy() {
  Variable &Source = Bytes.pick(Scope);
  const ClassInfo::Part *Read =
      Source.Owed ? nullptr : drawPart(*Source.Class, Source.Defined);
  const ClassInfo &Kind = Read ? *Read->Class : *Source.Class;
  Next.addUse(access(Source, Read), 0);
  auto Holds = [&](const ClassInfo *Class) {
    return is_contained(Kind.Relatives, Class);
  };

  // Into a variable in scope or a part of one if that fits, else a new one.
  Variable Target = Bytes.pick(Scope);
  const ClassInfo::Part *Part = drawOverwrittenPart(Target);
  bool Fits = !Target.Owed && Holds(Part ? Part->Class : Target.Class);
  LaneBitmask Copied = Read ? LaneBitmask::getAll() : Source.Defined;
  if (Fits && Copied.all() && (Part || Bytes.percent(Profile.Redefinitions)) &&
      Next.addDef(access(Target, Part), {}, 0)) {
    Target.Defined |= Part ? Part->Lanes : Copied;
    Written.push_back(Target);
  } else {
    addDefOf(*Bytes.pick(Kind.Relatives), {}, nullptr);
    Written.back().Defined = Copied;
  }
  Source.Owed = false;
  emit(Next.takeCopy(), /*Owed=*/true);
}

void AsmWriter::writeArguments() {
  MachineBasicBlock &Entry = *Function.block(0);
  for (unsigned N = Profile.Arguments; N--;) {
    const ClassInfo &Class = *Bytes.pick(Profile.Classes);
    MCRegister Phys = Bytes.pick(Class.Order);
    if (any_of(Entry.liveins(),
               [&](auto &In) { return TRI.regsOverlap(In.PhysReg, Phys); }))
      continue;
    Entry.addLiveIn(Phys);
    Next.addPhysical(Phys, /*IsDef=*/false);
    // The others are still alive, so the witness leaves each where it is.
    addDefOf(Class, {}, nullptr, find(Class.Order, Phys) - Class.Order.begin());
    emit(Next.takeCopy(), /*Owed=*/true);
  }
  Entry.sortUniqueLiveIns();
}

/// Copies to and from physical registers around a statement, as for a call.
void AsmWriter::writeHintedAsm() {
  MCRegister In, Out;
  if (Variable &V = Bytes.pick(Scope); V.Defined.all() && Bytes.percent(70)) {
    In = Bytes.pick(V.Class->Order);
    Next.addPhysical(In, /*IsDef=*/true);
    Next.addUse(access(V, nullptr), 0);
    V.Owed = false;
    emit(Next.takeCopy());
  }
  const ClassInfo &Class = *Bytes.pick(Profile.Classes);
  if (!In || Bytes.oneIn(2))
    Out = Bytes.pick(Class.Order);
  writeAsm(In, Out);
  if (Out) {
    Next.addPhysical(Out, /*IsDef=*/false);
    addDefOf(Class, {}, nullptr);
    emit(Next.takeCopy(), /*Owed=*/true);
  }
}

void AsmWriter::writeUses(bool OnlyOwed) {
  unsigned Count = 0;
  for (Variable &V : Scope) {
    if (OnlyOwed && !V.Owed)
      continue;
    if (Count == 3 || !addUse(V)) {
      emit(Next.takeInlineAsm());
      addUse(V);
      Count = 0;
    }
    ++Count;
  }
  if (Count)
    emit(Next.takeInlineAsm());
}

void AsmWriter::writeUnsatisfiable() {
  const ClassInfo &Class = *Profile.Classes.front();
  SmallVector<Access> TooMany;
  while (TooMany.size() <= Class.Order.size()) {
    TooMany.push_back(
        {Function.createVariable(Class.RC), &Class, nullptr, &Class});
    Next.addDef(TooMany.back(), {}, 0);
    emit(Next.takeInlineAsm());
  }
  for (const Access &A : TooMany)
    Next.forceUse(A);
  emit(Next.takeInlineAsm());
}

void AsmWriter::writeBranches() {
  const ControlFlow::Block &Edges = Flow[Block];
  if (Edges.Branch && Function.block(*Edges.Branch)->pred_size() == 1 &&
      Bytes.percent(Profile.Invokes)) {
    writeStatepoint();
    Function.block(*Edges.Branch)->setIsEHPad();
  } else if (Edges.Branch && Bytes.percent(Profile.AsmGotos)) {
    if (!Scope.empty())
      addUse(Bytes.pick(Scope));
    emit(Next.takeAsmGoto(Function.block(*Edges.Branch)));
  } else if (Edges.Branch) {
    File.Branch.stamp(Function, Block, {.Target = *Edges.Branch});
  }
  if (Edges.Next != Block + 1)
    File.Jump.stamp(Function, Block, {.Target = Edges.Next});
}

void AsmWriter::retireSome() {
  for (Register Reg : JustRead)
    if (Bytes.percent(Profile.LastUses))
      erase_if(Scope,
               [&](const Variable &V) { return V.Reg == Reg && !V.Owed; });
}

void AsmWriter::writeBlock(unsigned NumStatements) {
  while (NumStatements--) {
    if (!Scope.empty() && Bytes.percent(Profile.Copies))
      writeCopy();
    else if (!Scope.empty() && Bytes.percent(Profile.Hints))
      writeHintedAsm();
    else if (Bytes.percent(Profile.Statepoints))
      writeStatepoint();
    else if (Bytes.percent(Profile.ImplicitDefs))
      writeImplicitDef();
    else if (!Bytes.percent(Profile.Opcodes) || !writeOpcode())
      writeAsm();
    retireSome();
  }
  writeUses(/*OnlyOwed=*/!Flow.isExit(Block) || Bytes.oneIn(4));
  if (!Flow.isExit(Block))
    writeBranches();
  else if (Profile.Unsatisfiable)
    writeUnsatisfiable();
}

std::vector<std::string> AsmWriter::write() {
  std::vector<unsigned> Shares =
      Flow.deal(Bytes, Profile.Statements, 1 + Profile.Pressure / 3);
  std::vector<decltype(Scope)> ScopeAtEnd(Flow.size());
  for (Block = 0; Block != Flow.size(); ++Block) {
    Scope = ScopeAtEnd[Flow[Block].Dominator];
    if (Block == 0)
      writeArguments();
    writeBlock(Shares[Block]);
    ScopeAtEnd[Block] = Scope;
  }
  return Function.finish();
}

} // namespace rafuzz
