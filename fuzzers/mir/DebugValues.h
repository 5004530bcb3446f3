#pragma once

#include "fuzzers/ByteSource.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace rafuzz {

/// Gives a finished function debug information, with DBG_VALUE, DBG_VALUE_LIST
/// and DBG_LABEL, also for registers that are dead by then.
void addDebugValues(ByteSource &Bytes, MachineFunction &MF);

} // namespace rafuzz
