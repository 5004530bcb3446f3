#include "driver/campaign/FixBuilds.h"
#include "driver/Interrupts.h"
#include "driver/Stopwatch.h"
#include "driver/campaign/CPUTime.h"
#include "driver/variants/Build.h"
#include <map>
#include <mutex>

namespace rafuzz {

static const Stopwatch Clock;
static std::mutex TimeMutex;
static double WallSeconds, CPUSeconds;
static std::optional<double> BuildStart;

double getFixBuildWallSeconds() {
  std::lock_guard Guard(TimeMutex);
  return WallSeconds + (BuildStart ? Clock.seconds() - *BuildStart : 0);
}

double getFixBuildCPUSeconds() {
  std::lock_guard Guard(TimeMutex);
  return CPUSeconds;
}

static Expected<BuiltProgram> buildAndRecordTime(const Variant &V,
                                                 unsigned Jobs) {
  double CPUBefore = cpuSeconds();
  std::unique_lock Guard(TimeMutex);
  BuildStart = Clock.seconds();
  Guard.unlock();
  Expected<BuiltProgram> Built = build(V, Program::Worker, Jobs);
  Guard.lock();
  WallSeconds += Clock.seconds() - *std::exchange(BuildStart, std::nullopt);
  CPUSeconds += cpuSeconds() - CPUBefore;
  return Built;
}

static bool isChangedBy(const Patch &Fix, const ChangedLine &Line) {
  return any_of(Fix.Diffs, [&](const Patch::FileDiff &Diff) {
    return Diff.Path == Line.Path && Diff.Hunks.contains(Line.Text);
  });
}

Expected<const FixBuild &> getFixBuild(const Variant &Base, const Patch &Fix,
                                       unsigned Jobs) {
  Variant Fixed = Base;
  Fixed.Name = Base.Patches.empty() ? Fix.Name : Base.Name + "," + Fix.Name;
  Fixed.Patches.push_back(Fix);
  // Every baseline can then share stock's builds.
  Fixed.RecompiledFiles.clear();

  static std::mutex Mutex;
  static std::map<std::string, FixBuild> Builds;
  std::lock_guard Guard(Mutex);
  std::string Key = Fixed.key();
  if (auto Found = Builds.find(Key); Found != Builds.end())
    return Found->second;

  std::optional<BuiltProgram> Built =
      expectedToOptional(buildAndRecordTime(Fixed, Jobs));
  if (!Built && wasInterrupted())
    return make_error<InterruptedError>();
  FixBuild &Result = Builds[Key];
  if (!Built)
    return Result;
  Result.Built =
      Subjects{.Subject = std::move(Fixed), .SubjectProgram = Built->Path};
  for (auto [Index, Line] : enumerate(Built->Source.ChangedLines))
    if (isChangedBy(Fix, Line))
      Result.LineIndexes.push_back(Index);
  return Result;
}

} // namespace rafuzz
