#pragma once

#include "model/Case.h"
#include "oracles/Verdicts.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace rafuzz {

/// The last step of the `remat` oracle: both texts of MIR must be allocated the
/// same. In memory they need not be, since deleted instructions leave gaps in
/// the slot indexes, and those change priorities.
void judgeReallocation(const Case &Input, StringRef Untouched,
                       StringRef Restored, LLVMContext &Context,
                       Verdicts &Report);

} // namespace rafuzz
