#pragma once

#include "oracles/checker/Pairing.h"
#include "oracles/checker/Places.h"

namespace rafuzz::checker {

struct Violation {
  StringRef Signature;
  int Operand;
};

/// Checks what one instruction asks of its registers: classes, ties, fixed
/// registers, and room for all its results. What the input got wrong already is
/// not held against the allocator. Early-clobbers depend on which lanes are
/// defined, so they are left to the prover.
std::optional<Violation> checkConstraints(const Places &Where,
                                          ArrayRef<MachineOperand> Operands,
                                          const MachineInstr &MI,
                                          const Pairing &Pairs, bool SameForm);

/// The same for a spill or reload, which has no original.
std::optional<Violation> checkSpillClasses(const Places &Where,
                                           const MachineInstr &MI);

} // namespace rafuzz::checker
