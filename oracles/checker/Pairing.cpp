#include "oracles/checker/Pairing.h"
#include "llvm/ADT/SmallBitVector.h"

namespace rafuzz::checker {

bool pairByPosition(const Snapshot &Before, const Original &I,
                    const MachineInstr &MI, Geometry &G, Pairing &Pairs) {
  // The rewriter adds operands at the end, and removes only implicit ones.
  Pairs.resize_for_overwrite(I.NumOperands);
  unsigned Next = 0;
  for (auto [Old, Pair] : zip(Before.operands(I), Pairs)) {
    const MachineOperand *New =
        Next < MI.getNumOperands() ? &MI.getOperand(Next) : nullptr;
    bool Alike = New && New->getType() == Old.getType() &&
                 (!Old.isReg() || New->isDef() == Old.isDef());
    if (Old.isReg() && Old.isImplicit() && !Old.getReg().isVirtual()) {
      Pair = Itself;
      Next += Alike && New->getReg() == Old.getReg();
      continue;
    }
    if (!Alike)
      return false;
    if (Old.isReg() && Old.isImplicit() && Old.getSubReg() &&
        New->getReg().isPhysical() &&
        bitsOf(G.shape(New->getReg()).Bits) !=
            bitsOf(G.shape(*Before.Classes[Old.getReg().virtRegIndex()],
                           Old.getSubReg())
                       .Bits))
      return false;
    Pair = Next++;
  }
  return true;
}

/// How well New can stand for Old, of which it has the name. 0 is not at all.
static unsigned likeness(const MachineOperand &Old, const MachineOperand &New,
                         unsigned SubReg) {
  if (New.isFI())
    return 2;
  if (!New.isReg() || New.isDef() != Old.isDef())
    return 0;
  // x86 may turn a definition into one of the low half, which zeroes the rest.
  if (SubReg != Old.getSubReg())
    return Old.isDef();
  return New.isUse() && New.isUndef() ? 1 : 3;
}

void pairByName(ArrayRef<MachineOperand> Operands, const MachineInstr &MI,
                ArrayRef<OperandName> Names, Pairing &Pairs) {
  Pairs.assign(Operands.size(), Unpaired);
  Names = Names.take_front(MI.getNumOperands());
  // One slot can stand for both a definition and a use.
  SmallBitVector Taken(2 * Names.size());
  for (auto [Old, Pair] : zip(Operands, Pairs)) {
    if (!Old.isReg() || !Old.getReg() || (Old.isUse() && Old.isUndef()))
      continue;
    if (Old.isImplicit() && Old.getReg().isPhysical()) {
      if (any_of(MI.operands(), [&](const MachineOperand &New) {
            return New.isReg() && New.isDef() == Old.isDef() &&
                   New.getReg() == Old.getReg();
          }))
        Pair = Itself;
      continue;
    }
    // Operands of one name keep their order, but two may have become one.
    unsigned Best = 1;
    for (auto [Index, Name] : enumerate(Names)) {
      if (Name.Reg != Old.getReg())
        continue;
      unsigned Score = 2 * likeness(Old, MI.getOperand(Index), Name.SubReg) +
                       !Taken[2 * Index + Old.isDef()];
      if (Score > Best)
        Best = Score, Pair = Index;
    }
    if (Pair >= 0)
      Taken.set(2 * Pair + Old.isDef());
  }
}

} // namespace rafuzz::checker
