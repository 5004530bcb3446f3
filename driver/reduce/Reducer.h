#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

struct Reduced {
  Case Input;
  /// What the subject does with it, in full.
  Outcome Result;
  Finding What;
  uint64_t Attempts = 0;
  /// No limit or interrupt has cut it short.
  bool IsFinished = true;
};

struct ReductionLimits {
  uint64_t Attempts = UINT64_MAX;
  /// Wall time, after which no further candidate starts. Zero is no limit.
  double Seconds = 0;
};

/// Shrinks Input and its flags for as long as it keeps the finding What. At a
/// limit or an interrupt, it gives the best so far. The result has had the
/// finding in a fresh process.
Expected<Reduced> reduce(Judge &J, const Case &Input, const Finding &What,
                         ReductionLimits Limits = {});

} // namespace rafuzz
