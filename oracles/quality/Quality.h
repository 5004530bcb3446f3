#pragma once

#include "model/Outcome.h"

namespace rafuzz {

/// Greedy had work and finished it, so the outcome has a cost.
bool hasAllocation(const Outcome &O);

/// In units of SpillCost::Once for a copy.
uint64_t totalOf(const SpillCost &Cost);

/// The `quality` oracle. Whichever side costs much more gets the finding: every
/// change to a heuristic loses some cases, so only the balance blames a
/// variant.
void judgeQuality(Outcome &Subject, Outcome &Baseline);

/// The costs of the cases that both sides allocated.
struct QualityTally {
  uint64_t Compared = 0;
  /// Cases in which the subject costs less, or more, by any amount.
  uint64_t Better = 0, Worse = 0;
  uint64_t FewerReloads = 0, MoreReloads = 0;
  SpillCost Subject, Baseline;

  /// Takes outcomes that judgeQuality has seen.
  void add(const Outcome &Ours, const Outcome &Theirs);
  QualityTally &operator+=(const QualityTally &Other);

  /// Mean counts by loop depth, as a table.
  std::string describe() const;
  json::Value toJSON() const;
};

} // namespace rafuzz
