#pragma once

#include "driver/campaign/Tally.h"
#include <deque>
#include <map>
#include <random>

namespace rafuzz {

/// Chooses generated cases that reach a patch. Its goals are each changed line,
/// an output that differs, and each signature under suspicion. It picks a goal,
/// and then the generators and targets that have met it most, or, for a rare
/// goal, mutants of cases that have met it.
///
/// A mutant keeps the Request::First of the fresh case that it descends from.
class Steering {
public:
  /// Turns has a request for each generator and target.
  Steering(ArrayRef<Request> Turns, uint64_t Seed);

  Request next(ArrayRef<const FindingGroup *> Suspects);
  void learn(const Request &R, const Trial &T);

  /// Each generator and target has been asked for cases.
  bool hasSurveyed() const { return NumExplored >= Arms.size(); }

  /// The generator and target that reach the changed lines most.
  const Request &busiest() const;

private:
  struct Arm {
    Request Turn;
    /// Fresh cases so far.
    uint64_t Cases = 0;
  };
  struct Parent {
    Request Origin;
    uint64_t NumBytes;
  };
  struct Goal {
    /// Fresh cases that met it, by arm and in all.
    std::vector<uint64_t> Hits;
    uint64_t Total = 0;
    /// The latest cases that met it.
    std::deque<Parent> Parents;
  };

  size_t below(size_t Limit) { return Random() % Limit; }
  const Goal *pickGoal(ArrayRef<const FindingGroup *> Suspects);
  std::vector<double> yieldsFor(const Goal &G) const;
  Request fresh(size_t ArmIndex, uint64_t Fraction);
  Request mutant(const Parent &Of);

  std::vector<Arm> Arms;
  std::map<size_t, Goal> Lines;
  /// Met where only the subject has the finding.
  std::map<SignatureKey, Goal> Signatures;
  Goal Difference;

  std::mt19937_64 Random;
  uint64_t NextIndex = 0, NumExplored = 0, NumCases = 0;
  /// Mutants come in runs, which share one process.
  const Goal *Breeding = nullptr;
  unsigned MutantsLeft = 0;
};

} // namespace rafuzz
