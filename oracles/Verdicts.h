#pragma once

#include "model/Finding.h"
#include "llvm/ADT/Twine.h"

namespace rafuzz {

/// Where the verdicts on one case go. Each is kept even if the case crashes
/// afterwards.
class Verdicts {
public:
  virtual ~Verdicts() = default;

  virtual void pass(OracleKind Oracle) = 0;
  virtual void fail(Finding F) = 0;
  /// Replaces the last finding with a more precise one.
  virtual void amend(Finding F) = 0;
  /// Reason is counted, so it names a kind of input and not an instance.
  virtual void unsupported(OracleKind Oracle, const Twine &Reason) = 0;
  /// Ends the case at once, keeping the verdicts so far.
  [[noreturn]] virtual void abandon() = 0;
  /// Ends the case: the input is at fault. Earlier findings stand.
  [[noreturn]] virtual void reject(const Twine &Message) = 0;
};

} // namespace rafuzz
