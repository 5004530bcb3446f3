#pragma once

#include "support/LLVM.h"
#include "llvm/CodeGen/MachineBasicBlock.h"

namespace rafuzz {

/// A place for a new instruction. The end of a block has no instruction to
/// tell which block it is, so the region is always named.
struct Position {
  unsigned Region;
  MachineBasicBlock::iterator Before;
};

/// Disjoint stretches of blocks, as a scheduler has them; they need not cover
/// the function. A region ends with its block, or before a boundary instruction
/// that never moves and whose reads count as the region's.
class Regions {
public:
  using Iterator = MachineBasicBlock::iterator;
  using Bounds = std::pair<Iterator, Iterator>;

  /// A region starts with at least one instruction, but may lose them all.
  void add(Iterator Begin, Iterator End);

  unsigned size() const { return Blocks.size(); }
  MachineBasicBlock &block(unsigned Region) const { return *Blocks[Region]; }
  /// Without the boundary.
  iterator_range<Iterator> instructions(unsigned Region) const {
    return {Ranges[Region].first, Ranges[Region].second};
  }
  iterator_range<Iterator> withBoundary(unsigned Region) const;
  /// The region that MI lies in or ends.
  std::optional<unsigned> find(const MachineInstr &MI) const;

  /// Call once an instruction stands in front of At.
  void noteInserted(Position At);
  /// Call before MI is erased.
  void noteLeaving(MachineInstr &MI);

  /// For an engine that keeps the bounds up to date itself.
  SmallVectorImpl<Bounds> &bounds() { return Ranges; }

private:
  SmallVector<Bounds> Ranges;
  SmallVector<MachineBasicBlock *> Blocks;
};

} // namespace rafuzz
