#include "oracles/differential/Differential.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

bool needsRepeating(const Finding &F) {
  return F.Kind == FindingKind::Nondeterminism;
}

static std::string describeParting(ArrayRef<std::string> Ours,
                                   ArrayRef<std::string> Theirs) {
  if (Ours.empty() && Theirs.empty())
    return "";
  size_t At =
      std::mismatch(Ours.begin(), Ours.end(), Theirs.begin(), Theirs.end())
          .first -
      Ours.begin();
  if (At == Ours.size() && At == Theirs.size())
    return formatv("All {0} allocator events agree, so the outputs part in "
                   "something that the probes do not see.\n",
                   At);
  auto EventOf = [&](ArrayRef<std::string> Trace) -> StringRef {
    return At < Trace.size() ? StringRef(Trace[At]) : "(no more events)";
  };
  std::string Text = formatv("The runs part at allocator event {0}:\n"
                             "  subject:  {1}\n  baseline: {2}\n"
                             "The events before it, in both:\n",
                             At + 1, EventOf(Ours), EventOf(Theirs));
  for (const std::string &Event : Ours.take_front(At).take_back(12))
    Text += "  " + Event + "\n";
  return Text;
}

void judgeDifference(Outcome &Subject, const Outcome &Baseline,
                     Comparison Kind) {
  constexpr OracleKind Oracle = OracleKind::Differential;
  if (!Subject.Rejection.empty())
    return;
  if (!Subject.Completed && !Baseline.Completed) {
    Subject.Unsupported.push_back({Oracle, "neither run produces output"});
  } else if (Subject.Completed == Baseline.Completed &&
             Subject.OutputHash == Baseline.OutputHash) {
    ++Subject.Passed[Oracle];
  } else if (Kind == Comparison::RunsOfOneVariant && Subject.Completed &&
             Baseline.Completed && Subject.InputHash != Baseline.InputHash) {
    Subject.Unsupported.push_back(
        {Oracle, "two runs differ before the allocator"});
  } else {
    ++Subject.Failed[Oracle];
    std::string Evidence = describeParting(Subject.Trace, Baseline.Trace);
    Subject.Findings.push_back(
        Kind == Comparison::EquivalentVariants
            ? Finding::create(FindingKind::OutputDifference,
                              "the output differs from the baseline's",
                              Evidence)
            : Finding::create(FindingKind::Nondeterminism,
                              "two runs of one variant differ", Evidence));
  }
}

void judgeRejection(Outcome &Subject, const Outcome &Baseline) {
  // A variant is free to remove an option.
  if (Subject.Rejection.empty() || !Baseline.Completed ||
      Subject.HasInvalidFlags)
    return;
  ++Subject.Failed[OracleKind::Differential];
  Subject.Findings.push_back(Finding::create(
      FindingKind::RejectedByVariant, "only the baseline compiles the input",
      std::exchange(Subject.Rejection, "")));
}

} // namespace rafuzz
