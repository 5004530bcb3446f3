#pragma once

#include "allocator/Observers.h"
#include "model/Case.h"
#include "oracles/Verdicts.h"
#include <memory>

namespace rafuzz {

struct OracleContext {
  const Case &Input;
  Verdicts &Report;
};

/// An observer that gives one verdict on each function: the first fail() or
/// unsupported(), or else a pass. It lives for one case.
class Oracle : public Observer {
public:
  Oracle(OracleKind Kind, const OracleContext &Context)
      : Input(Context.Input), Report(Context.Report), Kind(Kind) {}

  void endFunction(MachineFunction &MF, Pass &P) final {
    finish(MF, P);
    if (!std::exchange(Decided, false) &&
        (*Listening.Progress == Phase::InAllocator || checksLaterPasses()))
      Report.pass(Kind);
  }

protected:
  /// The last chance to judge a function, and the place to forget it.
  virtual void finish(MachineFunction &, Pass &) {}

  /// Whether it has something to check where greedy has no work.
  virtual bool checksLaterPasses() const { return false; }

  bool decided() const { return Decided; }
  /// Gives no verdict on this function, because another part of the worker
  /// does.
  void abstain() { Decided = true; }

  void fail(Finding F) {
    if (!std::exchange(Decided, true))
      Report.fail(std::move(F));
  }

  /// For a rule that greedy breaks.
  void fail(FindingKind Rule, const Twine &Signature, const Twine &Evidence) {
    fail(Finding::create(Rule, Signature, Evidence, "greedy"));
  }

  void unsupported(const Twine &Reason) {
    if (!std::exchange(Decided, true))
      Report.unsupported(Kind, Reason);
  }

  const Case &Input;
  Verdicts &Report;

private:
  OracleKind Kind;
  bool Decided = false;
};

/// Every oracle that watches an allocation.
std::vector<std::unique_ptr<Oracle>> createOracles(const OracleContext &);

} // namespace rafuzz
