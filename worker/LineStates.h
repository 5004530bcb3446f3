#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace rafuzz {

/// Call once, before any fork, so that a case that dies keeps its lines.
void shareLineStates();

/// A LineState for each changed line, up to the last that has code. Run means
/// since the last call, so what ran at start-up counts for the first case.
std::string takeLineStates();

} // namespace rafuzz
