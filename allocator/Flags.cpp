#include "allocator/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/Support/CommandLine.h"

namespace rafuzz {

static codegen::RegisterCodeGenFlags CodeGenFlags;
static cl::opt<std::string> TripleName("mtriple");
static cl::opt<char> OptLevel("O", cl::Prefix, cl::init('2'));
/// Replaces the alias of -help, which any unknown flag that starts with h
/// selects.
static cl::opt<bool> NoHelpAlias("h", cl::ReallyHidden);
static cl::list<std::string> RunPasses("run-pass", cl::CommaSeparated);

/// Options that LLVM reads anew for each function. Changing them needs neither
/// a new pipeline nor a pass over all options, which is what keeps cases cheap.
static const StringSet<> PerFunctionOptions = {
    "enable-local-reassign",
    "enable-split-loopiv-heuristic",
    "enable-subreg-liveness",
    "fixup-allow-gcptr-in-csr",
    "greedy-regclass-priority-trumps-globalness",
    "greedy-reverse-local-assignment",
    "grow-region-complexity-budget",
    "huge-size-for-split",
    "lcr-max-depth",
    "lcr-max-interf",
    "max-registers-for-gc-values",
    "pass-remarks-missed",
    "regalloc-csr-first-time-cost",
    "regalloc-eviction-max-interference-cutoff",
    "restrict-statepoint-remat",
    "rs4gc-remat-derived-at-uses",
    "split-spill-mode",
    "split-threshold-for-reg-with-hint",
    "spp-rematerialization-threshold",
    "stress-regalloc",
    "use-registers-for-deopt-values",
    "use-registers-for-gc-values-in-landing-pad",
};

/// This is set the same way, but a pipeline keeps the value that it first sees.
constexpr StringLiteral AdvisorOption = "regalloc-enable-priority-advisor";

static std::optional<std::string> ParsedFlags;
static std::string PipelineFlags;
static SmallVector<cl::Option *> AppliedPerFunction;

static Error createFlagsError(const Twine &Message) {
  return make_error<InvalidFlagsError>(Message, inconvertibleErrorCode());
}

static Error parsePipelineFlags(ArrayRef<const char *> Arguments) {
  // These print and exit.
  for (StringRef Name :
       {"help", "help-hidden", "help-list", "help-list-hidden", "version"})
    if (cl::Option *Option = cl::getRegisteredOptions().lookup(Name))
      Option->removeArgument();
  for (auto [Name, Option] : cl::getRegisteredOptions())
    if (Option->getNumOccurrences())
      Option->reset();
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), "",
                                   &errs()))
    return createFlagsError("invalid llc flags");
  if (!CodeGenOpt::parseLevel(OptLevel))
    return createFlagsError("invalid optimization level -O" + Twine(OptLevel));
  return Error::success();
}

Error applyFlags(ArrayRef<std::string> Flags) {
  SmallVector<const char *> Arguments = {"llc"};
  SmallVector<std::pair<StringRef, StringRef>> PerFunction;
  std::string Key;
  StringRef Advisor;
  for (const std::string &Flag : Flags) {
    auto [Name, Value] = StringRef(Flag).ltrim('-').split('=');
    if (!Value.empty() && Name == AdvisorOption) {
      PerFunction.emplace_back(Name, Advisor = Value);
    } else if (!Value.empty() && PerFunctionOptions.contains(Name)) {
      PerFunction.emplace_back(Name, Value);
    } else {
      Arguments.push_back(Flag.c_str());
      Key.append(Flag).push_back(0);
    }
  }

  for (cl::Option *Option : AppliedPerFunction)
    Option->reset();
  AppliedPerFunction.clear();
  PipelineFlags = Key + Advisor.str();
  if (Key != ParsedFlags) {
    ParsedFlags.reset();
    if (Error E = parsePipelineFlags(Arguments))
      return E;
    ParsedFlags = std::move(Key);
  }
  for (auto [Name, Value] : PerFunction) {
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    if (!Option)
      return createFlagsError("this allocator has no option -" + Name);
    AppliedPerFunction.push_back(Option);
    if (Option->addOccurrence(0, Name, Value))
      return createFlagsError("invalid value '" + Value + "' for llc option -" +
                              Name);
  }
  return Error::success();
}

StringRef pipelineFlags() { return PipelineFlags; }
StringRef tripleFlag() { return TripleName; }
CodeGenOptLevel optLevelFlag() { return *CodeGenOpt::parseLevel(OptLevel); }
ArrayRef<std::string> runPassFlag() { return RunPasses; }

} // namespace rafuzz
