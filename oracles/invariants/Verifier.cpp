// The machine verifier must accept what each pass makes of valid input. It runs
// before greedy, after greedy and after the rewriter. Generated MIR skips the
// first run for speed: it starts at greedy, and a test verifies its generators.

#include "model/Outcome.h"
#include "oracles/invariants/Invariants.h"
#include "oracles/invariants/VerifierLog.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {
namespace {

class VerifierOracle : public Oracle {
public:
  using Oracle::Oracle;

  void beginAllocation(const Allocation &A) override {
    verifyInput(A.MF, [&] { return verifyWithIntervals(A.MF, A.LIS); });
  }

  void beforePass(Checkpoint, MachineFunction &MF, Pass &P) override {
    verifyInput(MF, [&] { return verify(MF, P); });
  }

  void afterPass(Checkpoint Point, MachineFunction &MF, Pass &P) override {
    if (Point == Checkpoint::Greedy)
      verifyOutput(MF, P, "after greedy", "greedy");
  }

  void afterMachinePass(StringRef Name, MachineFunction &MF, Pass &P) override {
    // Some early passes leave work for the next, so only a lasting error
    // counts.
    if (!verify(MF, P))
      FirstInvalid = "";
    else if (FirstInvalid.empty())
      FirstInvalid = Name;
  }

private:
  bool checksLaterPasses() const override { return true; }

  void finish(MachineFunction &MF, Pass &P) override {
    verifyOutput(MF, P, "after rewriting", FirstInvalid);
    Started = false;
  }

  static std::optional<VerifierLog> verify(MachineFunction &MF, Pass &P) {
    VerifierLog Log;
    raw_string_ostream OS(Log.Text);
    if (MF.verify(&P, nullptr, &OS, /*AbortOnError=*/false))
      return std::nullopt;
    return Log;
  }

  void verifyInput(MachineFunction &MF,
                   function_ref<std::optional<VerifierLog>()> Verify) {
    if (std::exchange(Started, true))
      return;
    if (MF.getProperties().hasFailsVerification())
      return unsupported("the function is marked as failing verification");
    if (Input.isMIR() && Input.Text.empty())
      return;
    std::optional<VerifierLog> Log = Verify();
    if (!Log)
      return;
    if (Input.startsAtGreedy())
      Report.reject(Log->errors());
    // What greedy does with invalid MIR is not its fault.
    fail(Log->createFinding("before greedy", FirstInvalid));
    Report.abandon();
  }

  void verifyOutput(MachineFunction &MF, Pass &P, StringRef When,
                    StringRef PassName) {
    std::optional<VerifierLog> Log = decided() ? std::nullopt : verify(MF, P);
    if (!Log)
      return;
    Finding F = Log->createFinding(When, PassName);
    if (MF.getProperties().hasFailedRegAlloc())
      F.markAfterFailure();
    fail(std::move(F));
  }

  bool Started = false;
  /// The pass since which the function has been invalid, if each is observed.
  StringRef FirstInvalid;
};

} // namespace

std::unique_ptr<Oracle> createVerifierOracle(const OracleContext &Context) {
  return std::make_unique<VerifierOracle>(OracleKind::Verifier, Context);
}

} // namespace rafuzz
