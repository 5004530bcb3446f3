#pragma once

#include "support/LLVM.h"
#include "llvm/Support/Error.h"

namespace rafuzz {

/// From now on, Ctrl-C and SIGTERM only set a flag. A second one ends the
/// process at once.
void catchInterrupts();
bool wasInterrupted();

/// Whether an interrupt cancels a request that has run for RequestSeconds.
/// Short requests still complete for a while, so that a command can save its
/// results.
bool isGracePeriodOver(double RequestSeconds);

/// A request was cancelled, and its cases have no result.
class InterruptedError : public ErrorInfo<InterruptedError> {
public:
  static inline char ID;

  void log(raw_ostream &OS) const override { OS << "interrupted"; }
  std::error_code convertToErrorCode() const override {
    return std::make_error_code(std::errc::interrupted);
  }
};

/// Consumes an InterruptedError, and returns any other.
inline Error ignoreInterrupt(Error E) {
  return handleErrors(std::move(E), [](const InterruptedError &) {});
}

} // namespace rafuzz
