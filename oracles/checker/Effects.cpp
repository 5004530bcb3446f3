#include "oracles/checker/Lowering.h"

namespace rafuzz::checker {

void Lowering::erase(std::vector<Effect> &Effects, const Shape &To) {
  for (Span Piece : To.Bits)
    Effects.push_back({Now, Effect::Erase, Piece});
  Effects.back().To.End += To.RestOfLane;
}

void Lowering::move(std::vector<Effect> &Effects, const Shape &To,
                    ArrayRef<Span> From, Format ToFormat, Format FromFormat) {
  if (To.RestOfLane || bitsOf(From) < bitsOf(To.Bits))
    erase(Effects, To);
  forEachPiece(To.Bits, From, [&](Span Target, Span Source) {
    Effects.push_back(
        {Now, Effect::Move, Target, Source, ToFormat, FromFormat});
  });
}

void Lowering::write(std::vector<Effect> &Effects, Effect::Kind Kind,
                     Place Source, Spans To, unsigned Bits) {
  resize(To, std::min<unsigned>(Bits, Span::MaxBits));
  forEachPiece(To, Span{Source}, [&](Span Target, Span From) {
    Effects.push_back({Now, Kind, Target, From});
  });
}

/// The rewriter adds `implicit-def $rax` to a write of $al. No bit changes, but
/// later passes take the rest of $rax for dead unless it is also read.
void Lowering::eraseImplicit(std::vector<Effect> &Effects,
                             ArrayRef<MachineOperand> Operands,
                             unsigned First) {
  for (const MachineOperand &Def : Operands.drop_front(First))
    if (Def.isReg() && Def.isDef() && Def.isImplicit() &&
        Def.getReg().isPhysical() &&
        none_of(Operands, [&](const MachineOperand &Use) {
          return Use.isReg() && Use.isUse() && Use.getReg().isPhysical() &&
                 Where.TRI.isSubRegisterEq(Use.getReg(), Def.getReg());
        }))
      erase(Effects, Where.G.shape(Def.getReg()));
}

/// A def of one part clobbers its aliases, unless it is a partial def of a
/// register that contains them.
void Lowering::eraseAliasedParts(const MachineInstr &MI) {
  for (const MachineOperand &Def : MI.all_defs())
    if (MCRegister Phys = Where.physical(Def); Phys && !Def.readsReg())
      for (MCRegister Alias : Where.G.getAliasedParts(Phys))
        if (!MI.definesRegister(Alias, &Where.TRI))
          erase(P.After, Where.G.shape(Alias));
}

void Lowering::clobber(const uint32_t *Mask) {
  if (!Mask)
    return;
  size_t Index = find(Masks, Mask) - Masks.begin();
  if (Index == Masks.size()) {
    Masks.push_back(Mask);
    P.Clobbers.push_back({Where.G.preservedBits(Mask)});
  }
  P.Clobbers[Index].Times.push_back(Now);
}

} // namespace rafuzz::checker
