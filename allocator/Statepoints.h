#pragma once

#include "support/LLVM.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace rafuzz {

/// Runs RewriteStatepointsForGC, if the StatepointFlag has been applied.
void rewriteStatepointsIfAsked(Module &M, TargetMachine &Machine);

} // namespace rafuzz
