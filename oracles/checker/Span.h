#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace rafuzz::checker {

/// A register unit, a virtual register or a spill slot; see Places.
using Place = uint32_t;

/// Some bits of one place.
struct Span {
  static constexpr uint16_t MaxBits = UINT16_MAX;

  Place In = 0;
  uint16_t Begin = 0, End = MaxBits;

  unsigned size() const { return End - Begin; }
  Span slice(unsigned Offset, unsigned Size) const {
    return {In, uint16_t(Begin + Offset), uint16_t(Begin + Offset + Size)};
  }
  bool overlaps(Span Other) const {
    return In == Other.In && Begin < Other.End && Other.Begin < End;
  }
  bool operator==(const Span &) const = default;
};

/// The bits of an operand, from its first to its last.
using Spans = SmallVector<Span, 4>;

inline unsigned bitsOf(ArrayRef<Span> All) {
  unsigned Bits = 0;
  for (Span S : All)
    Bits += S.size();
  return Bits;
}

/// Drops bits from the end, or lets the last span grow.
inline void resize(Spans &All, unsigned Bits) {
  for (unsigned I = 0; I != All.size(); ++I) {
    if (Bits <= All[I].size() || I + 1 == All.size()) {
      All[I] = All[I].slice(0, Bits);
      return All.truncate(I + 1);
    }
    Bits -= All[I].size();
  }
}

inline bool overlap(ArrayRef<Span> A, Span B) {
  return any_of(A, [&](Span S) { return S.overlaps(B); });
}

/// Visits A and B side by side in pieces of equal size, until either ends.
template <typename Visitor>
void forEachPiece(ArrayRef<Span> A, ArrayRef<Span> B, Visitor Visit) {
  unsigned InA = 0, InB = 0;
  while (!A.empty() && !B.empty()) {
    unsigned Size = std::min(A[0].size() - InA, B[0].size() - InB);
    Visit(A[0].slice(InA, Size), B[0].slice(InB, Size));
    InA = InA + Size == A[0].size() ? 0 : InA + Size;
    InB = InB + Size == B[0].size() ? 0 : InB + Size;
    A = A.drop_front(!InA);
    B = B.drop_front(!InB);
  }
}

} // namespace rafuzz::checker
