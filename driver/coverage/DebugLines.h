#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz {

/// By line number, whether a line of LLVM's source serves only debug output:
/// it is in LLVM_DEBUG, or in a function named print or dump.
BitVector findDebugLines(StringRef Source);

} // namespace rafuzz
