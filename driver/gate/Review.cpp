#include "driver/gate/Review.h"
#include "driver/Stopwatch.h"
#include "driver/campaign/Campaign.h"
#include "driver/campaign/Examples.h"
#include "driver/gate/CaseMix.h"
#include "driver/reduce/ClosingReductions.h"
#include "driver/variants/Build.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace rafuzz {

/// One fault tends to have many signatures, and reducing takes seconds.
constexpr unsigned MaxReductions = 4;

namespace {

class Reviewer {
public:
  Reviewer(const GateOptions &Options, const Subjects &Of, FixedInputs Files,
           Review &Result)
      : Options(Options), Of(Of), Result(Result),
        Mix(std::make_shared<CaseMix>(
            std::move(Files),
            CaseSelection{Options.Generators, Options.Targets, Options.Seed},
            Options.Cases)) {}

  Error runCases();
  Error collectResults();

private:
  Provenance getProvenance(const Request &R, const Trial &T);
  void record(const Request &R, const Trial &T);
  bool isDone(const Tally &Sum);
  Error addExamples(Judge &J);

  const GateOptions &Options;
  const Subjects &Of;
  Ledger Pairs;
  Review &Result;
  std::shared_ptr<CaseMix> Mix;
  /// The seeded cases whose family of mutants has had its vote in the sign
  /// test.
  std::set<uint64_t> Voted;
};

} // namespace

Provenance Reviewer::getProvenance(const Request &R, const Trial &T) {
  // crashes/ and corpus/ hold generated cases that were chosen for their
  // result.
  if (R.Generator.empty())
    return Mix->Files.entryOf(R).Suite.empty() ? Provenance::Mutated
                                               : Provenance::File;
  auto HasOwnFinding = [](const Outcome &Side, const Outcome &Other) {
    return any_of(Side.Findings, [&](const Finding &F) {
      return !findCounterpart(F, Side, Other);
    });
  };
  if (!HasOwnFinding(T.Subject, *T.Baseline) &&
      !HasOwnFinding(*T.Baseline, T.Subject))
    return T.Source;
  return Voted.insert(R.First + T.Offset).second ? Provenance::Seeded
                                                 : Provenance::Mutated;
}

void Reviewer::record(const Request &R, const Trial &T) {
  if (!R.Generator.empty()) {
    // Mutants are all alike, and would distort the costs.
    Pairs.add(T, R.Bytes ? "" : R.Target);
    return Mix->Wheel->learn(R, T);
  }
  const FixedInputs::Entry &File = Mix->Files.entryOf(R);
  Pairs.add(T, File.Suite.empty() ? "" : File.Suite + " tests");
  if (!File.Known)
    return;
  const Finding &Known = File.Known->What;
  if (T.Baseline->findByIdentity(Known) && T.Subject.Completed &&
      T.Subject.Passed[Known.Oracle] && !T.Subject.Failed[Known.Oracle])
    Result.Fixed.emplace_back(sys::path::filename(File.Path));
}

bool Reviewer::isDone(const Tally &Sum) {
  Mix->Suspects = Sum.findings();
  erase_if(Mix->Suspects,
           [](auto *G) { return G->OnlySubject <= 2 * G->OnlyBaseline; });
  // One more standard deviation, since this is asked after every request.
  bool IsSurelyAtFault = any_of(Sum.findings(), [](const FindingGroup *G) {
    return G->hasDecisiveCase() ||
           G->getSignTestScore() >= SignificantScore + 1;
  });
  if (IsSurelyAtFault && Mix->Wheel && Mix->Wheel->hasSurveyed())
    return true;
  // More cases can tell whether a lean against the patch is chance.
  return Options.Seconds && Sum.WallSeconds >= Options.Seconds &&
         none_of(Mix->Suspects, [](const FindingGroup *G) {
           return !G->isRegression() &&
                  G->OnlySubject >= 3 + 3 * G->OnlyBaseline;
         });
}

Error Reviewer::runCases() {
  // Stock's own findings are not saved, and their cause does not matter.
  Campaign Plan = {Of, Options.Jobs, /*Out=*/"", Options.SecondsInDoubt};
  Plan.NeedsCause = [](const Finding &, bool IsShared) { return !IsShared; };
  Plan.Source = Mix;
  Plan.GetProvenance = std::bind_front(&Reviewer::getProvenance, this);
  Plan.OnTrial = std::bind_front(&Reviewer::record, this);
  Plan.IsDone = std::bind_front(&Reviewer::isDone, this);
  return Plan.run().moveInto(Result.Work);
}

static Error loadTexts(Review::Example &Shown) {
  const std::string &Folder = Shown.Group.Path;
  Shown.IsReduced = isReduced(Folder);
  std::string Best = Shown.IsReduced ? reducedFolderOf(Folder) : Folder;
  Expected<FindingFolder> Loaded = FindingFolder::load(Best);
  if (!Loaded)
    return Loaded.takeError();
  Shown.Text = Loaded->Input.Text;
  Shown.Replays = Loaded->Reproduced;
  return readFile(Best + "/evidence.txt").moveInto(Shown.Evidence);
}

Error Reviewer::addExamples(Judge &J) {
  for (const FindingGroup *Group : Result.Work.findings()) {
    FindingGroup G = *Group;
    if (!G.isRegression() && !G.isInDoubt()) {
      if (G.OnlySubject)
        Result.Moved.push_back(G);
      continue;
    }
    Expected<FindingGroup::Folder> Saved = saveBestExample(J, G, Options.Out);
    if (!Saved)
      return Saved.takeError();
    G.Path = Saved->Path;
    if (G.isInDoubt())
      Result.Doubts.push_back(G);
    else if (Error E = loadTexts(Result.Introduced.emplace_back(G)))
      return E;
  }

  // Of those that replay, first a differing output, which --nfc has to show.
  // Then the most frequent.
  auto GetRank = [](const Review::Example &E) {
    const FindingGroup &G = E.Group;
    return std::tuple(E.Replays, G.Oracle == OracleKind::Differential,
                      !isHeuristicMiss(G.Kind),
                      G.Oracle != OracleKind::Execution, G.OnlySubject,
                      G.Signature);
  };
  std::ranges::sort(Result.Introduced, std::greater(), GetRank);
  std::vector<std::string> ToReduce;
  for (auto [Index, E] : enumerate(Result.Introduced)) {
    // Running candidates is slow, so it is done only if nothing else is shown.
    size_t Limit = E.Group.Oracle == OracleKind::Execution ? 1 : MaxReductions;
    if (Index < Limit && E.Replays && canReduce(E.Group.Oracle))
      ToReduce.push_back(E.Group.Path);
  }
  reduceFolders(J, ToReduce, Result.Work.WallSeconds, Options.Jobs);
  for (Review::Example &Shown : Result.Introduced)
    if (Error E = loadTexts(Shown))
      return E;
  return Error::success();
}

Error Reviewer::collectResults() {
  for (auto [L, Runs] : zip(Result.Lines, Pairs.LineRuns))
    L.Runs = Runs;
  Result.Compared = Pairs.Compared;
  Result.Changed = Pairs.Changed;
  Result.ChangedWithCost = Pairs.ChangedWithCost;
  Result.Costs = Pairs.Costs;
  Result.FilesRun = Mix->Files.numTaken();
  Result.Mutants = Mix->Mutants;
  if (Error E = Mix->Files.size().moveInto(Result.Files))
    return E;
  sort(Result.Fixed);
  for (const auto &[Reason, Change] : Pairs.Unsupported)
    if (Change.OnlySubject > Change.OnlyBaseline)
      Result.UnsupportedRises[Reason] = Change;

  Expected<Judge> J = Judge::start(Of);
  if (!J)
    return J.takeError();
  if (Error E = addExamples(*J))
    return E;
  if (!Mix->Wheel || wasInterrupted())
    return Error::success();
  return CompileTime::measure(*J, Mix->Wheel->busiest()).moveInto(Result.Time);
}

static std::pair<Verdict, StringRef> decide(const Review &R, bool ChangesCode) {
  if (R.ClaimsNoChange && R.Changed)
    return {Verdict::Fail, "The patch changes the output."};
  if (!R.Introduced.empty())
    return {Verdict::Fail, "The patch introduces findings."};
  if (wasInterrupted())
    return {Verdict::Inconclusive, "The run was interrupted."};
  if (!R.Compared || errorToBool(R.Work.requireCheckedCode()))
    return {Verdict::Inconclusive, "No case was checked."};
  if (!R.Doubts.empty())
    return {Verdict::Inconclusive, "The patch may be the cause of a finding."};
  if (any_of(make_second_range(R.UnsupportedRises),
             std::mem_fn(&Ledger::UnsupportedChange::isSignificantRise)))
    return {Verdict::Inconclusive,
            "With the patch, significantly more cases get no verdict."};
  if (!R.FilesWithoutAssertions.empty())
    return {Verdict::Inconclusive,
            "A changed file cannot be compiled with assertions."};
  if (!ChangesCode)
    return {Verdict::Pass, "The patch changes no code."};
  // A constant has no code, and shows that it is used only by its effect.
  if (!R.numLinesRun() && !R.Changed)
    return {Verdict::Inconclusive, "No changed line ran."};
  return {Verdict::Pass, "The patch introduces no finding."};
}

Expected<Review> reviewPatch(const GateOptions &Options) {
  Stopwatch Clock;
  Expected<Variant> V =
      Variant::ofPatch(Options.PatchFile, Options.ClaimsNoChange);
  if (!V)
    return V.takeError();
  if (std::error_code EC = sys::fs::create_directories(Options.Out))
    return createFileError(Options.Out, EC);
  Expected<FixedInputs> Files = FixedInputs::load();
  if (!Files)
    return Files.takeError();
  Expected<BuiltProgram> Patched = build(*V, Program::Worker, Options.Jobs);
  if (!Patched)
    return Patched.takeError();
  Subjects Of = {*V,
                 Variant{.RecompiledFiles = Patched->Source.RecompiledFiles},
                 Patched->Path};
  if (Error E = buildProgram(*Of.Baseline, Program::Worker, Options.Jobs)
                    .moveInto(Of.BaselineProgram))
    return E;

  Review Result = {.Patch = V->Name,
                   .ClaimsNoChange = Options.ClaimsNoChange,
                   .LeftOut = V->Patches.front().LeftOut};
  for (const ChangedLine &L : Patched->Source.ChangedLines)
    Result.Lines.push_back({L});
  Result.FilesWithoutAssertions = Patched->Source.FilesWithoutAssertions;
  Result.SecondsToFirstCase = Clock.seconds();
  Reviewer Run(Options, Of, std::move(*Files), Result);
  if (Error E = Run.runCases())
    return E;
  if (Error E = ignoreInterrupt(Run.collectResults()))
    return E;
  std::tie(Result.Is, Result.Reason) =
      decide(Result, Patched->Source.ChangesCode);
  return Result;
}

} // namespace rafuzz
