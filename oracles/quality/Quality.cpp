#include "oracles/quality/Quality.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

namespace rafuzz {

constexpr OracleKind Quality = OracleKind::Quality;

/// In the order of Overhead, and in the ratio of LLVM's RegAllocScore.
constexpr uint64_t Weights[] = {5, 20, 1, 1};

bool hasAllocation(const Outcome &O) {
  return O.Completed && !O.AllocationFailed && O.Events[Event::Selection];
}

uint64_t totalOf(const SpillCost &Cost) {
  uint64_t Total = 0;
  for (const auto &Counts : Cost.Counts)
    for (auto [Count, Weight] : zip_equal(Counts, Weights))
      Total += Count * Weight;
  return Total;
}

static uint64_t reloadsOf(const SpillCost &Cost) {
  uint64_t Total = 0;
  for (const auto &Counts : Cost.Counts)
    Total += Counts[size_t(Overhead::Reload)];
  return Total;
}

/// By a quarter, and by one reload in each call on top of that.
static bool isMuchWorse(const SpillCost &A, const SpillCost &B) {
  return totalOf(A) > totalOf(B) + totalOf(B) / 4 +
                          SpillCost::Once * Weights[size_t(Overhead::Reload)];
}

static double meanOf(uint64_t Count, uint64_t Cases) {
  return double(Count) / SpillCost::Once / Cases;
}

static std::string tabulate(const SpillCost &Subject, const SpillCost &Baseline,
                            uint64_t Cases) {
  std::string Text = "loop depth";
  for (StringRef Name : OverheadNames)
    Text += formatv("  {0,20}", Name);
  for (unsigned Depth : seq(SpillCost::NumDepths)) {
    Text += formatv("\n{0}{1,-9}", Depth,
                    Depth + 1 == SpillCost::NumDepths ? " or more" : "");
    for (auto [Ours, Theirs] :
         zip_equal(Subject.Counts[Depth], Baseline.Counts[Depth]))
      Text +=
          formatv("  {0,20}", formatv("{0:f1} -> {1:f1}", meanOf(Theirs, Cases),
                                      meanOf(Ours, Cases)));
  }
  return Text + "\n";
}

void judgeQuality(Outcome &Subject, Outcome &Baseline) {
  if (!Subject.Rejection.empty())
    return;
  for (const Outcome *O : {&Subject, &Baseline})
    if (!hasAllocation(*O))
      return Subject.Unsupported.push_back(
          {Quality, "one side has no allocation"});

  for (auto [One, Other] :
       {std::pair(&Subject, &Baseline), std::pair(&Baseline, &Subject)}) {
    bool Fails = isMuchWorse(One->Cost, Other->Cost);
    ++(Fails ? One->Failed : One->Passed)[Quality];
    if (Fails)
      One->Findings.push_back(
          Finding::create(FindingKind::SpillCost,
                          "the spill cost is much higher than the baseline's",
                          "Runs in one call, baseline -> variant:\n" +
                              tabulate(One->Cost, Other->Cost, 1)));
  }
}

void QualityTally::add(const Outcome &Ours, const Outcome &Theirs) {
  if (Ours.Passed[Quality] || Ours.Failed[Quality])
    *this += {1,
              totalOf(Ours.Cost) < totalOf(Theirs.Cost),
              totalOf(Ours.Cost) > totalOf(Theirs.Cost),
              reloadsOf(Ours.Cost) < reloadsOf(Theirs.Cost),
              reloadsOf(Ours.Cost) > reloadsOf(Theirs.Cost),
              Ours.Cost,
              Theirs.Cost};
}

QualityTally &QualityTally::operator+=(const QualityTally &Other) {
  Compared += Other.Compared;
  Better += Other.Better;
  Worse += Other.Worse;
  FewerReloads += Other.FewerReloads;
  MoreReloads += Other.MoreReloads;
  Subject += Other.Subject;
  Baseline += Other.Baseline;
  return *this;
}

std::string QualityTally::describe() const {
  auto Share = [&](uint64_t Cases) { return double(Cases) / Compared; };
  return formatv("Spill cost of {0:n} cases: {1:p1} better, {2:p1} worse; "
                 "{3:p1} with fewer reloads, {4:p1} with more.\n"
                 "Mean runs in one call, baseline -> variant:\n{5}",
                 Compared, Share(Better), Share(Worse), Share(FewerReloads),
                 Share(MoreReloads), tabulate(Subject, Baseline, Compared));
}

json::Value QualityTally::toJSON() const {
  auto ByDepth = [&](const SpillCost &Cost) {
    json::Array Depths;
    for (const auto &Counts : Cost.Counts) {
      json::Object Means;
      for (auto [Name, Count] : zip_equal(OverheadNames, Counts))
        Means[Name] = meanOf(Count, std::max<uint64_t>(Compared, 1));
      Depths.push_back(std::move(Means));
    }
    return Depths;
  };
  return json::Object{{"compared", Compared},
                      {"better", Better},
                      {"worse", Worse},
                      {"fewer_reloads", FewerReloads},
                      {"more_reloads", MoreReloads},
                      {"variant", ByDepth(Subject)},
                      {"baseline", ByDepth(Baseline)}};
}

} // namespace rafuzz
