#pragma once

#include "allocator/Observer.h"
#include <string>

namespace rafuzz {

/// "%7" or "$rax", as in MIR.
std::string nameOf(const Allocation &A, Register Reg);
/// The register's live interval, as LLVM's debug output has it.
std::string intervalOf(const Allocation &A, Register Reg);
StringRef stageName(unsigned Stage);

} // namespace rafuzz
