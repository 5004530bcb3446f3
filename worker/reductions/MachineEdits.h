#pragma once

#include "support/LLVM.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// Removes the INLINEASM operand groups that hold a Doomed operand. A tied use
/// goes with its def; a def whose tied use goes is simply no longer tied.
void removeAsmGroups(MachineInstr &MI,
                     function_ref<bool(const MachineOperand &)> Doomed);

/// Removes each mention of Reg: the operand in INLINEASM, else the instruction.
void removeVariable(MachineFunction &MF, Register Reg);

/// Removes, in turn, the variables that have lost all their defs.
void removeOrphans(MachineFunction &MF);

/// Recomputes liveness flags, and renames the pieces of torn intervals.
void repairLiveness(MachineFunction &MF);

/// Safe against the removal of the instruction in hand.
SmallVector<MachineInstr *, 0> instructionsOf(MachineFunction &MF);

} // namespace rafuzz
