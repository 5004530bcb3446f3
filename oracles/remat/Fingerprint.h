#pragma once

#include "allocator/remat/Regions.h"
#include "oracles/remat/FreshLiveness.h"

namespace rafuzz {

/// A function in a form that can be compared with another copy of it, whatever
/// the slot indexes and the names of the registers. Each component of an
/// interval counts as a register of its own.
struct Fingerprint {
  struct Entry {
    uint64_t Hash;
    unsigned Opcode;
    /// Valid only while the function is unchanged.
    const MachineInstr *MI;

    bool operator==(const Entry &Other) const { return Hash == Other.Hash; }
  };

  /// Each instruction with its block, its region, its flags and its operands.
  std::vector<Entry> Code;
  /// Each instruction that cannot be repeated, with the values that it reads.
  /// The value of one that can is its expression, wherever it is computed.
  std::vector<Entry> Reads;

  Fingerprint(const MachineFunction &MF, const Regions &Layout,
              LiveIntervals &LIS, const FreshLiveness &Fresh);
};

} // namespace rafuzz
