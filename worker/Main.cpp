// The worker's supervisor. It never runs the allocator itself: it stays warm,
// forks a child for each request, and forks another if that one dies.

#include "allocator/Pipeline.h"
#include "fuzzers/Generator.h"
#include "model/CrashFinding.h"
#include "oracles/execution/Emulator.h"
#include "worker/Features.h"
#include "worker/LineStates.h"
#include "worker/RunCase.h"
#include "worker/WarmUp.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ScopedPrinter.h"
#include <chrono>
#include <csignal>
#include <execinfo.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rafuzz;

static Catalogue listGenerators() {
  Catalogue List;
  for (const Generator *G : allGenerators()) {
    GeneratorInfo &Info = List.emplace_back(GeneratorInfo{
        G->Name.str(), G->Family.str(), G->BatchSize, {}, G->Executes});
    for (const TargetSpec *Spec : allTargets())
      if (isBuilt(Triple(Spec->Triple)) && G->Supports(*Spec))
        Info.Targets.push_back(Spec->Name.str());
  }
  return List;
}

static const Channel Driver(STDIN_FILENO);

/// Lets the driver tell a long request from a worker that is stuck.
static void showSignOfLife() {
  using Clock = std::chrono::steady_clock;
  static Clock::time_point Last;
  if (Clock::now() - Last < std::chrono::seconds(2))
    return;
  Last = Clock::now();
  Driver.sendFrame("");
}

[[noreturn]] static void runChild(Request R, Journal &Log) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Journal::Progress &Now = Log.progress();
  recordDeathIn(Now.End);
  while (true) {
    for (; Now.Offset != R.Count; ++Now.Offset) {
      Now.Stage = Phase::BeforeAllocator;
      Now.Purpose = CompilePurpose::Check;
      Now.IsLoaded = Now.Executing = false;
      showSignOfLife();
      beginFeatures();
      auto Start = std::chrono::steady_clock::now();
      runCase(R, Log);
      Log.measures().Seconds = std::chrono::duration<double>(
                                   std::chrono::steady_clock::now() - Start)
                                   .count();
      endFeatures();
      Log.noteFeatures(R.WantsFeatures);
    }
    if (!R.KeepChild)
      break;
    Log.sendResults(Driver, R.Count);
    std::optional<Request> Next = Log.beginRequest(Driver);
    if (!Next || !Next->KeepChild || Next->What == Mode::WarmUp)
      break;
    R = std::move(*Next);
  }
  Now.End.Why = Death::Finished;
  _exit(EXIT_SUCCESS);
}

static void recordDeath(const Request &R, Journal &Log, int WaitStatus) {
  const Journal::Progress &Now = Log.progress();
  if (Now.End.Why == Death::Abandoned)
    return;
  // The child may have left an emulator in the middle of an exchange.
  if (Now.Executing)
    stopEmulators();
  if (Now.Purpose == CompilePurpose::Attribution)
    return;
  Finding F = explainDeath(Now.End, WaitStatus);
  if (Now.Purpose == CompilePurpose::Reference ||
      (Now.Executing && F.Pass.empty()))
    return Log.unsupported(OracleKind::Execution,
                           "the reference or the link fails: " + F.Signature);

  bool Exits = Now.End.Why == Death::UsageError ||
               (Now.End.Why == Death::Unknown && WIFEXITED(WaitStatus));
  bool IsFatalError = Now.End.Why == Death::FatalError;
  if (!Now.IsLoaded)
    return Log.noteRejection(Exits || IsFatalError
                                 ? Now.End.Message
                                 : "LLVM fails as it reads the input: " +
                                       F.Signature);
  bool IsExpected = R.Generator.empty() && F.Oracle == OracleKind::Crash &&
                    (Exits ? R.Input.ExpectsError : R.Input.ExpectsCrash);
  bool IsUnsupported =
      Now.Stage != Phase::InAllocator &&
      (Exits || (IsFatalError && describesUnsupportedInput(Now.End.Message)));
  if (IsExpected || IsUnsupported || R.What == Mode::Describe)
    return Log.noteRefusal(Now.End.Message, IsExpected);

  if (Log.measures().AllocationFailed)
    F.markAfterFailure();
  F.Evidence = Log.takeOutput() + F.Evidence;
  Log.fail(std::move(F));
}

/// A child that is kept goes on to later requests, and may leave one
/// unfinished.
static void serve(Request R, Journal &Log) {
  Journal::Progress &Now = Log.progress();
  while (!Now.Answered) {
    warmUp(R);
    if (Now.Offset == R.Count || R.What == Mode::WarmUp)
      return Log.sendResults(Driver, R.Count);
    Log.takeOutput();
    Now.End = {};
    pid_t Child = fork();
    if (Child == 0)
      runChild(R, Log);
    int Status = 0;
    if (Child < 0 || sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
      reportFatalUsageError("cannot fork");
    // Someone has killed it, which is no finding. The driver asks again.
    if (WIFSIGNALED(Status) && !isFaultSignal(WTERMSIG(Status))) {
      stopEmulators();
      _exit(EXIT_FAILURE);
    }
    R = Log.currentRequest();
    if (Now.End.Why != Death::Finished && Now.Offset < R.Count) {
      recordDeath(R, Log, Status);
      Log.noteFeatures(R.WantsFeatures);
      ++Now.Offset;
    }
  }
}

int main() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit NoCoreFiles = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFiles);
  Journal Log;
  Log.captureOutput();
  shareFeatures();
  shareLineStates();
  initializeLLVM();
  // The first backtrace loads the unwinder, which no dying child should do.
  void *Frame;
  backtrace(&Frame, 1);

  Driver.sendFrame(to_string(json::Value(listGenerators())));
  Driver.sendFrame(utostr(numEdges()));
  while (std::optional<Request> R = Log.beginRequest(Driver))
    serve(std::move(*R), Log);
  stopEmulators();
  _exit(EXIT_SUCCESS);
}
