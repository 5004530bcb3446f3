#pragma once

#include "fuzzers/ByteSource.h"

// Changes to a user's own function that keep it valid, but not its meaning.
// They lengthen live ranges, add pressure and clobbers, shift the branch
// weights, and splice in instructions from a donor.

namespace llvm {
class Function;
class MachineFunction;
} // namespace llvm

namespace rafuzz {

void mutateIR(ByteSource &Bytes, Function &F, const Function &Donor);

/// The donor must be of the same target.
void mutateMIR(ByteSource &Bytes, MachineFunction &MF,
               const MachineFunction &Donor);

} // namespace rafuzz
