#pragma once

#include "support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

template <typename... Ts> Error makeError(const char *Format, Ts &&...Values) {
  return createStringError(formatv(Format, std::forward<Ts>(Values)...).str());
}

} // namespace rafuzz
