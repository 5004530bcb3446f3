#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace rafuzz {

/// The one flag of a case that llc lacks. It runs opt's pass of this name
/// first.
inline constexpr StringLiteral StatepointFlag = "-rewrite-statepoints-for-gc";

} // namespace rafuzz
