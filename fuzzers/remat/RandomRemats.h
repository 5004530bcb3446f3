#pragma once

#include "fuzzers/remat/MockScheduler.h"

namespace llvm {
class MachineDominatorTree;
} // namespace llvm

namespace rafuzz {

/// Asks an engine for random remats, each of which must preserve the meaning.
class RandomRemats {
public:
  RandomRemats(MachineFunction &MF, LiveIntervals &LIS,
               MachineDominatorTree &Dominators, MockScheduler &Scheduler,
               RematEngine &Engine, uint64_t Seed);

  /// Makes a few changes without updating the intervals. Returns how many.
  unsigned makeBatch();

private:
  bool makeOne();
  Position drawPosition(MachineInstr &User);
  Register drawVersion(Register Reg, Position At, Register Except = {});
  bool planGroup(Register Root, Position At, Substitutes &Reused,
                 SmallDenseSet<Register> &Copied);
  bool isAvailable(MachineOperand &Pinned, Position At) const;
  bool dominates(const MachineInstr &MI, Position At) const;
  SlotIndex indexOf(Position At) const;
  Position positionOf(MachineInstr &MI) const;

  const MachineRegisterInfo &MRI;
  LiveIntervals &LIS;
  MachineDominatorTree &Dominators;
  MockScheduler &Scheduler;
  Regions &Layout;
  RematEngine &Engine;
  ByteSource Bytes;
};

} // namespace rafuzz
