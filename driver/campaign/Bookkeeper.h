#pragma once

#include "driver/Stopwatch.h"
#include "driver/campaign/Campaign.h"
#include "driver/campaign/StatusLine.h"
#include <mutex>
#include <set>

namespace rafuzz {

/// Adds a running campaign's trials to its tally, and keeps the record, the
/// examples and the corpus on disk.
class Bookkeeper {
public:
  Bookkeeper(const Campaign &Plan, Tally &Sum);

  /// The campaign's one lock. It also guards the plan's Source and callbacks.
  std::unique_lock<std::mutex> lock() { return std::unique_lock(Lock); }
  /// Of this run alone, without the builds of fixes.
  double elapsed() const;

  /// These take the lock themselves.
  void noteEdges(unsigned NumEdges);
  /// Saves at once, so that nothing depends on an orderly end.
  Error record(Judge &J, const Request &R, MutableArrayRef<Trial> Trials);
  /// Whether a recorded outcome has a new finding, or any case since the last
  /// call has brought one.
  bool hasNewFinding(const Outcome &O);
  /// A long run may be ended by a signal, and then reduces nothing at its end.
  void reduceNextFinding(Judge &J);

  /// These need the lock, or all other jobs to have ended.
  const Tally &tally() const { return Sum; }
  Error saveFinalExamples(Judge &J);
  Error close();

private:
  Error saveFirstExample(Judge &J, FindingGroup &G);
  void announceIfNew(const FindingGroup &G);
  Error checkpoint(bool IsLast = false);
  Error keep(FindingGroup &G, const FindingGroup::Folder &Saved);

  const Campaign &Plan;
  const Stopwatch Clock;
  const double WallBefore, CPUOffset, BuildSecondsBefore;

  std::mutex Lock;
  Tally &Sum;
  StatusLine Status;
  double NextCheckpoint = 0, ReductionSeconds = 0;
  /// The groups that a job has begun to save, to announce and to reduce.
  std::set<const FindingGroup *> Saved, Announced, Reduced;
  bool HasUnreportedFinding = false;
};

} // namespace rafuzz
