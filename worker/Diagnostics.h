#pragma once

#include "worker/Journal.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace rafuzz {

/// From now on, an error that LLVM reports through Context rejects the case or
/// is a finding, depending on how far the case has come.
void routeDiagnostics(LLVMContext &Context, const Case &Input, Journal &Log);

/// The first error since the last call that did not end the case: a failed
/// allocation, or any error of a repeated compilation.
std::string takeFirstError(LLVMContext &Context);

} // namespace rafuzz
