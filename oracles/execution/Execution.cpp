#include "oracles/execution/Execution.h"
#include "model/Native.h"
#include "model/StatepointFlag.h"
#include "oracles/execution/Emulator.h"
#include "oracles/execution/PassSwitches.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

namespace rafuzz {

constexpr OracleKind Oracle = OracleKind::Execution;

/// CPU milliseconds under QEMU. Generated programs need a few.
constexpr unsigned GeneratedTimeLimit = 400, GivenTimeLimit = 5000;

const TargetSpec *runnableTarget(const Triple &Wanted) {
  for (const TargetSpec *Spec : allTargets())
    if (!Spec->Qemu.empty() && Wanted.isOSBinFormatELF() &&
        Triple(Spec->Triple).getArch() == Wanted.getArch())
      return Spec;
  return nullptr;
}

/// Whether the compiler may have used AVX-512. Waiting for a trap is not safe:
/// QEMU takes some of the mask instructions for others.
static bool mayUseAVX512(const Function &F) {
  const Triple &Arch = F.getParent()->getTargetTriple();
  if (!Arch.isX86() || F.isDeclaration())
    return false;
  auto Setting = [&](StringRef Name, const std::string &Flag) {
    return F.hasFnAttribute(Name)
               ? F.getFnAttribute(Name).getValueAsString().str()
               : Flag;
  };
  std::string CPU = Setting("target-cpu", codegen::getCPUStr());
  std::string Features = Setting("target-features", codegen::getFeaturesStr());
  static auto &Answers = *new StringMap<bool>;
  auto [Entry, IsNew] = Answers.try_emplace(CPU + ' ' + Features);
  if (std::string Unused; IsNew)
    Entry->second = std::unique_ptr<MCSubtargetInfo>(
                        TargetRegistry::lookupTarget(Arch, Unused)
                            ->createMCSubtargetInfo(Arch, CPU, Features))
                        ->checkFeatures("+avx512f");
  return Entry->second;
}

static Expected<RunResult> runMain(const CompiledCase &C, StringRef Object) {
  const TargetSpec *Spec = runnableTarget(C.M.getTargetTriple());
  const Function *Main = C.M.getFunction("main");
  if (!Spec)
    return makeError("there is no runner for the target");
  if (!Main || Main->isDeclaration() || !Main->getReturnType()->isIntegerTy() ||
      any_of(Main->args(), [](auto &A) { return !A.use_empty(); }))
    return makeError("there is no main that reads no argument and returns an "
                     "integer");
  if (!canRunAVX512() && any_of(C.M, mayUseAVX512))
    return makeError(runsNatively()
                         ? "the program needs AVX-512, which this host lacks"
                         : "the program needs AVX-512, which QEMU lacks; use "
                           "--native on a host that has it");
  Expected<Emulator &> Qemu = Emulator::get(*Spec);
  if (!Qemu)
    return Qemu.takeError();
  Expected<RunResult> Run = Qemu->run(
      Object, C.Input.hasTightLimits() ? GeneratedTimeLimit : GivenTimeLimit);
  if (Run)
    Run->Value =
        Run->asInteger(Main->getReturnType()->getIntegerBitWidth(), *Spec);
  return Run;
}

/// The same compilation with the fast allocator and no register stress.
/// Without rewritten statepoints, the collector moves nothing.
static std::vector<std::string> referenceFlags(const CompiledCase &C) {
  // Fast fails to reload a value that it puts in an exception register.
  bool Unwinds =
      !C.Input.isMIR() && any_of(C.M, std::mem_fn(&Function::hasPersonalityFn));
  std::vector<std::string> Result = {Unwinds ? "-regalloc=basic"
                                             : "-optimize-regalloc=0"};
  // This drops an extension and counts on the upper half of a 32-bit register,
  // which is lost unless the coalescer widens it before it is spilled.
  if (C.M.getTargetTriple().isPPC64())
    Result.emplace_back("-ppc-eliminate-signext=false");
  for (const std::string &Flag : C.Input.Flags) {
    auto [Name, Value] = StringRef(Flag).ltrim('-').split('=');
    if (Name == "start-before" && Value == "greedy")
      Result.emplace_back("-start-before=regallocfast");
    else if (Name != "stress-regalloc" && Name != "regalloc" &&
             Name != "optimize-regalloc" && Flag != StatepointFlag)
      Result.push_back(Flag);
  }
  return Result;
}

/// The llc name of the allocator that the flags choose instead of greedy.
static StringRef getOtherAllocator(ArrayRef<std::string> Flags) {
  if (is_contained(Flags, "-regalloc=basic"))
    return "regallocbasic";
  return is_contained(Flags, "-optimize-regalloc=0") ? "regallocfast" : "";
}

static Expected<RunResult> compileAndRun(const CompiledCase &C,
                                         Recompiler Recompile,
                                         ArrayRef<std::string> Flags,
                                         CompilePurpose Purpose) {
  std::optional<StringRef> Object = Recompile(Flags, Purpose);
  if (!Object)
    return makeError("the reference allocator fails");
  return runMain(C, *Object);
}

void computeReference(const CompiledCase &C, Recompiler Stock) {
  Expected<RunResult> Run =
      compileAndRun(C, Stock, referenceFlags(C), CompilePurpose::Reference);
  if (!Run)
    return C.Report.unsupported(Oracle, toString(Run.takeError()));
  if (Run->How != RunResult::Returned)
    return C.Report.unsupported(Oracle, "the reference does not return");
  C.Result.Reference = Run->Value;
  C.Result.HasReference = true;
}

static uint64_t getExpectedResult(const CompiledCase &C) {
  return C.Input.Expected.value_or(C.Result.Reference);
}

/// Nothing if the run is right.
static std::optional<Finding> compareRun(const CompiledCase &C, RunResult Run,
                                         ArrayRef<std::string> Flags) {
  if (Run.How == RunResult::Returned && Run.Value == getExpectedResult(C))
    return std::nullopt;
  static constexpr std::pair<FindingKind, StringLiteral> Rules[] = {
      {FindingKind::WrongResult, "the result is wrong"},
      {FindingKind::CalleeSavedChanged, "a callee-saved register is changed"},
      {FindingKind::NoReturn, "the program does not return"}};
  if (Run.How == RunResult::Returned)
    Run.Detail = formatv("returns {0:x}", Run.Value);
  Finding F = Finding::create(
      Rules[Run.How].first, Rules[Run.How].second,
      formatv("main {0}.\n{1} {2:x}.", Run.Detail,
              C.Input.Expected ? "The generator computed"
                               : "With stock's reference allocator it returns",
              getExpectedResult(C)),
      getOtherAllocator(Flags));
  if (!F.Pass.empty())
    F.Signature += ", with " + F.Pass;
  else if (C.Result.Failed[OracleKind::Checker])
    F.Signature += ", as the checker predicts";
  return F;
}

/// Looks for the one pass without which the result is right. A later pass may
/// also have been misled by what the allocator told it.
static void attributeToPass(const CompiledCase &C, Recompiler Subject,
                            Recompiler Stock, const RunResult &Wrong,
                            Finding &F) {
  auto GetResult = [&](Recompiler Recompile, std::vector<std::string> Flags,
                       ArrayRef<StringRef> Extra) -> std::optional<uint64_t> {
    Flags.insert(Flags.end(), Extra.begin(), Extra.end());
    std::optional<RunResult> Run = expectedToOptional(
        compileAndRun(C, Recompile, Flags, CompilePurpose::Attribution));
    if (Run && Run->How == RunResult::Returned)
      return Run->Value;
    return std::nullopt;
  };
  // The pass may just as well have spoilt the reference.
  auto IsRightWith = [&](ArrayRef<StringRef> Extra) {
    std::optional<uint64_t> Value = GetResult(Subject, C.Input.Flags, Extra);
    return Value && (Value == getExpectedResult(C) ||
                     (!C.Input.Expected && Stock &&
                      Value == GetResult(Stock, referenceFlags(C), Extra)));
  };

  SmallVector<StringRef, 16> Switches =
      withoutLatePasses(*runnableTarget(C.M.getTargetTriple()));
  if (is_contained(C.Input.Flags, Switches.front()) || !IsRightWith(Switches))
    Switches.clear();
  // An earlier pass changes the allocation, and so may hide a bug of greedy.
  if (C.Result.Passed[OracleKind::Checker] && !C.Input.startsAtGreedy())
    append_range(Switches, EarlyPassSwitches);
  for (StringRef Flag : Switches) {
    if (IsRightWith(Flag)) {
      F.Signature += (", but not with " + Flag).str();
      F.Pass = getDisabledPass(Flag);
      return;
    }
  }

  if (C.Input.Expected && !C.Input.isMIR() &&
      Wrong.How != RunResult::DamagedRegister &&
      GetResult(Subject, referenceFlags(C), {}) ==
          (Wrong.How == RunResult::Returned ? std::optional(Wrong.Value)
                                            : std::nullopt))
    F.Signature += ", also with the reference allocator";
}

/// Returns whether it has reported a finding.
static bool checkRuns(const CompiledCase &C, Recompiler Subject,
                      Recompiler Stock, const RunResult &Run) {
  if (std::optional<Finding> F = compareRun(C, Run, C.Input.Flags)) {
    // Recorded first, since compiling again may crash.
    C.Report.fail(*F);
    if (F->Pass.empty() && !C.Result.Failed[OracleKind::Checker]) {
      attributeToPass(C, Subject, Stock, Run, *F);
      C.Report.amend(*F);
    }
    return true;
  }
  if (!Stock && !C.Input.Expected) {
    std::vector<std::string> Flags = referenceFlags(C);
    Expected<RunResult> Second =
        compileAndRun(C, Subject, Flags, CompilePurpose::Check);
    if (!Second) {
      C.Report.unsupported(Oracle, toString(Second.takeError()));
      return false;
    }
    if (std::optional<Finding> F = compareRun(C, *Second, Flags)) {
      C.Report.fail(*F);
      return true;
    }
  }
  C.Report.pass(Oracle);
  return false;
}

void judgeExecution(const CompiledCase &C, Recompiler Subject,
                    Recompiler Stock) {
  if (C.Result.AllocationFailed)
    return C.Report.unsupported(Oracle, "the allocation failed");
  Expected<RunResult> Run = runMain(C, C.Object);
  if (!Run)
    return C.Report.unsupported(Oracle, toString(Run.takeError()));
  C.Result.Result = Run->Value;

  if (!C.Input.Expected && !C.Result.HasReference) {
    if (!Stock)
      return C.Report.unsupported(Oracle, "stock gives no reference");
    computeReference(C, Stock);
    if (!C.Result.HasReference)
      return;
  }
  C.Result.Executed = true;
  // A wild store may have hit the runner. The supervisor starts a clean one,
  // except for a reducer, which confirms its result anyway.
  if (!checkRuns(C, Subject, Stock, *Run) || C.Input.Impatient)
    return;
  stopEmulators();
  C.Report.abandon();
}

} // namespace rafuzz
