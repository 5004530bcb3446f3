#include "driver/campaign/Judge.h"
#include "driver/variants/Build.h"
#include "oracles/differential/Differential.h"
#include "oracles/quality/Quality.h"

namespace rafuzz {

Expected<Subjects> Subjects::build(Variant Subject,
                                   std::optional<Variant> Baseline,
                                   unsigned Jobs) {
  if (Baseline)
    Baseline->Instrumented = Subject.Instrumented;
  if (Baseline && Baseline->key() == Subject.key())
    Baseline.reset();
  Subjects S = {std::move(Subject), std::move(Baseline)};
  Expected<BuiltProgram> Built =
      rafuzz::build(S.Subject, Program::Worker, Jobs);
  if (!Built)
    return Built.takeError();
  S.SubjectProgram = Built->Path;
  if (S.Baseline)
    S.Baseline->RecompiledFiles = Built->Source.RecompiledFiles;
  if (S.Baseline)
    if (Error E = buildProgram(*S.Baseline, Program::Worker, Jobs)
                      .moveInto(S.BaselineProgram))
      return E;
  return S;
}

Expected<Subjects> Subjects::buildFor(StringRef LLC, unsigned Jobs) {
  Expected<Subjects> S = build({}, std::nullopt, Jobs);
  if (S)
    S->Subject.Name = S->LLC = LLC;
  return S;
}

const Finding *findCounterpart(const Finding &F, const Outcome &Side,
                               const Outcome &Other) {
  if (const Finding *Same = Other.find(F.Oracle, F.Signature))
    return Same;
  if (F.Oracle != OracleKind::Crash ||
      Side.Events.Values != Other.Events.Values)
    return nullptr;
  auto Same = find_if(Other.Findings, [&](const Finding &Theirs) {
    return Theirs.Kind == F.Kind && Theirs.Pass == F.Pass &&
           Theirs.SourceFile == F.SourceFile;
  });
  return Same == Other.Findings.end() ? nullptr : &*Same;
}

const Finding *findRecurrence(const Finding &Stored, const Outcome &O,
                              bool IsExternal) {
  if (const Finding *Same = O.findByIdentity(Stored); Same || !IsExternal)
    return Same;
  auto Symptom = find_if(O.Findings, [&](const Finding &F) {
    return (F.Oracle == OracleKind::Exhaustion) ==
               (Stored.Oracle == OracleKind::Exhaustion) &&
           (!F.isOutsideAllocation() || F.Pass == Stored.Pass ||
            Stored.Pass.empty());
  });
  return Symptom == O.Findings.end() ? nullptr : &*Symptom;
}

Error checkExecuted(const Finding &Sought, const Outcome &O) {
  if (Sought.Oracle == OracleKind::Execution && !O.Executed)
    for (const Unjudged &U : O.Unsupported)
      if (U.Oracle == OracleKind::Execution)
        return makeError("the finding cannot be tried: {0}", U.Reason);
  return Error::success();
}

static Expected<Outcome> only(Expected<std::vector<Outcome>> Outcomes) {
  if (!Outcomes)
    return Outcomes.takeError();
  return std::move(Outcomes->front());
}

Expected<Judge> Judge::start(const Subjects &Of) {
  Judge J;
  J.Of = &Of;
  if (Error E =
          Worker::start(Of.SubjectProgram, Of.Environment).moveInto(J.Subject))
    return E;
  if (Of.Baseline)
    if (Error E = Worker::start(Of.BaselineProgram).moveInto(J.Baseline))
      return E;
  if (!Of.LLC.empty()) {
    Expected<Outcome> Check =
        J.runOnSubject({.What = Mode::CheckLLC, .LLC = Of.LLC});
    if (!Check)
      return Check.takeError();
    if (!Check->Rejection.empty())
      return createStringError(Check->Rejection);
  }
  return J;
}

static bool isJudged(const Request &R) {
  return R.What == Mode::Judge || R.What == Mode::Explain;
}

Expected<std::vector<Outcome>> Judge::askStock(const Request &R) {
  if (Baseline && Of->Baseline->Patches.empty())
    return Baseline->run(R);
  if (!Stock) {
    Expected<std::string> Path =
        buildProgram(Variant(), Program::Worker, /*Jobs=*/2);
    if (Error E =
            Path ? Worker::start(*Path).moveInto(Stock) : Path.takeError())
      return E;
  }
  return Stock->run(R);
}

Error Judge::addReferences(Request &R, ArrayRef<Outcome> FromBaseline) {
  bool MayExecute = any_of(catalogue(), [&](const GeneratorInfo &G) {
    return G.Name == R.Generator && G.Executes;
  });
  if (!isJudged(R) || !R.LLC.empty() || !R.References.empty() ||
      !(MayExecute || (R.Input.Execute && !R.Input.Expected)))
    return Error::success();

  Request ForStock = R;
  ForStock.What = Mode::Reference;
  auto Add = [&](const Outcome &O) {
    R.References.push_back(O.HasReference ? std::optional(O.Reference)
                                          : std::nullopt);
  };
  if (FromBaseline.empty() || !Of->Baseline->Patches.empty()) {
    Expected<std::vector<Outcome>> Outcomes = askStock(ForStock);
    if (Outcomes)
      for_each(*Outcomes, Add);
    return Outcomes.takeError();
  }
  for (auto [Offset, O] : enumerate(FromBaseline)) {
    if (O.HasReference || !O.NeedsReference) {
      Add(O);
      continue;
    }
    // Stock has failed before it came to the reference.
    Expected<Outcome> Alone = only(askStock(ForStock.slice(Offset, 1)));
    if (!Alone)
      return Alone.takeError();
    Add(*Alone);
  }
  return Error::success();
}

Expected<std::vector<Outcome>> Judge::askSubject(Request R) {
  if (R.LLC.empty() && isJudged(R))
    R.LLC = Of->LLC;
  if (!Of->Subject.Patches.empty())
    if (Error E = addReferences(R))
      return E;
  return Subject->run(R);
}

Expected<std::vector<Outcome>> Judge::askBaseline(Request R) {
  if (!Of->Baseline->Patches.empty())
    if (Error E = addReferences(R))
      return E;
  return Baseline->run(R);
}

Expected<Outcome> Judge::runOnSubject(const Request &R) {
  return only(askSubject(R));
}

Expected<Outcome> Judge::runOnBaseline(const Request &R) {
  return only(askBaseline(R));
}

static bool hasTimedOut(const Outcome &O) {
  return any_of(O.Findings, [](const Finding &F) {
    return F.Kind == FindingKind::TimeLimit;
  });
}

Expected<std::vector<Outcome>>
Judge::askSubjectAfter(Request R, ArrayRef<Outcome> FromBaseline) {
  if (!Of->Subject.Patches.empty())
    if (Error E = addReferences(R, FromBaseline))
      return E;
  double Slowest =
      *max_element(map_range(FromBaseline, std::mem_fn(&Outcome::Seconds)));
  R.TimeLimit = std::max(0.2, 10 * Slowest);
  Expected<std::vector<Outcome>> Outcomes = askSubject(R);
  if (!Outcomes)
    return Outcomes;

  // A heuristic can make one case much slower. Only a long timeout shows a
  // loop.
  R.TimeLimit = std::max(10.0, 100 * Slowest);
  for (auto [Offset, O] : enumerate(*Outcomes)) {
    if (HasConfirmedTimeout || !hasTimedOut(O) ||
        hasTimedOut(FromBaseline[Offset]))
      continue;
    Request One = R.slice(Offset, 1);
    if (!R.References.empty())
      One.References = {R.References[Offset]};
    if (Error E = runOnSubject(One).moveInto(O))
      return E;
    HasConfirmedTimeout = hasTimedOut(O);
  }
  return Outcomes;
}

Expected<std::vector<Trial>> Judge::run(const Request &R) {
  std::vector<Outcome> Ours, Theirs;
  if (Baseline)
    if (Error E = askBaseline(R).moveInto(Theirs))
      return E;
  if (Error E = (Theirs.empty() ? askSubject(R) : askSubjectAfter(R, Theirs))
                    .moveInto(Ours))
    return E;

  Provenance Source = R.Generator.empty()                 ? Provenance::File
                      : R.Generator == Mutator || R.Bytes ? Provenance::Mutated
                                                          : Provenance::Seeded;
  std::vector<Trial> Trials;
  Trials.reserve(Ours.size());
  for (Outcome &O : Ours)
    Trials.push_back({.Subject = std::move(O),
                      .Source = Source,
                      .Offset = unsigned(Trials.size())});
  for (auto [T, O] : zip(Trials, Theirs)) {
    judgeRejection(T.Subject, O);
    if (Of->mustBeIdentical())
      judgeDifference(T.Subject, O, Comparison::EquivalentVariants);
    else
      judgeQuality(T.Subject, O);
    T.Baseline = std::move(O);
  }
  return Trials;
}

Error Judge::repeatTail(const Request &R, MutableArrayRef<Trial> Trials) {
  uint64_t Count = divideCeil(R.Count, 16);
  auto Again = askSubject(R.slice(R.Count - Count, Count));
  if (!Again)
    return Again.takeError();
  for (auto [T, O] : zip_equal(Trials.take_back(Count), *Again))
    judgeDifference(T.Subject, O, Comparison::RunsOfOneVariant);
  return Error::success();
}

Expected<Case> Judge::describe(const Request &R) {
  Request One = R.slice(0, 1);
  One.What = Mode::Describe;
  Expected<Outcome> O = runOnSubject(One);
  if (!O)
    return O.takeError();
  if (O->Input.Text.empty())
    return makeError("cannot print a case: {0}", O->Rejection);
  return std::move(O->Input);
}

/// The verifier and the checker usually judge several passes at once.
Error Judge::findPasses(const Case &Input, Outcome &Result) {
  auto NeedsPass = [](const Finding &F) {
    return F.Pass.empty() && (F.Oracle == OracleKind::Verifier ||
                              F.Oracle == OracleKind::Checker);
  };
  if (!Of->LLC.empty() || none_of(Result.Findings, NeedsPass))
    return Error::success();
  Expected<Outcome> ByPass =
      runOnSubject({.What = Mode::FindPass, .Input = Input});
  if (!ByPass)
    return ByPass.takeError();

  std::string Refuted;
  for (Finding &F : Result.Findings) {
    auto Located = find_if(ByPass->Findings,
                           [&](auto &G) { return G.Oracle == F.Oracle; });
    if (const Finding *Same = ByPass->findByIdentity(F); NeedsPass(F) && Same)
      F.Pass = Same->Pass;
    else if (NeedsPass(F) && Located != ByPass->Findings.end())
      F.Pass = Located->Pass;
    if (F.Oracle == OracleKind::Checker)
      Refuted = F.Pass;
    else if (F.Oracle == OracleKind::Execution && F.Pass.empty())
      F.Pass = Refuted;
  }
  return Error::success();
}

Expected<Outcome> Judge::examine(const Case &Input, bool Repeat) {
  auto Trials = run({.What = Mode::Explain, .Input = Input});
  if (!Trials)
    return Trials.takeError();
  Outcome &Result = Trials->front().Subject;
  if (Error E = findPasses(Input, Result))
    return E;
  if (!Repeat)
    return std::move(Result);

  auto Runs = askSubject({.What = Mode::Explain, .Count = 8, .Input = Input});
  if (!Runs)
    return Runs.takeError();
  for (const Outcome &Other : *Runs)
    if (!Result.Failed[OracleKind::Differential])
      judgeDifference(Result, Other, Comparison::RunsOfOneVariant);
  return std::move(Result);
}

} // namespace rafuzz
