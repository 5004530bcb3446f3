#include "oracles/checker/Constraints.h"
#include "oracles/checker/Lowering.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/IR/Statepoint.h"

namespace rafuzz::checker {

static bool isDefinition(const MachineOperand &MO) {
  return MO.isReg() && MO.isDef() && MO.getReg();
}

/// An implicit definition of a register whose part is defined explicitly.
static bool onlyDescribesLiveness(const MachineOperand &MO,
                                  ArrayRef<MachineOperand> Operands) {
  return MO.isImplicit() && MO.getReg().isVirtual() && !MO.getSubReg() &&
         any_of(Operands, [&](const MachineOperand &Other) {
           return isDefinition(Other) && !Other.isImplicit() &&
                  Other.getReg() == MO.getReg();
         });
}

/// Whether the runtime may read the operand while the call is in progress.
static bool isLiveThrough(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  if (MI.getOpcode() != TargetOpcode::STATEPOINT)
    return false;
  StatepointOpers Statepoint(&MI);
  return !(Statepoint.getFlags() & uint64_t(StatepointFlags::DeoptLiveIn)) &&
         MO.getOperandNo() >= Statepoint.getNumDeoptArgsIdx() &&
         MO.getOperandNo() < Statepoint.getNumGCPtrIdx();
}

void Lowering::lowerOpaque(const MachineInstr &MI, const Origin &O) {
  const Original &I = Before.Instrs[O.Is];
  ArrayRef<MachineOperand> Operands = Before.operands(I);
  if (O.NumNames) {
    pairByName(Operands, MI, Kin.names(O), Pairs);
  } else if (!pairByPosition(Before, I, MI, Where.G, Pairs)) {
    Unsupported = "the rewriter merged implicit operands";
    return;
  }
  if (std::optional<Violation> V =
          checkConstraints(Where, Operands, MI, Pairs, !O.NumNames))
    object(V->Signature, {&MI, O.Is}, V->Operand);

  EarlyClobbers.clear();
  for (auto [Old, Pair] : zip(Operands, Pairs)) {
    if (Old.isRegMask())
      clobber(Old.getRegMask());
    if (!isDefinition(Old) || Pair == Unpaired)
      continue;
    const MachineOperand &New = Pair == Itself ? Old : MI.getOperand(Pair);
    if (Old.isEarlyClobber() || (New.isReg() && New.isEarlyClobber()))
      for (Span Piece : Where.location(New).Bits)
        EarlyClobbers.emplace_back(Old.getReg(), Piece);
  }

  for (auto [Old, Pair] : zip(Operands, Pairs))
    if (Old.isReg()
            ? Old.isUse() && Old.readsReg() && Old.getReg()
            : Old.isFI() && Before.SlotReads.contains(Before.indexOf(Old)))
      lowerUse(Old, MI, Pair);
  if (I.Desc->getOpcode() == TargetOpcode::COPY &&
      Operands[0].getReg().isPhysical() &&
      Where.MRI.isReserved(Operands[0].getReg()))
    return lowerOriginalMove(I);
  if (unsigned Own = O.NumNames ? O.NumNames : I.NumOperands;
      Own < MI.getNumOperands())
    eraseImplicit(P.After, {MI.operands_begin(), MI.operands_end()}, Own);
  define(I, &MI);
  if (O.NumNames)
    eraseUnpaired(MI, Operands);
}

void Lowering::lowerUse(const MachineOperand &Old, const MachineInstr &MI,
                        int Pair) {
  // The allocator has no say in what a reserved register holds.
  if (Old.isReg() && Old.getReg().isPhysical() &&
      (Pair == Unpaired || Where.MRI.isReserved(Old.getReg())))
    return;
  claimUse(Old, MI, Pair, Now, [&](Claim C, Flaw Why) {
    if (C.State == Claim::Held && Old.isReg())
      for (auto [Reg, Piece] : EarlyClobbers)
        if (Reg != Old.getReg() && Piece.overlaps(C.Location) &&
            (Reg.isVirtual() || Old.getReg().isVirtual()))
          Why = Flaw::EarlyClobber;
    if (Why != Flaw::None)
      C.State = Claim::Lost;
    P.Demands.push_back({C, Now, CurrentBlock});
    Sites.push_back({&MI, Before.indexOf(Old), Why});
  });
}

Flaw Lowering::flawOf(const MachineOperand &Old,
                      const MachineOperand &New) const {
  const MachineInstr &MI = *New.getParent();
  if (Old.isFI())
    return Flaw::None;
  if (New.isFI())
    return addressesPart(MI, New.getOperandNo(),
                         Where.originalClass(Old.getReg()), Old.getSubReg())
               ? Flaw::None
               : Flaw::WrongAddress;
  if (New.isUndef())
    return Flaw::MarkedUndef;
  if (Old.getReg().isVirtual() && isLiveThrough(New))
    if (MCRegister Phys = Where.physical(New))
      for (const MachineOperand &MO : MI.operands())
        if (MO.isRegMask() && MO.clobbersPhysReg(Phys))
          return Flaw::NotLiveThrough;
  return Flaw::None;
}

void Lowering::claimUse(const MachineOperand &Old, const MachineInstr &MI,
                        int Pair, Time When,
                        function_ref<void(Claim, Flaw)> Add) {
  Spans Value = Where.value(Old).Bits, Location;
  Claim::Kind State = Claim::Held;
  Flaw Why = Flaw::None;
  if (Pair == Itself) {
    Location = Value;
  } else if (Pair == Unpaired) {
    // Only a folded load can account for the operand.
    auto [Known, IsNew] = FoldedLoads.try_emplace(&MI, Computations.size());
    Location = {Span{Known->second}};
    if (IsNew)
      Computations.push_back({&MI, Unpaired, When});
    State = Claim::Recomputed;
  } else {
    const MachineOperand &New = MI.getOperand(Pair);
    Why = flawOf(Old, New);
    Location = New.isFI() ? Value : Where.location(New).Bits;
    // A slot is an image of the whole register.
    if (New.isFI())
      for (Span &Piece : Location)
        Piece.In = Where.slot(New).In;
  }

  forEachPiece(Value, Location, [&](Span Wanted, Span Found) {
    Add({.Value = Wanted, .Location = Found, .State = State}, Why);
  });
  if (bitsOf(Location) < bitsOf(Value))
    Add({.Value = Value.back().slice(Value.back().size() - 1, 1)},
        Flaw::TooNarrow);
}

/// The definition of a part may leave other parts undefined.
void Lowering::undefineRest(ArrayRef<MachineOperand> Operands) {
  for (const MachineOperand &MO : Operands) {
    if (!isDefinition(MO) || !MO.getReg().isVirtual())
      continue;
    if ((MO.getSubReg() && MO.isUndef()) ||
        onlyDescribesLiveness(MO, Operands)) {
      P.Before.push_back({Now, Effect::Erase, Where.whole(MO.getReg())});
    } else if (MO.getSubReg() && Where.MRI.subRegLivenessEnabled()) {
      Shape Part = Where.value(MO);
      Span Last = Part.Bits.back();
      if (Part.RestOfMask)
        P.Before.push_back(
            {Now, Effect::Erase, Last.slice(Last.size(), Part.RestOfMask)});
    }
  }
}

/// After a split, such a copy joins two siblings, and the spiller does not
/// store its result if the slot holds its source. Returns false, and adds no
/// effect, if MI does not show which bits it moves.
bool Lowering::lowerIdentityCopy(const Original &I, const MachineInstr &MI) {
  if (Pairs[I.To] < 0 || Pairs[I.From] < 0)
    return false;
  const MachineOperand &OldDef = Before.operands(I)[I.To];
  const MachineOperand &Def = MI.getOperand(Pairs[I.To]),
                       &Use = MI.getOperand(Pairs[I.From]);
  if (OldDef.getSubReg() && (Def.isFI() || Use.isFI()))
    return false;
  Shape Value = Where.value(OldDef);
  Spans Source = Where.location(Use).Bits;
  if (bitsOf(Value.Bits) < bitsOf(Source))
    resize(Source, bitsOf(Value.Bits));
  move(P.Before, Value, Value.Bits);
  move(P.After, Where.location(Def), Source);
  return true;
}

/// MI is null if no operand has a position in Pairs.
void Lowering::define(const Original &I, const MachineInstr *MI) {
  ArrayRef<MachineOperand> Operands = Before.operands(I);
  undefineRest(Operands);
  for (const auto &[Index, Old, Pair] : enumerate(Operands, Pairs)) {
    if (Old.isReg()
            ? !isDefinition(Old) || onlyDescribesLiveness(Old, Operands)
            : !Old.isFI() || !Before.SlotWrites.contains(Before.indexOf(Old)))
      continue;
    // Code relies on the bits that such a definition zeroes, though to LLVM
    // they are undefined: `undef %0.sub_32bit = MOV32r0`. Narrower ones zero
    // nothing.
    Shape Value = Where.value(Old);
    bool Widens = Old.isReg() && Old.isUndef() &&
                  !Where.MRI.subRegLivenessEnabled() &&
                  bitsOf(Value.Bits) >= 32;
    unsigned Bits =
        bitsOf(Value.Bits) + (Widens ? Value.RestOfUnit : Value.RestOfLane);
    if (I.IsIdentityCopy && Index == I.To && Bits == bitsOf(Value.Bits) && MI &&
        lowerIdentityCopy(I, *MI))
      continue;
    Place Result = I.FirstOperand + Index;
    write(P.Before, Effect::Result, Result, Value.Bits, Bits);
    if (Pair == Unpaired)
      continue;

    const MachineOperand &New = Pair == Itself ? Old : MI->getOperand(Pair);
    Shape To = Where.location(New);

    write(P.After, Effect::Result, Result, To.Bits,
          std::max(Bits, bitsOf(To.Bits) + To.RestOfLane));
  }
}

/// The new form of an instruction may write more than the old one did.
void Lowering::eraseUnpaired(const MachineInstr &MI,
                             ArrayRef<MachineOperand> Operands) {
  for (const MachineOperand &New : MI.all_defs()) {
    bool Real = !New.isImplicit() ||
                is_contained(MI.getDesc().implicit_defs(), New.getReg().id());
    auto StandsFor = [&](auto OldAndPair) {
      auto [Old, Pair] = OldAndPair;
      return Pair == Itself ? Old.isDef() && Old.getReg() == New.getReg()
                            : Pair == int(New.getOperandNo());
    };
    if (Real && New.getReg() && none_of(zip(Operands, Pairs), StandsFor))
      erase(P.After, Where.location(New));
  }
}

} // namespace rafuzz::checker
