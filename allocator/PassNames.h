#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace rafuzz {

/// The name that llc's -run-pass takes, or else the pass's description.
StringRef getPassArgument(const Pass &P);

/// The same, from the description that llc prints in a stack dump.
std::string findPassArgument(StringRef Description);

/// The pass that runs now, or nothing. A signal handler may call this.
StringRef getRunningPass();

/// Names a pass while it runs outside the legacy pass manager.
inline StringRef UnmanagedPass;

} // namespace rafuzz
