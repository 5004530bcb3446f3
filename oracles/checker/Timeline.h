#pragma once

#include "oracles/checker/Program.h"
#include <numeric>

namespace rafuzz::checker {

/// The effects of one function, indexed by place.
class Timeline {
public:
  Timeline(const Program &P, ArrayRef<Effect> Effects)
      : P(P), Effects(Effects), Starts(P.NumPlaces + 2),
        Entries(Effects.size()) {
    for (const Effect &E : Effects)
      ++Starts[E.To.In + 2];
    std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
    for (uint32_t I = 0; I != Effects.size(); ++I)
      Entries[Starts[Effects[I].To.In + 1]++] = {Effects[I].When, I};
  }

  /// The last write to any of the bits in [Begin, End). The answer lives until
  /// the next question.
  const Effect *lastWrite(Span Bits, Time Begin, Time End) {
    const Entry *First = Entries.data() + Starts[Bits.In];
    const Entry *I = std::partition_point(
        First, First + (Starts[Bits.In + 1] - Starts[Bits.In]),
        [&](Entry E) { return E.When < End; });
    const Effect *Last = nullptr;
    for (; !Last && I != First && I[-1].When >= Begin; --I)
      if (Effects[I[-1].Index].To.overlaps(Bits))
        Last = &Effects[I[-1].Index];
    if (Bits.In >= P.NumUnits)
      return Last;

    for (const Clobber &C : P.Clobbers) {
      uint16_t Preserved = C.PreservedBits[Bits.In];
      if (Bits.End <= Preserved)
        continue;
      auto Next = lower_bound(C.Times, End);
      if (Next == C.Times.begin() || Next[-1] < (Last ? Last->When + 1 : Begin))
        continue;
      Call = {Next[-1], Effect::Erase, {Bits.In, Preserved}};
      Last = &Call;
    }
    return Last;
  }

private:
  struct Entry {
    Time When;
    uint32_t Index;
  };

  const Program &P;
  ArrayRef<Effect> Effects;
  std::vector<uint32_t> Starts;
  std::vector<Entry> Entries;
  Effect Call;
};

} // namespace rafuzz::checker
