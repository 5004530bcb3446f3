#pragma once

#include "support/Errors.h"

namespace rafuzz {

/// A variant that has these files uses LLVM's rematerializer instead of ours.
inline constexpr StringLiteral UpstreamRematHeader =
    "llvm/include/llvm/CodeGen/Rematerializer.h";
inline constexpr StringLiteral UpstreamRematSource =
    "llvm/lib/CodeGen/Rematerializer.cpp";

/// The patch that adds the rematerializer of an llvm-project tree to LLVM 22.
Expected<std::string> patchForUpstreamRemat(StringRef Tree);

} // namespace rafuzz
