// A stretch is a row of the allocator's passes with no other pass among them:
// on most targets greedy, the rewriter and stack slot coloring. Each stretch is
// proved once, from its input to its output. What a target's own passes do
// between two stretches is not judged.

#include "oracles/checker/Checker.h"
#include "oracles/checker/Refutation.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace rafuzz {
namespace {

using namespace checker;

class CheckerOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &A) override {
    // Two runs of greedy in a row need a snapshot each.
    endStretch(A.MF);
    if (decided())
      return;
    Before.emplace(A.MF, Spills, hasBeenCoalesced() ? &A.LIS : nullptr);
    Kin.emplace(*Before, A);
  }

  void rematerialized(const Allocation &A, const MachineInstr &From,
                      const MachineInstr &Clone) override {
    if (Kin)
      Kin->rematerialized(A, From, Clone);
  }

  void endAllocation(const Allocation &A) override {
    if (Kin)
      Kin->endAllocation(A, Spills);
  }

  void beforePass(Checkpoint, MachineFunction &MF, Pass &P) override {
    if (Before || decided())
      return;
    auto *Intervals = P.getAnalysisIfAvailable<LiveIntervalsWrapperPass>();
    Before.emplace(MF, Spills,
                   Intervals && hasBeenCoalesced() ? &Intervals->getLIS()
                                                   : nullptr);
    Kin.emplace(*Before);
  }

  void endStretch(MachineFunction &MF) override {
    if (Before)
      judge(MF, "");
    Kin.reset();
    Before.reset();
  }

  void afterMachinePass(StringRef Name, MachineFunction &MF, Pass &) override {
    if (Before && !decided())
      judge(MF, Name);
  }

  void skippedFunction(StringRef Reason) override {
    Report.unsupported(OracleKind::Checker, Reason);
  }

private:
  bool checksLaterPasses() const override { return true; }

  /// Otherwise the intervals come from the code, and know no more than it does.
  bool hasBeenCoalesced() const { return !Input.startsAtGreedy(); }

  void finish(MachineFunction &, Pass &) override { Spills = SpillHistory(); }

  void judge(const MachineFunction &MF, StringRef PassName) {
    if (MF.getProperties().hasFailedRegAlloc())
      return unsupported("the allocation failed");
    Lowering L(MF, *Before, *Kin, Spills.Slots);
    std::optional<Counterexample> Example;
    if (L.Unsupported.empty() && !L.Fault)
      Example = findCounterexample(
          L.P, [&](auto &&...Arguments) { return L.recomputes(Arguments...); });
    if (!L.Unsupported.empty())
      return unsupported(L.Unsupported);
    if (!L.Fault && !Example)
      return;
    Finding F = L.Fault ? explain(L, *L.Fault) : explain(L, *Example);
    F.Pass = PassName;
    fail(F);
    // The target would lower this copy by way of an llvm_unreachable.
    if (Input.Execute && F.Kind == FindingKind::ArtificialCopy) {
      Report.unsupported(OracleKind::Execution, "the code cannot be emitted");
      Report.abandon();
    }
  }

  std::optional<Snapshot> Before;
  std::optional<Lineage> Kin;
  SpillHistory Spills;
};

} // namespace

std::unique_ptr<Oracle> createCheckerOracle(const OracleContext &Context) {
  return std::make_unique<CheckerOracle>(OracleKind::Checker, Context);
}

} // namespace rafuzz
