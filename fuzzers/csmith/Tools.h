// Csmith and clang, as the Csmith generator calls them. Neither writes a file.

#pragma once

#include "fuzzers/ByteSource.h"
#include "model/TargetSpec.h"
#include "support/Errors.h"

namespace rafuzz::csmith {

/// Optimized bitcode of a random program whose main returns its checksum.
Expected<std::string> makeBitcode(ByteSource &Bytes, const TargetSpec &Spec);

/// An object file of it from the installed LLVM's fast allocator, which stops
/// at a breakpoint once it has passed a fixed number of blocks. Unlike a time
/// limit, that drops the same programs on every machine.
Expected<std::string> compileWithFuel(StringRef Bitcode,
                                      const TargetSpec &Spec);

} // namespace rafuzz::csmith
