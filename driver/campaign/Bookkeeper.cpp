#include "driver/campaign/Bookkeeper.h"
#include "driver/campaign/CPUTime.h"
#include "driver/campaign/CampaignFolder.h"
#include "driver/campaign/Examples.h"
#include "driver/campaign/FindingFolder.h"
#include "driver/campaign/FixBuilds.h"
#include "llvm/Support/FileSystem.h"

namespace rafuzz {

constexpr double CheckpointInterval = 2;
/// A run with less time left reduces its findings only at its end.
constexpr double LongRunSeconds = 300;

static double getCPUSecondsOfCases() {
  return cpuSeconds() - getFixBuildCPUSeconds();
}

Bookkeeper::Bookkeeper(const Campaign &Plan, Tally &Sum)
    : Plan(Plan), WallBefore(Sum.WallSeconds),
      CPUOffset(Sum.CPUSeconds - getCPUSecondsOfCases()),
      BuildSecondsBefore(getFixBuildWallSeconds()), Sum(Sum) {}

double Bookkeeper::elapsed() const {
  return Clock.seconds() - (getFixBuildWallSeconds() - BuildSecondsBefore);
}

void Bookkeeper::noteEdges(unsigned NumEdges) {
  auto Locked = lock();
  if (std::exchange(Sum.NumEdges, NumEdges) != NumEdges)
    Sum.Covered.clear();
}

Error Bookkeeper::record(Judge &J, const Request &R,
                         MutableArrayRef<Trial> Trials) {
  // Copies, to be used outside the lock.
  std::vector<FindingGroup> Fresh;
  SmallVector<unsigned> Novel;
  auto Locked = lock();
  Sum.WallSeconds = WallBefore + elapsed();
  for (auto [Offset, T] : enumerate(Trials)) {
    if (Plan.GetProvenance)
      T.Source = Plan.GetProvenance(R, T);
    for (const FindingGroup *G : Sum.add(R, Offset, T)) {
      announceIfNew(*G);
      if (!Plan.Out.empty() && G->Folders.empty() &&
          (Plan.Folder || !G->isKnown()) && Saved.insert(G).second)
        Fresh.push_back(*G);
    }
    if (Sum.cover(T.Subject.Features) && Plan.Folder &&
        T.Subject.Rejection.empty())
      Novel.push_back(Offset);
    if (Plan.OnTrial)
      Plan.OnTrial(R, T);
  }
  if (Plan.Folder && !R.Bytes)
    Plan.Folder->noteCases(R.First, R.Count);
  Status.show(Plan.Of.Subject.Name, Sum, Sum.WallSeconds);
  if (elapsed() >= NextCheckpoint)
    if (Error E = checkpoint())
      return E;
  Locked.unlock();

  for (FindingGroup &G : Fresh)
    if (Error E = saveFirstExample(J, G))
      return E;
  for (unsigned Offset : Novel) {
    Expected<CorpusFile> File =
        CorpusFile::of(J, R.slice(Offset, 1), Trials[Offset].Subject.BytesUsed);
    if (Error E = File ? File->saveIn(Plan.Folder->corpus()) : File.takeError())
      return E;
  }
  return Error::success();
}

bool Bookkeeper::hasNewFinding(const Outcome &O) {
  auto Locked = lock();
  return std::exchange(HasUnreportedFinding, false) ||
         any_of(O.Findings, [&](const Finding &F) {
           return Sum.Groups.at(FindingGroup::getKey(F)).isNew();
         });
}

void Bookkeeper::reduceNextFinding(Judge &J) {
  auto Locked = lock();
  if (!Plan.Reduce || Plan.Seconds - elapsed() < LongRunSeconds ||
      ReductionSeconds > elapsed() / 2)
    return;
  for (const auto &[Key, G] : Sum.Groups) {
    if (!G.isNew() || G.Path.empty() || !Reduced.insert(&G).second ||
        isReduced(G.Path))
      continue;
    FindingGroup Copy = G;
    Locked.unlock();
    Stopwatch Step;
    Plan.Reduce(J, &Copy, 0);
    Locked.lock();
    ReductionSeconds += Step.seconds();
    return;
  }
}

Error Bookkeeper::saveFirstExample(Judge &J, FindingGroup &G) {
  Expected<FindingGroup::Folder> Example = saveBestExample(J, G, Plan.Out);
  if (!Example)
    return Example.takeError();
  auto Locked = lock();
  FindingGroup &Original = Sum.Groups.at(FindingGroup::getKey(G));
  Original.Pass = G.Pass;
  Original.Target = G.Target;
  if (Error E = keep(Original, *Example))
    return E;
  announceIfNew(Original);
  return Error::success();
}

/// A finding that is already saved can become a regression by the sign test.
void Bookkeeper::announceIfNew(const FindingGroup &G) {
  if (!G.isNew() || G.Path.empty() || !Announced.insert(&G).second)
    return;
  HasUnreportedFinding = true;
  if (Plan.Folder || Plan.Guide.Kind == EngineKind::Parent)
    Status.announce("new finding in " + G.Path);
}

Error Bookkeeper::checkpoint(bool IsLast) {
  NextCheckpoint = elapsed() + CheckpointInterval;
  Sum.WallSeconds = WallBefore + elapsed();
  Sum.CPUSeconds = CPUOffset + getCPUSecondsOfCases() +
                   (IsLast || !Plan.Folder ? 0 : runningCPUSeconds());
  return Plan.Folder ? Plan.Folder->save(/*IsRunning=*/!IsLast)
                     : Error::success();
}

Error Bookkeeper::keep(FindingGroup &G, const FindingGroup::Folder &Example) {
  std::optional<std::string> Dropped =
      keepFolder(G, Example, Plan.Folder ? 3 : 1);
  if (Error E = checkpoint())
    return E;
  if (Dropped)
    (void)sys::fs::remove_directories(*Dropped);
  return Error::success();
}

Error Bookkeeper::saveFinalExamples(Judge &J) {
  if (Plan.Out.empty())
    return Error::success();
  std::vector<const FindingGroup *> ToReduce;
  for (auto &[Key, G] : Sum.Groups) {
    if (Plan.Folder && !G.Path.empty() && isReduced(G.Path))
      continue;
    if (!G.Examples.empty()) {
      Expected<FindingGroup::Folder> Example = saveBestExample(J, G, Plan.Out);
      if (Error E = Example ? keep(G, *Example) : Example.takeError())
        return E;
    }
    if (!G.Path.empty() && G.isNew())
      ToReduce.push_back(&G);
  }
  Status.erase();
  if (Plan.Reduce)
    Plan.Reduce(J, ToReduce, elapsed());
  return Error::success();
}

Error Bookkeeper::close() {
  Status.erase();
  return checkpoint(/*IsLast=*/true);
}

} // namespace rafuzz
