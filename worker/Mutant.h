#pragma once

#include "fuzzers/ByteSource.h"
#include "model/Case.h"
#include "support/Errors.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace rafuzz {

/// The text of one function of Base, mutated. Base's flags must be in force.
Expected<std::string> makeMutant(ByteSource &Bytes, const Case &Base,
                                 StringRef DonorText, LLVMContext &Context);

} // namespace rafuzz
