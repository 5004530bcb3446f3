#pragma once

#include "oracles/checker/Geometry.h"
#include "oracles/checker/Lineage.h"

namespace rafuzz::checker {

/// For each operand of an original instruction, the index of the operand that
/// stands for it now, or one of these.
using Pairing = SmallVector<int, 16>;
enum : int {
  /// An implicit physical register, which is used whether it is listed or not.
  Itself = -1,
  /// Nothing. The target has dropped the operand, or folded a load into it.
  Unpaired = -2,
};

/// For an instruction that has kept its form. Fails if the rewriter has merged
/// an implicit virtual operand into one that it added.
bool pairByPosition(const Snapshot &Before, const Original &I,
                    const MachineInstr &MI, Geometry &G, Pairing &Pairs);

/// For an instruction that the target has folded, commuted or otherwise
/// rebuilt. The target is trusted to compute the same from the same values.
void pairByName(ArrayRef<MachineOperand> Operands, const MachineInstr &MI,
                ArrayRef<OperandName> Names, Pairing &Pairs);

} // namespace rafuzz::checker
