#include "model/CrashFinding.h"
#include "worker/Death.h"
#include "worker/Symbolizer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <sys/wait.h>

namespace rafuzz {

/// LLVM's frames, from the innermost outwards.
static std::vector<StackFrame> getStack(const Death &Record) {
  std::vector<StackFrame> Stack;
  bool FollowsHandler = false;
  for (void *Return : ArrayRef(Record.Frames, Record.NumFrames)) {
    // A return address may be the first byte of the next function. The frame
    // that a signal interrupted has the exact address instead.
    bool IsExact = FollowsHandler && Stack.empty();
    for (StackFrame Frame :
         symbolizeAddress(reinterpret_cast<uintptr_t>(Return) - !IsExact)) {
      StringRef Name = Frame.Function;
      FollowsHandler |= Name.starts_with("rafuzz::onSignal");
      if (Name.starts_with("__") || Name.starts_with("rafuzz::die") ||
          Name.starts_with("rafuzz::on") ||
          Name.contains("report_fatal_error") || Name.contains("reportFatal"))
        continue;
      Name.consume_front("(anonymous namespace)::");
      Name.consume_front("llvm::");
      Frame.Function = Name.str();
      Stack.push_back(std::move(Frame));
    }
  }
  return Stack;
}

/// " in NAME", for the innermost function of a .cpp file. Line tables show it
/// whether or not it was inlined, and prebuilt code is fixed by LLVM's version.
static std::string describeLocation(ArrayRef<StackFrame> Stack) {
  const auto *Frame = find_if(Stack, [](auto &F) { return !F.IsFromHeader; });
  if (Frame == Stack.end())
    return "";
  size_t Scope = Frame->Function.rfind("::");
  return " in " +
         Frame->Function.substr(Scope == std::string::npos ? 0 : Scope + 2);
}

Finding explainDeath(const Death &Record, int WaitStatus) {
  std::vector<StackFrame> Stack = getStack(Record);
  std::string Evidence = Record.Message;
  if (Record.Line)
    Evidence += formatv("\nat {0}:{1}", Record.File, Record.Line);
  Evidence += "\n\nStack, innermost first:\n";
  for (const StackFrame &Frame : Stack)
    Evidence += formatv(
        "  {0}{1}\n", Frame.Function,
        Frame.Line ? formatv(" at {0}:{1}", Frame.File, Frame.Line).str() : "");

  auto Crash = [&](FindingKind Kind, const Twine &Detail) {
    return createCrashFinding(Kind, Detail.str(), Record.File, Record.Pass,
                              Evidence);
  };
  switch (Record.Why) {
  case Death::Assertion:
    return Crash(FindingKind::Assertion, getAssertionText(Record.Message));
  case Death::Unreachable:
    return Crash(FindingKind::Unreachable, Record.Message);
  case Death::FatalError:
  case Death::UsageError:
    return Crash(FindingKind::FatalError,
                 normalizeErrorMessage(Record.Message));
  case Death::Signal:
    return Crash(FindingKind::Signal,
                 "SIG" + Twine(Record.Message) + describeLocation(Stack));
  case Death::Sanitizer:
    return Crash(FindingKind::Sanitizer,
                 Record.Message + describeLocation(Stack));
  case Death::Timeout:
    return createTimeLimitFinding(Evidence, Record.Pass);
  case Death::OutOfMemory:
    return Finding::create(FindingKind::MemoryLimit,
                           "the memory limit is reached", Evidence,
                           Record.Pass);
  case Death::Unknown:
  case Death::Abandoned:
  case Death::Finished:
    break;
  }
  if (WIFSIGNALED(WaitStatus))
    return Crash(FindingKind::Signal,
                 "SIG" + Twine(sigabbrev_np(WTERMSIG(WaitStatus))));
  return Crash(FindingKind::Exit,
               "exit with status " + Twine(WEXITSTATUS(WaitStatus)));
}

} // namespace rafuzz
