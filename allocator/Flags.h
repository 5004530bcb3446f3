#pragma once

#include "support/Errors.h"
#include "llvm/Support/CodeGen.h"
#include <string>

namespace rafuzz {

/// LLVM has printed its reason on standard error, unless the message has one.
class InvalidFlagsError : public ErrorInfo<InvalidFlagsError, StringError> {
public:
  using ErrorInfo::ErrorInfo;
  static inline char ID;
};

/// Gives LLVM's global options the values that llc would have with these
/// flags.
Error applyFlags(ArrayRef<std::string> Flags);

/// The applied flags that shape the pass pipeline, as one string.
StringRef pipelineFlags();

/// The values of the flags that belong to llc itself.
StringRef tripleFlag();
CodeGenOptLevel optLevelFlag();
ArrayRef<std::string> runPassFlag();

} // namespace rafuzz
