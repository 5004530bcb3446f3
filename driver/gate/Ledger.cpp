#include "driver/gate/Ledger.h"
#include "model/ChangedLines.h"
#include <cmath>
#include <set>

namespace rafuzz {

bool outputsDiffer(const Trial &T) {
  const Outcome &Ours = T.Subject, &Theirs = *T.Baseline;
  return Ours.Completed != Theirs.Completed ||
         (Ours.Completed && Ours.OutputHash != Theirs.OutputHash);
}

double Ledger::CostChange::mean() const {
  return std::expm1(SumOfLogs / Cases);
}

void Ledger::countLines(const Outcome &O) {
  LineRuns.resize(std::max(LineRuns.size(), O.Lines.size()));
  for (auto [Runs, State] : zip(LineRuns, O.Lines))
    if (LineState(State) != LineState::NoCode)
      Runs = Runs.value_or(0) + (LineState(State) == LineState::Run);
}

void Ledger::countCost(const Trial &T, StringRef Group) {
  if (!hasAllocation(T.Subject) || !hasAllocation(*T.Baseline))
    return;
  double Ours = totalOf(T.Subject.Cost);
  double Theirs = totalOf(T.Baseline->Cost);
  CostChange &Sum = Costs[Group.str()];
  ++Sum.Cases;
  ChangedWithCost += outputsDiffer(T);
  Sum.Better += Ours < Theirs;
  Sum.Worse += Ours > Theirs;
  // One copy on top of each, since a cost may be zero.
  Sum.SumOfLogs +=
      std::log((Ours + SpillCost::Once) / (Theirs + SpillCost::Once));
}

/// Without those of the oracles that compare the two sides.
static std::set<SignatureKey> getUnsupportedReasons(const Outcome &O) {
  std::set<SignatureKey> Reasons;
  for (const Unjudged &U : O.Unsupported)
    if (U.Oracle != OracleKind::Quality && U.Oracle != OracleKind::Differential)
      Reasons.emplace(U.Oracle, U.Reason);
  return Reasons;
}

void Ledger::countUnsupported(const Trial &T) {
  std::set<SignatureKey> Ours = getUnsupportedReasons(T.Subject),
                         Theirs = getUnsupportedReasons(*T.Baseline);
  // A side that crashes gives no reasons, so a fix would seem to add some.
  if (Ours == Theirs || T.Baseline->Failed[OracleKind::Crash] ||
      T.Subject.Failed[OracleKind::Crash])
    return;
  for (const SignatureKey &Reason : Ours)
    Unsupported[Reason].OnlySubject += !Theirs.contains(Reason);
  for (const SignatureKey &Reason : Theirs)
    Unsupported[Reason].OnlyBaseline += !Ours.contains(Reason);
}

void Ledger::add(const Trial &T, StringRef Group) {
  countLines(T.Subject);
  if (!T.Subject.Rejection.empty())
    return;
  Compared += T.Subject.Completed || T.Baseline->Completed;
  Changed += outputsDiffer(T);
  if (!Group.empty())
    countCost(T, Group);
  if (T.Source != Provenance::Mutated)
    countUnsupported(T);
}

} // namespace rafuzz
