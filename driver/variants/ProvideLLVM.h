#pragma once

#include "support/Errors.h"

namespace rafuzz {

/// Fetches LLVM's source if it is missing. If UserBuild names another LLVM than
/// this rafuzz is for, scripts/rafuzz builds one for that, which replaces this
/// process and gets its Arguments.
Error provideLLVM(StringRef UserBuild, ArrayRef<const char *> Arguments);

} // namespace rafuzz
