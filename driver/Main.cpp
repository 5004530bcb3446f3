#include "driver/Table.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/variants/ProvideLLVM.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Signals.h"

using namespace rafuzz;

namespace {
struct Command {
  cl::SubCommand &Name;
  Expected<ExitStatus> (*Run)();
  StringRef Examples;
};
} // namespace

static const Command Commands[] = {
    {options::Matrix, runMatrix,
     "  rafuzz matrix\n"
     "  rafuzz matrix --all --time 5m\n"
     "  rafuzz matrix --variant no-extra-reg-info --cases 100000\n"},
    {options::Fuzz, runFuzz,
     "  rafuzz fuzz --time 10m\n"
     "  rafuzz fuzz --variant my-change.patch --target x86_64 --gen mir\n"
     "  rafuzz fuzz --engine libfuzzer --corpus my-tests\n"},
    {options::Check, runCheck,
     "  rafuzz check llvm/test/CodeGen/PowerPC\n"
     "  rafuzz check --execute program.ll -- -stress-regalloc=4\n"},
    {options::Replay, runReplay,
     "  rafuzz replay rafuzz-out/findings/*\n"
     "  rafuzz replay crashes --variant my-fix.patch\n"},
    {options::Reduce, runReduce,
     "  rafuzz reduce rafuzz-out/findings/crash-0473a5-42322e32 -o small.mir\n"
     "  rafuzz reduce big.ll -o small.mir -- -stress-regalloc=4\n"},
    {options::Bisect, runBisect,
     "  rafuzz bisect small.mir --llc llc-16,llc-19,llc-22\n"
     "  rafuzz bisect small.mir --patches series/\n"
     "  rafuzz bisect small.mir --git llvm-project GOOD..BAD\n"
     "  git bisect run rafuzz bisect small.mir --git . --step\n"},
    {options::Gate, runGate,
     "  rafuzz gate --patch my-change.patch\n"
     "  rafuzz gate --patch cleanup.patch --nfc --markdown report.md\n"
     "  rafuzz gate --patch my-change.patch --llvm-build llvm-project/build\n"},
    {options::Merge, runMerge,
     "  rafuzz merge /shared/campaign --out merged\n"},
    {options::Report, runReport, "  rafuzz report rafuzz-out\n"},
    {options::Minimize, runMinimize,
     "  rafuzz minimize rafuzz-out --text --out small-corpus\n"},
    {options::Coverage, runCoverage, "  rafuzz coverage rafuzz-out\n"},
    {options::Build, runBuild,
     "  rafuzz build --program llc --variant no-recolor-fix\n"},
};

static std::string helpFooter(StringRef Asked) {
  bool IsCommand =
      any_of(Commands, [&](auto &C) { return C.Name.getName() == Asked; });
  std::string Text = "\nEXAMPLES:\n";
  for (const Command &C : Commands)
    if (!IsCommand || C.Name.getName() == Asked)
      Text += C.Examples;
  return Text + "\nEXIT STATUS:\n  0 nothing new, 1 a finding or an unmet "
                "expectation, 2 the command could not do its job\n";
}

static ArrayRef<const char *> dropLLCFlags(ArrayRef<const char *> Arguments) {
  return Arguments.take_until([](StringRef Word) { return Word == "--"; });
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  ArrayRef<const char *> Ours = dropLLCFlags(Arguments);
  if (Ours.size() != Arguments.size())
    append_range(options::LLCFlags, Arguments.drop_front(Ours.size() + 1));

  std::string Footer = helpFooter(Ours.size() > 1 ? Ours[1] : "");
  cl::extrahelp Help(Footer);
  cl::HideUnrelatedOptions(options::Category);
  if (!cl::ParseCommandLineOptions(
          Ours.size(), Ours.data(),
          "fuzzing and differential testing of LLVM's greedy register "
          "allocator\n",
          &errs()))
    return ExitStatus::Trouble;
  if (!options::LLCFlags.empty() && !options::Check && !options::Reduce &&
      !options::Bisect)
    return makeError("only check, reduce and bisect take llc flags after --");
  for (const Command &C : Commands)
    if (C.Name) {
      if (Error E = provideLLVM(options::LLVMBuild, Arguments))
        return E;
      return C.Run();
    }
  cl::PrintHelpMessage();
  return ExitStatus::Trouble;
}

/// `git bisect run` takes status 2 for a bad commit. The option parser cannot
/// be asked for --step, because it may fail. scripts/rafuzz has the same rule.
static ExitStatus getErrorStatus(ArrayRef<const char *> Arguments) {
  Regex Step("^--?step(=(1|true|True|TRUE))?$");
  return any_of(dropLLCFlags(Arguments),
                [&](StringRef Word) { return Step.match(Word); })
             ? ExitStatus::Abort
             : ExitStatus::Trouble;
}

int main(int Argc, const char **Argv) {
  ArrayRef<const char *> Arguments(Argv, Argc);
  static const ExitStatus ErrorStatus = getErrorStatus(Arguments);
  // LLVM's handler exits with status 1, which means a finding. It also runs
  // when outs() or errs() is destroyed after a write error.
  install_fatal_error_handler([](void *, const char *Reason, bool) {
    fprintf(stderr, "rafuzz: error: %s\n", Reason);
    sys::RunInterruptHandlers();
    std::_Exit(int(ErrorStatus));
  });

  Expected<ExitStatus> Status = run(Arguments);
  outs().flush();
  if (Status)
    return int(*Status == ExitStatus::Trouble ? ErrorStatus : *Status);
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &E) {
    warn("error: " + E.message());
  });
  return int(ErrorStatus);
}
