#include "driver/reduce/ClosingReductions.h"
#include "driver/Interrupts.h"
#include "driver/Stopwatch.h"
#include "driver/Table.h"
#include "driver/campaign/CauseResolver.h"
#include "driver/reduce/Export.h"

namespace rafuzz {

constexpr uint64_t MaxAttempts = 3000;
constexpr double ShareOfRun = 0.5, MinSeconds = 30;

/// A smaller input can have the same symptom for another cause.
static Error requireSameCause(Judge &J, const Finding &Original, Reduced &R,
                              unsigned Jobs) {
  Expected<ArrayRef<KnownBug>> Bugs = getKnownBugs();
  if (!Bugs)
    return Bugs.takeError();
  Outcome Alone;
  Alone.Findings = {R.What};
  if (Error E = CauseResolver(J, *Bugs, Jobs).resolve(R.Input, Alone))
    return E;
  const Finding &Small = Alone.Findings.front();
  if (Small.Status == CauseStatus::Known &&
      Original.Status != CauseStatus::Known)
    return makeError("reduction turns it into crashes/{0}", Small.Cause);
  return Error::success();
}

static Expected<Reduced> shrink(Judge &J, StringRef Folder, double Seconds,
                                unsigned Jobs) {
  Expected<FindingFolder> F = FindingFolder::load(Folder);
  if (!F)
    return F.takeError();
  Expected<Reduced> R = reduce(J, F->Input, F->What, {MaxAttempts, Seconds});
  if (Error E = R ? requireSameCause(J, F->What, *R, Jobs) : R.takeError())
    return E;
  return R;
}

static Error saveWithin(StringRef Folder, Judge &J, const Reduced &R,
                        unsigned Jobs) {
  Expected<Export> Exported = Export::make(J, R, Jobs);
  if (!Exported)
    return Exported.takeError();
  Expected<Outcome> Traced = J.examine(Exported->Folder.Input);
  if (!Traced)
    return Traced.takeError();
  Exported->Folder.setTrace(Traced->Trace);
  return Exported->Folder
      .save(reducedFolderOf(Folder), J.subjects(),
            /*Exactly=*/true)
      .takeError();
}

void reduceFolders(Judge &J, ArrayRef<std::string> Folders, double RunSeconds,
                   unsigned Jobs) {
  double Left = std::max(RunSeconds * ShareOfRun, MinSeconds);
  for (auto [Index, Folder] : enumerate(Folders)) {
    if (wasInterrupted())
      return;
    double Share = Left / double(Folders.size() - Index);
    Stopwatch Clock;
    Expected<Reduced> R = shrink(J, Folder, Share, Jobs);
    Left -= std::min(Clock.seconds(), Share);
    if (Error E = R ? saveWithin(Folder, J, *R, Jobs) : R.takeError())
      warn(Folder + " is not reduced: " + toString(std::move(E)));
    else if (!R->IsFinished)
      warn(Folder + " is reduced only in part; rafuzz reduce can go further");
  }
}

} // namespace rafuzz
