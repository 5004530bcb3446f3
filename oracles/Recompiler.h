#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <string>

namespace rafuzz {

/// Why an oracle compiles a case again. It decides what a crash then means.
enum class CompilePurpose {
  /// To check the result. A crash is a finding.
  Check,
  /// For the expected result of execution. A crash leaves it unsupported.
  Reference,
  /// To learn more about a finding that is already recorded. A crash ends the
  /// case, and the finding stays as it is.
  Attribution,
};

/// Compiles the case with other flags. The result is valid until the next call,
/// and absent if LLVM reports an error.
using Recompiler = function_ref<std::optional<StringRef>(
    ArrayRef<std::string> Flags, CompilePurpose)>;

} // namespace rafuzz
