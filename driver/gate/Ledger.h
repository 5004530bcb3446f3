#pragma once

#include "driver/campaign/Tally.h"

namespace rafuzz {

/// One side produces other output than the other does, or none.
bool outputsDiffer(const Trial &T);

/// What pairs of outcomes show about a patch, apart from their findings.
class Ledger {
public:
  /// The change in weighted spill cost over the cases that both sides allocate.
  struct CostChange {
    uint64_t Cases = 0, Better = 0, Worse = 0;
    double SumOfLogs = 0;

    /// The geometric mean of the cases' ratios, less one.
    double mean() const;
  };

  /// The cases in which one side alone leaves an oracle without a verdict.
  struct UnsupportedChange {
    uint64_t OnlySubject = 0, OnlyBaseline = 0;

    bool isSignificantRise() const {
      return computeSignTestScore(OnlySubject, OnlyBaseline) > SignificantScore;
    }
  };

  /// Costs go under Group unless it is empty.
  void add(const Trial &T, StringRef Group);

  /// For each changed line that has code, the cases in which it ran.
  std::vector<std::optional<uint64_t>> LineRuns;
  uint64_t Compared = 0, Changed = 0;
  std::map<std::string, CostChange> Costs;
  /// How many of the Changed are among the Costs.
  uint64_t ChangedWithCost = 0;
  /// By oracle and reason.
  std::map<SignatureKey, UnsupportedChange> Unsupported;

private:
  void countLines(const Outcome &O);
  void countCost(const Trial &T, StringRef Group);
  void countUnsupported(const Trial &T);
};

} // namespace rafuzz
