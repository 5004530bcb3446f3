#pragma once

#include "support/Errors.h"
#include "support/Paths.h"

// Path is from the root of llvm-project, or from ours for one of our files.

namespace rafuzz {

inline bool isOurs(StringRef Path) { return !Path.starts_with("llvm/"); }

/// The unpatched file, which need not exist.
inline std::string stockPath(StringRef Path) {
  return formatv("{0}/{1}", isOurs(Path) ? paths::Project : paths::LLVMSource,
                 Path);
}

} // namespace rafuzz
