#pragma once

#include "driver/campaign/KnownBugs.h"
#include <map>

namespace rafuzz {

/// Decides which findings are known bugs, for one job. Where a symptom has many
/// causes, it runs the case again with each fix that may explain it.
class CauseResolver {
public:
  /// Whether a finding is worth a build. IsShared: the baseline has it too.
  using Filter = std::function<bool(const Finding &, bool IsShared)>;

  /// Without a filter, every finding is.
  CauseResolver(Judge &J, ArrayRef<KnownBug> Bugs, unsigned Jobs,
                Filter NeedsCause = {})
      : J(J), Bugs(J.subjects().LLC.empty() ? Bugs : ArrayRef<KnownBug>()),
        Jobs(Jobs), NeedsCause(std::move(NeedsCause)) {}

  /// Sets the Status and Cause of each finding on both sides. T is a trial of
  /// R.
  Error resolve(const Request &R, Trial &T);

  /// The same for one outcome of the subject on a case in text.
  Error resolve(const Case &Input, Outcome &O);

private:
  Error resolveFinding(const Request &One, const Variant &Side, Finding &F,
                       bool MayBuild);
  /// Makes F known if the fix's lines run and it goes away, or undecided.
  Error tryFix(const Request &One, const Variant &Side, const KnownBug &Bug,
               Finding &F);

  Judge &J;
  ArrayRef<KnownBug> Bugs;
  unsigned Jobs;
  Filter NeedsCause;
  std::map<const Subjects *, Judge> FixJudges;
};

} // namespace rafuzz
