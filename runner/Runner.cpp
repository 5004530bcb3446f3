// The program inside QEMU, or on the host. It reads linked code from standard
// input, runs it and replies, until the input ends or a program traps.

#include "runner/Wire.h"
#include <stddef.h>

using namespace rafuzz::wire;

constexpr size_t SaveAreaWords = 64;

// The assembly file of each target has these. It also has rafuzz_mix(A, B) for
// programs to call, which returns 31 * A + B in 64 bits and overwrites all that
// the ABI lets it.
extern "C" {
long rafuzzRead(long Descriptor, void *Buffer, size_t Size);
long rafuzzWrite(long Descriptor, const void *Buffer, size_t Size);
long rafuzzMap(uintptr_t Address, size_t Size, long Protection, long Flags,
               long Descriptor, long Offset);
long rafuzzSetTimer(long Which, const long *Interval, long *Old);
long rafuzzControl(long Option, long Value);
long rafuzzCatch(long Number, const void *Action, void *Old, size_t MaskSize);
long rafuzzSetSignalStack(const void *Stack, void *Old);
[[noreturn]] void rafuzzExit(long Status);
/// Loads the callee-saved registers from Before, poisons the others, calls
/// Entry, and stores the callee-saved registers to After. Before is rewritten
/// first with what the registers can really hold.
uint64_t rafuzzEnter(uintptr_t Entry, uint64_t *Before, uint64_t *After,
                     uintptr_t TOC);

/// There are more registers to poison.
bool RafuzzHasAVX512;
}

static Program Current;

static void send(const Reply &R) { rafuzzWrite(1, &R, sizeof(R)); }

static bool receive(void *Buffer, size_t Size) {
  for (char *At = static_cast<char *>(Buffer); Size;) {
    long Got = rafuzzRead(0, At, Size);
    if (Got <= 0)
      return false;
    At += Got;
    Size -= Got;
  }
  return true;
}

/// A reload without its spill must not find the last program's right answer.
[[gnu::noinline]] static void poisonStack() {
  volatile uint64_t Area[1024];
  for (volatile uint64_t &Word : Area)
    Word = 0x5a5a5a5a5a5a5a5a;
}

/// Zero is no limit.
static void limitCPUTime(long Milliseconds) {
  constexpr long ProfilingTimer = 2;
  const long Timer[] = {0, 0, Milliseconds / 1000, Milliseconds % 1000 * 1000};
  rafuzzSetTimer(ProfilingTimer, Timer, nullptr);
}

static Reply run(const Program &P) {
  alignas(16) static uint64_t Before[SaveAreaWords], After[SaveAreaWords];
  for (size_t I = 0; I != SaveAreaWords; ++I)
    Before[I] = After[I] = 0x9e3779b97f4a7c15 * (I + 1);

  RafuzzHasAVX512 = P.HasAVX512;
  limitCPUTime(P.Milliseconds);
  poisonStack();
  Reply R = {P.Tag, rafuzzEnter(P.Entry, Before, After, P.TOC)};
  limitCPUTime(0);
  for (size_t I = SaveAreaWords; I--;)
    if (Before[I] != After[I])
      R.Damaged = I * sizeof(uint64_t) + 1;
  return R;
}

/// The runner reports what a program does to it. So a silent end has another
/// cause, and gives no finding.
static void catchSignals() {
  static char Area[1 << 16];
  const struct {
    void *Base;
    int Flags;
    size_t Size;
  } Stack = {Area, 0, sizeof(Area)};
  rafuzzSetSignalStack(&Stack, nullptr);

  // x86 insists on a restorer, although the handler never returns.
  constexpr unsigned long OnStackWithRestorer = 0x0c000000;
  const struct {
    void (*Handler)(int);
    unsigned long Flags, RestorerAndMask[3];
  } Action = {[](int Number) {
                send({.Tag = Current.Tag, .Signal = Number});
                rafuzzExit(1);
              },
              OnStackWithRestorer};
  static constexpr Signal Caught[] = {IllegalInstruction, Breakpoint,
                                      BusError,           ArithmeticError,
                                      BadAddress,         OutOfTime};
  for (Signal Number : Caught)
    rafuzzCatch(Number, &Action, nullptr, /*MaskSize=*/8);
}

extern "C" [[noreturn]] void rafuzzServe() {
  constexpr long SetParentDeathSignal = 1;
  rafuzzControl(SetParentDeathSignal, Kill);
  catchSignals();
  constexpr long ReadWriteExecute = 7, PrivateFixedAnonymous = 0x32;
  if (rafuzzMap(CodeAddress, 2 * SegmentLimit, ReadWriteExecute,
                PrivateFixedAnonymous, -1, 0) != CodeAddress)
    rafuzzExit(1);
  send({});
  // NOLINTBEGIN(performance-no-int-to-ptr): the addresses are the protocol
  while (receive(&Current, sizeof(Current)) &&
         receive(reinterpret_cast<void *>(CodeAddress), Current.CodeSize) &&
         receive(reinterpret_cast<void *>(DataAddress), Current.DataSize))
    send(run(Current));
  // NOLINTEND(performance-no-int-to-ptr)
  rafuzzExit(0);
}
