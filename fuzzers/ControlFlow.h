#pragma once

#include "fuzzers/ByteSource.h"
#include <optional>
#include <vector>

namespace rafuzz {

/// A random control-flow graph. Block 0 is the entry, the last block is the one
/// exit, and each block comes after its dominators.
class ControlFlow {
public:
  struct Block {
    /// Always a later block, so a walk that stops taking branches gets out.
    unsigned Next = 0;
    /// The target of a conditional branch, never the entry and never Next.
    std::optional<unsigned> Branch;
    /// How often the branch is said to be taken, in 64ths.
    unsigned Odds = 32;
    unsigned Dominator = 0;
  };

  ControlFlow(ByteSource &Bytes, unsigned NumBlocks);

  unsigned size() const { return Blocks.size(); }
  const Block &operator[](unsigned I) const { return Blocks[I]; }
  bool isExit(unsigned I) const { return I + 1 == size(); }
  bool isLatch(unsigned I) const {
    return Blocks[I].Branch && *Blocks[I].Branch <= I;
  }
  SmallVector<unsigned, 2> successors(unsigned I) const;

  /// Spreads Count statements over the blocks. The entry gets ForEntry of them
  /// first, since every block can read what it defines.
  std::vector<unsigned> deal(ByteSource &Bytes, unsigned Count,
                             unsigned ForEntry) const;

private:
  void addForwardEdges(ByteSource &Bytes);
  void addBackEdges(ByteSource &Bytes);
  void findDominators();

  std::vector<Block> Blocks;
};

/// Mostly small, now and then up to Limit: small cases find most faults
/// soonest.
unsigned drawSize(ByteSource &Bytes, unsigned Least, unsigned Limit);

} // namespace rafuzz
