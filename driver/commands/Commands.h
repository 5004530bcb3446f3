#pragma once

#include "support/Errors.h"

namespace rafuzz {

enum class ExitStatus {
  NothingNew = 0,
  Found = 1,
  Trouble = 2,
  /// For `git bisect run`.
  Skip = 125,
  Abort = 128
};

struct Tally;

/// Of a campaign: Found for a new finding, and an error for one whose cause is
/// undecided, or if nothing was checked. --exit-zero excuses only findings.
Expected<ExitStatus> getCampaignStatus(const Tally &Sum);

Expected<ExitStatus> runMatrix();
Expected<ExitStatus> runFuzz();
Expected<ExitStatus> runCheck();
Expected<ExitStatus> runReplay();
Expected<ExitStatus> runReduce();
Expected<ExitStatus> runBisect();
Expected<ExitStatus> runGate();
Expected<ExitStatus> runMerge();
Expected<ExitStatus> runReport();
Expected<ExitStatus> runMinimize();
Expected<ExitStatus> runCoverage();
Expected<ExitStatus> runBuild();

} // namespace rafuzz
