#include "fuzzers/ControlFlow.h"

namespace rafuzz {

unsigned drawSize(ByteSource &Bytes, unsigned Least, unsigned Limit) {
  unsigned Most = 4 * Least;
  while (Most < Limit && Bytes.oneIn(3))
    Most *= 2;
  return Bytes.between(Least, std::min(Most, Limit));
}

ControlFlow::ControlFlow(ByteSource &Bytes, unsigned NumBlocks)
    : Blocks(NumBlocks) {
  addForwardEdges(Bytes);
  findDominators();
  addBackEdges(Bytes);
  findDominators();
  for (Block &B : Blocks)
    if (B.Branch)
      B.Odds = Bytes.pick({32U, 32U, 60U, 4U, 63U, 1U, 48U, 16U});
}

SmallVector<unsigned, 2> ControlFlow::successors(unsigned I) const {
  if (isExit(I))
    return {};
  if (Blocks[I].Branch)
    return {*Blocks[I].Branch, Blocks[I].Next};
  return {Blocks[I].Next};
}

std::vector<unsigned> ControlFlow::deal(ByteSource &Bytes, unsigned Count,
                                        unsigned ForEntry) const {
  std::vector<unsigned> Shares(size());
  Shares[0] = std::min(Count, ForEntry);
  for (unsigned I = Shares[0]; I != Count; ++I)
    ++Bytes.pick(Shares);
  return Shares;
}

void ControlFlow::addForwardEdges(ByteSource &Bytes) {
  unsigned Reach = Bytes.pick({2U, 3U, 4U, 12U});
  unsigned Branchiness = Bytes.pick({40U, 20U, 60U});
  std::vector<bool> Entered(size());
  for (unsigned I = 0; !isExit(I); ++I) {
    auto Ahead = [&] {
      return Bytes.between(I + 1, std::min(I + Reach, size() - 1));
    };
    Block &B = Blocks[I];
    B.Next = Entered[I + 1] && Bytes.oneIn(2) ? Ahead() : I + 1;
    if (unsigned Target = Ahead();
        Target != B.Next && Bytes.percent(Branchiness))
      B.Branch = Target;
    for (unsigned Successor : successors(I))
      Entered[Successor] = true;
  }
}

/// An edge to a dominator closes a natural loop; any other may be irreducible.
void ControlFlow::addBackEdges(ByteSource &Bytes) {
  unsigned Loopiness = Bytes.pick({50U, 25U, 80U, 0U});
  bool Irreducible = Bytes.oneIn(4);
  for (unsigned I = 1; I + 1 < size(); ++I) {
    if (Blocks[I].Branch || !Bytes.percent(Loopiness))
      continue;
    unsigned Header = I;
    while (Blocks[Header].Dominator && !Bytes.oneIn(3))
      Header = Blocks[Header].Dominator;
    Blocks[I].Branch =
        Irreducible && Bytes.oneIn(2) ? Bytes.between(1, I) : Header;
  }
}

/// Cooper, Harvey and Kennedy's iteration, with block numbers as the order.
void ControlFlow::findDominators() {
  constexpr unsigned Unknown = ~0U;
  for (Block &B : drop_begin(Blocks))
    B.Dominator = Unknown;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned From = 0; From != size(); ++From) {
      for (unsigned To : successors(From)) {
        unsigned &Known = Blocks[To].Dominator;
        unsigned Common = From, Other = Known == Unknown ? From : Known;
        while (Common != Other) {
          unsigned &Later = Common > Other ? Common : Other;
          Later = Blocks[Later].Dominator;
        }
        Changed |= std::exchange(Known, Common) != Common;
      }
    }
  }
}

} // namespace rafuzz
