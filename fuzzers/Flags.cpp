#include "fuzzers/Flags.h"
#include "model/LatePasses.h"
#include "model/Native.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace rafuzz {

constexpr StringLiteral StressFlag = "-stress-regalloc=";

namespace {
struct Knob {
  StringRef Flag;
  /// It is turned in one case out of this many.
  unsigned Rarity;
  std::vector<StringRef> Values;
};
} // namespace

static const Knob Knobs[] = {
    {"-split-spill-mode=", 4, {"size", "default"}},
    {"-enable-local-reassign=", 8, {"1"}},
    {"-greedy-reverse-local-assignment=", 8, {"1"}},
    {"-greedy-regclass-priority-trumps-globalness=", 8, {"1", "0"}},
    {"-regalloc-enable-priority-advisor=", 12, {"dummy"}},
    {"-regalloc-csr-first-time-cost=", 8, {"0", "16", "1000", "50000"}},
    {"-split-threshold-for-reg-with-hint=", 12, {"0", "100", "300"}},
    {"-regalloc-eviction-max-interference-cutoff=", 16, {"3", "100"}},
    {"-enable-split-loopiv-heuristic=", 16, {"0"}},
    {"-grow-region-complexity-budget=", 32, {"4"}},
    {"-huge-size-for-split=", 32, {"1"}},
    {"-restrict-statepoint-remat=", 8, {"1"}},
    {"-pass-remarks-missed=", 32, {"regalloc"}},
    {"-lcr-max-depth=", 12, {"2", "3", "7"}},
    {"-lcr-max-interf=", 16, {"3", "16", "1"}},
};

Case planCase(ByteSource &Bytes, const TargetSpec &Spec, StringRef Name,
              unsigned Stress) {
  Case C = {.Name = Name.str()};
  auto Add = [&](const Twine &Flag) { C.Flags.push_back(Flag.str()); };
  Add("-mtriple=" + Spec.Triple);
  Add("-mcpu=" + Spec.CPU);
  if (!Spec.Features.empty())
    Add("-mattr=" + Spec.Features);
  if (Spec.OptionalSubRegLiveness && Bytes.oneIn(2))
    Add("-enable-subreg-liveness=" + Twine(int(!Bytes.oneIn(3))));
  addAllocatorFlags(Bytes, C, Stress);
  return C;
}

void addAllocatorFlags(ByteSource &Bytes, Case &Planned, unsigned Stress) {
  if (Stress)
    Planned.Flags.push_back((StressFlag + Twine(Stress)).str());
  for (const Knob &K : Knobs)
    if (Bytes.oneIn(K.Rarity))
      Planned.Flags.push_back((K.Flag + Bytes.pick(K.Values)).str());
}

void planExecution(ByteSource &Bytes, const TargetSpec &Spec, Case &Planned) {
  Planned.Execute = true;
  if (!Bytes.oneIn(4))
    for (StringRef Flag : withoutLatePasses(Spec))
      Planned.Flags.emplace_back(Flag);
  if (canRunAVX512() && Triple(Spec.Triple).isX86() && Bytes.oneIn(2))
    Planned.Flags.emplace_back(AVX512Flag);
}

unsigned stressOf(const Case &Planned) {
  unsigned Stress = 0;
  for (StringRef Flag : Planned.Flags)
    if (Flag.consume_front(StressFlag))
      to_integer(Flag, Stress);
  return Stress;
}

} // namespace rafuzz
