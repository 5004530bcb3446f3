#include "driver/campaign/Tally.h"

namespace rafuzz {

constexpr size_t ExamplesKept = 6;

FindingGroup &Tally::groupOf(const Finding &F, bool Paired) {
  auto [Entry, IsNew] = Groups.try_emplace(FindingGroup::getKey(F));
  if (IsNew) {
    Entry->second = {F};
    Entry->second.Paired = Paired;
  }
  return Entry->second;
}

void Tally::addGroup(const FindingGroup &G) { groupOf(G, G.Paired).merge(G); }

static void keepExample(FindingGroup &G, FindingGroup::Example New) {
  auto Place = partition_point(
      G.Examples, [&](const auto &Kept) { return Kept.rank() < New.rank(); });
  G.Examples.insert(Place, std::move(New));
  if (G.Examples.size() > ExamplesKept)
    G.Examples.pop_back();
}

SmallVector<FindingGroup *, 0> Tally::add(const Request &Origin,
                                          unsigned Offset, const Trial &T) {
  const Outcome &O = T.Subject;
  ++Cases;
  if (!O.Rejection.empty()) {
    if (!Rejected++)
      RejectionExample = O.Rejection;
    return {};
  }
  Executed += O.Executed;
  Instructions += O.Size;
  Idle += O.Completed && !O.Events[Event::Selection] &&
          !O.Passed[OracleKind::Termination];
  Incomplete += !O.Completed && !O.FailedAsExpected;
  ExpectedFailures += O.FailedAsExpected;
  Events += O.Events;
  Passed += O.Passed;
  Failed += O.Failed;
  if (T.Baseline)
    Quality.add(O, *T.Baseline);
  for (const Unjudged &U : O.Unsupported)
    ++Unsupported[{U.Oracle, U.Reason}];

  // A case counts once, however many of its functions have the finding.
  auto IsFirst = [](const Outcome &In, const Finding &F) {
    return In.find(F.Oracle, F.Signature) == &F;
  };
  bool IsDependent = T.Source == Provenance::Mutated;
  bool BaselinePassesFile =
      T.Source == Provenance::File && T.Baseline && T.Baseline->Completed &&
      all_of(T.Baseline->Findings,
             [](const Finding &F) { return F.Oracle == OracleKind::Quality; });
  SmallVector<FindingGroup *, 0> Touched;
  for (const Finding &F : O.Findings) {
    if (!IsFirst(O, F))
      continue;
    FindingGroup &G = groupOf(F, T.Baseline.has_value());
    Touched.push_back(&G);
    if (!G.count())
      G.FirstSeen = WallSeconds;
    bool InBoth = T.Baseline && findCounterpart(F, O, *T.Baseline);
    ++(InBoth ? G.InBoth : G.OnlySubject);
    G.BredOnlySubject += IsDependent && !InBoth;
    G.RegressedFiles += BaselinePassesFile && F.Oracle != OracleKind::Quality;
    FindingGroup::Example Example = {InBoth,
                                     T.Baseline && T.Baseline->AllocationFailed,
                                     O.Size, Origin.slice(Offset, 1), F};
    Example.What.Target = O.Target.data();
    if (G.Examples.empty() && G.Folders.empty())
      static_cast<Finding &>(G) = Example.What;
    keepExample(G, std::move(Example));
    if (Origin.Generator.empty())
      G.Files.insert(upper_bound(G.Files, Origin.Input.Name),
                     Origin.Input.Name);
  }
  if (T.Baseline)
    for (const Finding &F : T.Baseline->Findings)
      if (IsFirst(*T.Baseline, F) && !findCounterpart(F, *T.Baseline, O)) {
        FindingGroup &G = groupOf(F, /*Paired=*/true);
        ++G.OnlyBaseline;
        G.BredOnlyBaseline += IsDependent;
      }
  return Touched;
}

void Tally::addCounts(const Tally &Other) {
  Cases += Other.Cases;
  Executed += Other.Executed;
  Instructions += Other.Instructions;
  Rejected += Other.Rejected;
  Idle += Other.Idle;
  Incomplete += Other.Incomplete;
  ExpectedFailures += Other.ExpectedFailures;
  if (RejectionExample.empty())
    RejectionExample = Other.RejectionExample;
  Events += Other.Events;
  Passed += Other.Passed;
  Failed += Other.Failed;
  Quality += Other.Quality;
  for (const auto &[Key, Count] : Other.Unsupported)
    Unsupported[Key] += Count;
  CPUSeconds += Other.CPUSeconds;
  WallSeconds += Other.WallSeconds;
}

void Tally::merge(const Tally &Other) {
  addCounts(Other);
  // The places of different builds have nothing to do with each other.
  if (!NumEdges || NumEdges == Other.NumEdges) {
    NumEdges = Other.NumEdges;
    Covered |= Other.Covered;
  }
  for (const auto &[Key, Theirs] : Other.Groups)
    addGroup(Theirs);
}

bool Tally::cover(ArrayRef<Feature> Features) {
  Covered.resize(Feature::NumStates + NumEdges);
  bool HasNew = false;
  for (Feature F : Features) {
    if (F.Place < Covered.size() && !Covered[F.Place]) {
      Covered.set(F.Place);
      HasNew = true;
    }
  }
  return HasNew;
}

uint64_t Tally::edgesCovered() const {
  return count_if(Covered.set_bits(),
                  [](unsigned Place) { return Place >= Feature::NumStates; });
}

uint64_t Tally::unsupported(OracleKind Oracle) const {
  uint64_t Sum = 0;
  for (const auto &[Key, Count] : Unsupported)
    Sum += Key.first == Oracle ? Count : 0;
  return Sum;
}

std::vector<const FindingGroup *> Tally::findings() const {
  std::vector<const FindingGroup *> List;
  for (CauseStatus Verdict : {CauseStatus::New, CauseStatus::Undecided,
                              CauseStatus::Known, CauseStatus::Obsolete})
    for (const auto &[Key, G] : Groups)
      if (G.count() && G.getVerdict() == Verdict)
        List.push_back(&G);
  return List;
}

bool Tally::hasFinding(CauseStatus Verdict) const {
  return any_of(findings(),
                [&](auto *G) { return G->getVerdict() == Verdict; });
}

Error Tally::requireCheckedCode() const {
  if (Passed[OracleKind::Checker] || Passed[OracleKind::Verifier] ||
      Passed[OracleKind::Execution] || ExpectedFailures || !findings().empty())
    return Error::success();
  std::string Reason = Cases ? "the input has no function" : "no case ran";
  auto Commonest = max_element(Unsupported, less_second());
  if (Commonest != Unsupported.end() && Commonest->second > Rejected)
    Reason = Commonest->first.second;
  else if (Rejected)
    Reason = "LLVM rejects the input: " +
             RejectionExample.substr(0, RejectionExample.find('\n'));
  return makeError("nothing was checked: {0}", Reason);
}

} // namespace rafuzz
