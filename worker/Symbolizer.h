#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace rafuzz {

/// One function on a stack, inlined or not.
struct StackFrame {
  /// Without parameters. Only prebuilt code has qualified names.
  std::string Function;
  /// Known for the files that a variant compiles.
  std::string File;
  unsigned Line = 0;
  /// A header defines it, so any object may hold it or have inlined it.
  bool IsFromHeader = false;
};

/// The functions of this program at Address, innermost first.
ArrayRef<StackFrame> symbolizeAddress(uint64_t Address);

} // namespace rafuzz
