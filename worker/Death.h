#pragma once

#include "model/Outcome.h"

namespace rafuzz {

/// Why a process ended in the middle of a case. The dying process fills it in,
/// in shared memory, and leaves the slow part to its parent.
struct Death {
  enum Cause {
    /// It left no word, so its exit status has to tell.
    Unknown,
    /// It chose to end, and has recorded all there is to say.
    Abandoned,
    /// It ended between cases.
    Finished,
    Assertion,
    Unreachable,
    FatalError,
    /// A fatal error for which LLVM blames its input or flags.
    UsageError,
    Signal,
    Timeout,
    OutOfMemory,
    Sanitizer,
  };

  Cause Why = Unknown;
  char Message[1024] = "";
  char File[256] = "";
  char Pass[96] = "";
  unsigned Line = 0;
  int NumFrames = 0;
  void *Frames[28] = {};
};

/// From now on, any violent end of this process fills in Record and exits. So
/// does asking for more memory than any case should need.
void recordDeathIn(Death &Record);

/// The next Seconds of CPU time end in a Timeout. Zero cancels.
void limitCPUTime(double Seconds);

/// Turns a child's death into a `crash` or `termination` finding.
Finding explainDeath(const Death &Record, int WaitStatus);

} // namespace rafuzz
