#pragma once

#include "allocator/remat/Engine.h"
#include "fuzzers/ByteSource.h"

namespace rafuzz {

/// Stands in for the scheduler around a rematerializer: it cuts the function
/// into regions, and reorders defs of a super-register's parts. Its plan
/// depends only on the seed and on the function as it first is.
class MockScheduler {
public:
  MockScheduler(MachineFunction &MF, LiveIntervals &LIS, uint64_t Seed);

  Regions &regions() { return Layout; }
  /// Each round makes remats, and may roll them back.
  unsigned rounds() const { return Rounds; }

  /// Makes the moves planned for the start or the middle of a round, and
  /// returns whether there were any. The intervals must be up to date.
  bool reorder(unsigned Round, bool Midway);

  /// Whether an instruction in front of MI would be in the way of a move.
  bool isReserved(const MachineInstr &MI) const { return Reserved.count(&MI); }

private:
  /// The last of some adjacent sub-definitions moves above the others.
  struct Move {
    SmallVector<MachineInstr *, 4> Defs;
    unsigned Region, Round;
    bool Midway;
  };

  void cutIntoRegions(MachineBasicBlock &MBB);
  void planMoves(unsigned Region);
  void perform(const Move &M);

  MachineFunction &MF;
  LiveIntervals &LIS;
  ByteSource Bytes;
  unsigned Rounds;
  Regions Layout;
  SmallVector<Move> Moves;
  SmallPtrSet<const MachineInstr *, 8> Reserved;
};

} // namespace rafuzz
