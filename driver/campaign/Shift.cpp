#include "driver/campaign/Shift.h"
#include "driver/campaign/CauseResolver.h"

namespace rafuzz {

/// A job's processes are replaced after this many seconds, so that nothing
/// builds up in them. A new engine also takes in what other shards have found.
constexpr double ShiftLength = 300;

/// An engine's seconds for each second of seeded cases. Only those can tell
/// whether a variant has a known finding more often than its baseline.
constexpr double EngineShare = 4;

static Expected<std::unique_ptr<Engine>> startEngine(Judge &J, Dealer &Cases,
                                                     StringRef Out) {
  // A kept child would build its pipelines anew after each crash.
  for (const Request &Source : Cases.codec().sources()) {
    if (Source.Generator == Mutator)
      continue;
    Request R = Source.slice(0, 1);
    R.What = Mode::WarmUp;
    if (Error E = J.run(R).takeError())
      return E;
  }
  return Engine::start(Cases.planForNewEngine(), Cases.codec(), Out);
}

static Error runTurn(Judge &J, CauseResolver &Causes, Dealer &Cases,
                     Bookkeeper &Books) {
  Expected<std::optional<Dealer::Turn>> Turn = Cases.nextTurn();
  if (!Turn || !*Turn)
    return Turn.takeError();
  const Request &R = (*Turn)->Cases;
  Expected<std::vector<Trial>> Trials = J.run(R);
  if (!Trials)
    return Trials.takeError();
  if ((*Turn)->IsSample)
    if (Error E = J.repeatTail(R, *Trials))
      return E;
  for (Trial &T : *Trials)
    if (Error E = Causes.resolve(R, T))
      return E;
  return Books.record(J, R, *Trials);
}

static Error runProposal(Judge &J, CauseResolver &Causes, Engine &Guide,
                         Dealer &Cases, Bookkeeper &Books) {
  Expected<std::optional<Request>> R = Guide.next();
  if (!R || !*R || !Cases.admitProposal())
    return R.takeError();
  Expected<std::vector<Trial>> Trials = J.run(**R);
  if (!Trials)
    return Trials.takeError();
  Trial &T = Trials->front();
  if (Error E = Causes.resolve(**R, T))
    return E;
  if (Error E = Books.record(J, **R, T))
    return E;
  Guide.answer(T.Subject, Books.hasNewFinding(T.Subject));
  return Error::success();
}

Error workShift(Judge &J, const Campaign &Plan, Dealer &Cases,
                Bookkeeper &Books) {
  Books.noteEdges(J.numEdges());
  if (Error E = Cases.prepare(J.catalogue()))
    return E;
  Expected<ArrayRef<KnownBug>> Bugs = getKnownBugs();
  if (!Bugs)
    return Bugs.takeError();
  CauseResolver Causes(J, *Bugs, Plan.Jobs, Plan.NeedsCause);
  std::unique_ptr<Engine> Guide;
  if (Plan.Guide.Kind != EngineKind::Seeded && !Cases.isOver())
    if (Error E = startEngine(J, Cases, Plan.Out).moveInto(Guide))
      return E;

  bool ServesParent = Plan.Guide.Kind == EngineKind::Parent;
  double EngineCredit = 0;
  for (Stopwatch Shift;
       (Shift.seconds() < ShiftLength || ServesParent) && !Cases.isOver();) {
    Books.reduceNextFinding(J);
    double Start = Books.elapsed();
    bool IsGuided = Guide && EngineCredit > 0;
    if (Error E = IsGuided ? runProposal(J, Causes, *Guide, Cases, Books)
                           : runTurn(J, Causes, Cases, Books))
      return E;
    EngineCredit += (Books.elapsed() - Start) * (IsGuided ? -1 : EngineShare);
    if (Guide && Guide->hasEnded()) {
      if (ServesParent)
        Cases.end();
      break;
    }
  }
  return Error::success();
}

} // namespace rafuzz
