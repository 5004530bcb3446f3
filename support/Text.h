#pragma once

#include "support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace rafuzz {

/// Paths and LLVM's messages may hold any bytes, which JSON and HTML cannot.
inline std::string asUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace rafuzz
