#pragma once

#include "oracles/Verdicts.h"
#include "oracles/remat/Fingerprint.h"

namespace rafuzz {

/// The `remat` oracle's view of one function while a rematerializer works on
/// it. A failed check ends the case: greedy must not be blamed for what it
/// would make of the damage.
class RematChecks {
public:
  RematChecks(MachineFunction &MF, LiveIntervals &LIS,
              MachineDominatorTree &Dominators, const Regions &Layout,
              Verdicts &Report)
      : MF(MF), LIS(LIS), Dominators(Dominators), Layout(Layout),
        Report(Report) {}

  /// A scheduler leaves intervals that are safe but not minimal. They are
  /// excused for as long as they do not change.
  void noteReordering();

  /// Every interval is connected, and equals a fresh one.
  void checkIntervals();
  void checkVerifies();

  /// These need one of the first two to have been called since the last change.
  /// The Reference is of a function that has had only the reordering.
  Fingerprint fingerprint() { return {MF, Layout, LIS, *Fresh}; }
  void checkValues(const Fingerprint &Reference);
  void checkRestored(const Fingerprint &Reference);

private:
  [[noreturn]] void fail(FindingKind Kind, const Twine &Signature,
                         const Twine &Evidence);
  void compare(ArrayRef<Fingerprint::Entry> Found,
               ArrayRef<Fingerprint::Entry> Expected, StringRef Signature);

  MachineFunction &MF;
  LiveIntervals &LIS;
  MachineDominatorTree &Dominators;
  const Regions &Layout;
  Verdicts &Report;

  std::optional<FreshLiveness> Fresh;
  VNInfo::Allocator Storage;
  DenseMap<Register, std::unique_ptr<LiveInterval>> Excused;
};

} // namespace rafuzz
