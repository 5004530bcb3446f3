#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class LiveIntervals;
class MachineDominatorTree;
class MachineFunction;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace rafuzz {

/// Changes a function just before greedy, which takes over the intervals.
using Edit = function_ref<void(MachineFunction &, LiveIntervals &,
                               MachineDominatorTree &)>;

/// Pipelines with this flag apply the PendingEdit to each function.
inline constexpr StringLiteral EditFlag = "-edit-before-greedy";
extern Edit PendingEdit;

/// Adds nothing without the flag.
void addEditPass(legacy::PassManagerBase &Passes);

} // namespace rafuzz
