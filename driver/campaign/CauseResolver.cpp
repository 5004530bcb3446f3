#include "driver/campaign/CauseResolver.h"
#include "driver/campaign/FixBuilds.h"
#include "model/ChangedLines.h"

namespace rafuzz {

static void setCause(Finding &F, CauseStatus Status, const Twine &Cause) {
  F.Status = Status;
  F.Cause = Cause.str();
}

static bool hasPatch(const Variant &V, const Patch &Fix) {
  return any_of(V.Patches, [&](const Patch &P) {
    return std::ranges::equal(P.Diffs, Fix.Diffs, {}, &Patch::FileDiff::Hunks,
                              &Patch::FileDiff::Hunks);
  });
}

Error CauseResolver::tryFix(const Request &One, const Variant &Side,
                            const KnownBug &Bug, Finding &F) {
  Expected<const FixBuild &> Build = getFixBuild(Side, *Bug.Fix, Jobs);
  if (!Build)
    return Build.takeError();
  if (!Build->Built) {
    setCause(F, CauseStatus::Undecided,
             Bug.Fix->Name + " cannot be built on top of " + Side.Name);
    return Error::success();
  }
  const Subjects *Fixed = &*Build->Built;
  if (!FixJudges.contains(Fixed)) {
    Expected<Judge> Started = Judge::start(*Fixed);
    if (!Started)
      return Started.takeError();
    FixJudges.emplace(Fixed, std::move(*Started));
  }
  Expected<Outcome> O = FixJudges.at(Fixed).runOnSubject(One);
  if (!O)
    return O.takeError();

  bool FixRan = any_of(Build->LineIndexes, [&](size_t Index) {
    return Index < O->Lines.size() &&
           LineState(O->Lines[Index]) == LineState::Run;
  });
  if (!FixRan || O->findByIdentity(F))
    return Error::success();
  if (O->Passed[F.Oracle] || O->Failed[F.Oracle])
    setCause(F, CauseStatus::Known, Bug.Name);
  else
    setCause(F, CauseStatus::Undecided,
             "with " + Bug.Fix->Name + ", the oracle gives no verdict");
  return Error::success();
}

Error CauseResolver::resolveFinding(const Request &One, const Variant &Side,
                                    Finding &F, bool MayBuild) {
  std::optional<Case> Input;
  SmallVector<StringRef> TriedFixes;
  for (const KnownBug &Bug : Bugs) {
    if (!Bug.matchesFinding(F) || (Bug.needsFix(F) && hasPatch(Side, *Bug.Fix)))
      continue;
    if (Bug.needsCase()) {
      if (One.Generator.empty())
        Input = One.Input;
      else if (!Input)
        if (Error E = J.describe(One).moveInto(Input))
          return E;
      if (!Bug.matchesCase(*Input))
        continue;
    }

    if (!Bug.needsFix(F)) {
      setCause(F, CauseStatus::Known, Bug.Name);
    } else if (!MayBuild) {
      setCause(F, CauseStatus::Undecided,
               "the cause does not matter to this run");
    } else if (!is_contained(TriedFixes, Bug.Fix->Name)) {
      TriedFixes.push_back(Bug.Fix->Name);
      if (Error E = tryFix(One, Side, Bug, F))
        return E;
    }
    if (F.Status == CauseStatus::Known)
      break;
  }
  return Error::success();
}

Error CauseResolver::resolve(const Request &R, Trial &T) {
  if (T.Subject.Findings.empty() &&
      (!T.Baseline || T.Baseline->Findings.empty()))
    return Error::success();
  Request One = R.slice(T.Offset, 1);
  One.KeepChild = true;
  One.WantsFeatures = false;
  auto MayBuild = [&](const Finding &F, bool IsShared) {
    return !NeedsCause || NeedsCause(F, IsShared);
  };

  const Subjects &Of = J.subjects();
  if (T.Baseline)
    for (Finding &F : T.Baseline->Findings)
      if (Error E = resolveFinding(
              One, *Of.Baseline, F,
              MayBuild(F, findCounterpart(F, *T.Baseline, T.Subject))))
        return E;
  for (Finding &F : T.Subject.Findings) {
    // The baseline's builds are cached for every variant.
    if (const Finding *Shared =
            T.Baseline ? findCounterpart(F, T.Subject, *T.Baseline) : nullptr)
      setCause(F, Shared->Status, Shared->Cause);
    else if (Error E = resolveFinding(One, Of.Subject, F,
                                      MayBuild(F, /*IsShared=*/false)))
      return E;
  }
  return Error::success();
}

Error CauseResolver::resolve(const Case &Input, Outcome &O) {
  for (Finding &F : O.Findings)
    if (Error E = resolveFinding({.Input = Input}, J.subjects().Subject, F,
                                 /*MayBuild=*/true))
      return E;
  return Error::success();
}

} // namespace rafuzz
