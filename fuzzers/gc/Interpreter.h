#pragma once

#include "support/LLVM.h"
#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace rafuzz {

/// What Main returns on a heap that never moves. It knows only the instructions
/// of the gc generator, before its variables become phis.
uint64_t interpretHeapProgram(const Function &Main);

} // namespace rafuzz
