#include "worker/RunCase.h"
#include "allocator/Flags.h"
#include "allocator/ObservedPassManager.h"
#include "fuzzers/damage/Saboteur.h"
#include "oracles/checker/Checker.h"
#include "oracles/execution/Execution.h"
#include "oracles/invariants/Exhaustion.h"
#include "oracles/quality/CostMeter.h"
#include "worker/CaseSource.h"
#include "worker/DebugNeutrality.h"
#include "worker/Diagnostics.h"
#include "worker/Features.h"
#include "worker/Recorders.h"
#include "worker/RematTrips.h"
#include "worker/UnoptimizedIR.h"
#include "worker/external/ExternalLLC.h"
#include "worker/external/Outside.h"
#include "worker/reductions/ApplyReduction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

namespace rafuzz {

/// CPU seconds. The termination oracle ends nearly every loop long before.
constexpr double GeneratedTimeLimit = 10, GivenTimeLimit = 120;

static StringRef compileUnderOracles(Unit &U, const Case &Input,
                                     const Request &R, Journal &Log) {
  std::vector<std::unique_ptr<Observer>> Owned;
  Owned.push_back(createMeasurer(Log.measures()));
  Owned.push_back(createStateCounter());
  Owned.push_back(createCostMeter(Log.measures().Cost));
  if (R.What == Mode::Explain)
    Owned.push_back(createTracer(Log));
  if (R.What == Mode::Damage) {
    Owned.push_back(createSaboteur(
        ByteSource(~R.Seed, R.First + Log.progress().Offset),
        [&](StringRef Name) { Log.note(NoteKind::Trace, Name); }));
    Owned.push_back(createCheckerOracle({Input, Log}));
  } else if (R.What == Mode::Meter) {
    Owned.push_back(createCheckerMeter(Input, Log));
  } else {
    for (std::unique_ptr<Oracle> &O : createOracles({Input, Log}))
      Owned.push_back(std::move(O));
  }
  auto Observers = to_vector<16>(make_pointer_range(make_pointee_range(Owned)));
  SaveAndRestore Watching(Listening, {Observers, &Log.progress().Stage});
  return U.compile();
}

/// MIR names some debug metadata by its address, which differs between runs.
static uint64_t hashOf(StringRef Output) {
  uint64_t Hash = 0;
  do {
    auto [Stable, Rest] = Output.split("<0x");
    Hash = rotl(Hash, 1) ^ xxh3_64bits(Stable);
    Output = Rest.drop_while(isHexDigit);
  } while (!Output.empty());
  return Hash;
}

static void describe(const Request &R, Unit &U, Case &Input, Journal &Log) {
  if (R.Edit) {
    Chunk Which(R.Edit->Begin, R.Edit->End, Input.Execute);
    applyReduction(allReductions()[R.Edit->Index], Which, U, Input,
                   R.Edit->RepairsLiveness);
    Log.measures().Size = Which.places();
  }
  Log.note(NoteKind::Input, to_string(toJSON(Input)), U.print());
}

namespace {

/// One case's way through the worker.
class CaseRun {
public:
  CaseRun(const Request &R, Journal &Log)
      : R(R), Log(Log), Source(R, Log.progress().Offset), Input(Source.input()),
        Context(!Input.Text.empty() || !Input.isMIR() ? Private.emplace()
                                                      : sharedContext()) {}

  void run();

private:
  void restartTimer() const;
  std::unique_ptr<Unit> load(ArrayRef<std::string> Flags);
  std::optional<StringRef> recompile(ArrayRef<std::string> Flags,
                                     CompilePurpose Purpose);
  void judge(Unit &U);
  void execute(Unit &U, StringRef Object);

  const Request &R;
  Journal &Log;
  CaseSource Source;
  Case &Input;
  std::optional<LLVMContext> Private;
  LLVMContext &Context;
};

} // namespace

void CaseRun::restartTimer() const {
  double Default = Input.hasTightLimits() ? GeneratedTimeLimit : GivenTimeLimit;
  limitCPUTime(R.TimeLimit ? std::min(R.TimeLimit, Default) : Default);
}

std::unique_ptr<Unit> CaseRun::load(ArrayRef<std::string> Flags) {
  Log.progress().IsLoaded = false;
  auto U = Source.load(Flags, fileTypeFor(R, Input), Context);
  if (U.errorIsA<InvalidFlagsError>()) {
    Log.measures().HasInvalidFlags = true;
    // LLVM's first line has the cause. The rest is advice on llc's own --help.
    std::string Printed = Log.takeOutput() + toString(U.takeError());
    Log.reject(StringRef(Printed).split('\n').first.split("  Try:").first);
  }
  if (!U)
    Log.reject(toString(U.takeError()));
  Log.progress().IsLoaded = true;
  Log.setTarget((*U)->machineModule().getTarget().getTargetTriple().str());
  Log.measures().BytesUsed = Source.bytesUsed();
  Log.measures().NeedsReference = Input.Execute && !Input.Expected;
  return std::move(*U);
}

std::optional<StringRef> CaseRun::recompile(ArrayRef<std::string> Flags,
                                            CompilePurpose Purpose) {
  Log.progress().Purpose = Purpose;
  if (Purpose == CompilePurpose::Check)
    Log.note(NoteKind::Flags, join(Flags, StringRef("\0", 1)));
  restartTimer();
  takeFirstError(Context);
  StringRef Output = load(Flags)->compile();
  if (!takeFirstError(Context).empty())
    return std::nullopt;
  return Output;
}

void CaseRun::execute(Unit &U, StringRef Object) {
  Measures &Result = Log.measures();
  // A refuted damage cannot be a missed one. Running it is slow, since it may
  // crash or hang, and only shows that the damage does harm.
  if (R.What == Mode::Damage && Result.Failed[OracleKind::Checker] &&
      (R.First + Log.progress().Offset) % 64)
    return;
  bool IsPatched = !R.References.empty();
  if (IsPatched) {
    std::optional<uint64_t> Reference = R.References[Log.progress().Offset];
    Result.HasReference = Reference.has_value();
    Result.Reference = Reference.value_or(0);
  }
  SaveAndRestore Running(Log.progress().Executing, true);
  auto Recompile = std::bind_front(&CaseRun::recompile, this);
  judgeExecution({Input, U.module(), Object, Result, Log}, Recompile,
                 IsPatched ? Recompiler() : Recompile);
}

void CaseRun::judge(Unit &U) {
  StringRef Output = compileUnderOracles(U, Input, R, Log);
  Measures &Result = Log.measures();
  Result.OutputHash = rotl(Result.OutputHash, 1) ^ hashOf(Output);
  Result.Completed = true;
  Log.pass(OracleKind::Crash);
  if (R.What == Mode::Explain)
    Log.note(NoteKind::Output, Output);
  if (R.What == Mode::Meter || R.What == Mode::FindPass)
    return;

  SaveAndRestore Restore(Log.progress().Purpose);
  if (Result.AllocationFailed && Input.MustAllocate)
    reportFailedAllocation(Input, takeFirstError(Context),
                           std::bind_front(&CaseRun::recompile, this), Log);
  if (Input.Execute)
    execute(U, Output);
}

void CaseRun::run() {
  restartTimer();
  routeDiagnostics(Context, Input, Log);
  if (R.What == Mode::FindPass)
    Input.Flags.emplace_back(ObserveEachPassFlag);
  auto Recompile = std::bind_front(&CaseRun::recompile, this);

  if (Input.RematSeed && R.LLC.empty() && R.What != Mode::Describe &&
      R.What != Mode::Reference)
    return runRematTrips(Input,
                         {std::bind_front(&CaseRun::load, this),
                          std::bind_front(&CaseRun::judge, this)},
                         Context, Log);
  // Another llc may well read what this LLVM cannot.
  if (!R.LLC.empty() && !Input.Execute && !Input.Text.empty())
    return judgeFromOutside(R, Input, nullptr, Recompile, Log);

  std::unique_ptr<Unit> U = load(Input.Flags);
  if (R.What == Mode::Describe)
    return describe(R, *U, Input, Log);
  if (R.What == Mode::Bare) {
    U->compile();
    return;
  }
  if (!Source.dropped().empty())
    return Log.unsupported(OracleKind::Execution, Source.dropped());
  if (R.What == Mode::Reference) {
    SaveAndRestore Running(Log.progress().Executing, true);
    if (Log.measures().NeedsReference)
      computeReference({Input, U->module(), "", Log.measures(), Log},
                       Recompile);
    return;
  }
  if (!R.LLC.empty()) {
    if (Input.Text.empty())
      Input.Text = U->print();
    return judgeFromOutside(R, Input, &U->module(), Recompile, Log);
  }
  if (R.Generator.empty() && !Input.isMIR() &&
      isUnoptimizedClangOutput(U->module()))
    Log.note(NoteKind::Warning, UnoptimizedIRWarning);

  judge(*U);
  if (Input.DebugNeutral &&
      (R.What == Mode::Judge || R.What == Mode::Explain)) {
    U.reset();
    judgeDebugNeutrality(*load(Input.Flags), Log);
  }
}

void runCase(const Request &R, Journal &Log) {
  if (R.What != Mode::CheckLLC)
    return CaseRun(R, Log).run();
  if (Error E = ExternalLLC::get(R.LLC).takeError())
    Log.reject(toString(std::move(E)));
}

} // namespace rafuzz
