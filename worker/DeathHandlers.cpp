#include "allocator/PassNames.h"
#include "worker/Death.h"
#include "worker/Features.h"
#include "llvm/Support/ErrorHandling.h"
#include <csignal>
#include <execinfo.h>
#include <mimalloc.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

namespace rafuzz {

static Death *Record;

[[noreturn]] static void die(Death::Cause Why, const char *Message,
                             const char *File = "", unsigned Line = 0) {
  if (!Record) {
    errs() << "rafuzz worker: " << File << ": " << Message << '\n';
    _exit(EXIT_FAILURE);
  }
  // Unwinding a damaged stack can fault; the first cause is the one to keep.
  if (Record->Why == Death::Unknown) {
    Record->Why = Why;
    endFeatures();
    strncpy(Record->Message, Message, sizeof(Record->Message) - 1);
    strncpy(Record->File, File, sizeof(Record->File) - 1);
    Record->Line = Line;
    copy(getRunningPass().take_front(sizeof(Record->Pass) - 1), Record->Pass);
    Record->NumFrames = backtrace(Record->Frames, std::size(Record->Frames));
  }
  _exit(EXIT_FAILURE);
}

void onAssertion(const char *, const char *, unsigned) asm("__assert_fail");
void onAssertion(const char *Condition, const char *File, unsigned Line) {
  die(Death::Assertion, Condition, File, Line);
}

void onUnreachable(const char *, const char *, unsigned) asm(
    "__wrap__ZN4llvm25llvm_unreachable_internalEPKcS1_j");
void onUnreachable(const char *Message, const char *File, unsigned Line) {
  die(Death::Unreachable, Message ? Message : "", File ? File : "", Line);
}

static void onFatalError(void *, const char *Message, bool IsInternal) {
  die(IsInternal ? Death::FatalError : Death::UsageError, Message);
}

// These exist only in a worker with the address sanitizer.
[[gnu::weak]] const char *
sanitizerVerdict() asm("__asan_get_report_description");
[[gnu::weak]] void onSanitizerReport(void (*)(const char *)) asm(
    "__asan_set_error_report_callback");

// Signals stay ours, and much is left unfreed on purpose.
const char *sanitizerOptions() asm("__asan_default_options");
const char *sanitizerOptions() {
  return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
         "use_sigaltstack=0:print_legend=0:quarantine_size_mb=32:"
         "hard_rss_limit_mb=4096";
}

static void onSanitizerError(const char *) {
  die(Death::Sanitizer, sanitizerVerdict());
}

static void onBadAlloc(void *, const char *Reason, bool) {
  die(Death::OutOfMemory, Reason);
}

static void limitMemory() {
  constexpr rlim_t Bytes = 4UL << 30;
  constexpr rlimit Limit = {Bytes, Bytes};
  setrlimit(RLIMIT_DATA, &Limit);
  install_bad_alloc_error_handler(onBadAlloc);
  // Its operator new aborts without asking a new-handler.
  mi_register_error(
      [](int Code, void *) {
        if (Code == ENOMEM)
          die(Death::OutOfMemory, "Allocation failed");
      },
      nullptr);
}

static void onSignal(int Number, siginfo_t *Info, void *) {
  // Another process sent it, so it says nothing about the case.
  if (Info->si_code <= 0 && Info->si_pid != getpid())
    raise(SIGKILL);
  die(Number == SIGPROF ? Death::Timeout : Death::Signal, sigabbrev_np(Number));
}

void recordDeathIn(Death &Shared) {
  Record = &Shared;
  install_fatal_error_handler(onFatalError);
  // The sanitizer maps terabytes, and has a limit of its own.
  if (onSanitizerReport)
    onSanitizerReport(onSanitizerError);
  else
    limitMemory();
  // Endless recursion leaves no room on the usual stack.
  static char SignalStack[1 << 16];
  stack_t Stack = {SignalStack, 0, sizeof(SignalStack)};
  sigaltstack(&Stack, nullptr);
  struct sigaction Action = {};
  Action.sa_sigaction = onSignal;
  Action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_SIGINFO;
  for (int Number :
       {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGPROF})
    sigaction(Number, &Action, nullptr);
}

void limitCPUTime(double Seconds) {
  long Microseconds = long(Seconds * 1e6);
  itimerval Timer = {{}, {Microseconds / 1000000, Microseconds % 1000000}};
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

} // namespace rafuzz
