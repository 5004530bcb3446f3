// A function before and after allocation, as two lists of effects on one
// clock. This is all that the prover sees; it knows no target.

#pragma once

#include "oracles/checker/Span.h"
#include <vector>

namespace rafuzz::checker {

/// The position of an instruction or bundle, from 1. An instruction that is in
/// both functions has one time. Effects of one time all read before they write;
/// where they write the same bits, the last one counts.
using Time = uint32_t;

/// How a register lies in a spill slot. A reload must agree with the store.
struct Format {
  /// The size of the access, or 0 if any will do.
  uint16_t Bits : 15 = 0;
  /// The doublewords are exchanged.
  uint16_t Swapped : 1 = 0;

  bool agreesWith(Format Other) const {
    return Swapped == Other.Swapped &&
           (Bits == Other.Bits || !Bits || !Other.Bits);
  }
  bool operator==(const Format &) const = default;
};

/// A write to the bits To.
struct Effect {
  enum Kind : uint8_t {
    /// They get the bits From.
    Move,
    /// They get a part of a result of the original function. From.In numbers
    /// the result.
    Result,
    /// They get what a new instruction computes. From.In numbers it.
    Recompute,
    /// They get nothing of use.
    Erase,
  };

  Time When = 0;
  Kind What = Erase;
  Span To, From;
  Format ToFormat, FromFormat;
};

/// Calls with one register mask. They erase in both functions, before any other
/// effect of their time.
struct Clobber {
  ArrayRef<uint16_t> PreservedBits;
  std::vector<Time> Times;
};

/// "If the original function has defined Value, it equals Location."
struct Claim {
  enum Kind : uint8_t {
    /// Location is in the allocated function.
    Held,
    /// Location is a part of what a new instruction computes.
    Recomputed,
    /// There is no location, so Value must turn out to be undefined.
    Lost,
  };

  Span Value, Location;
  /// If not 0, Value is meant as it was before this time was last reached.
  Time AsOf = 0;
  Format Form;
  Kind State = Held;

  bool operator==(const Claim &) const = default;
};

/// A claim that must hold just before a time.
struct Demand {
  Claim Needs;
  Time When = 0;
  uint32_t Block = 0;
};

struct Edge {
  uint32_t From = 0;
  /// The first time of From that is not run. An unwinding call or an asm goto
  /// leaves before the block's end.
  Time Exit = 0;
};

struct Block {
  /// As in MIR.
  int Number = 0;
  Time Begin = 0, End = 0;
  SmallVector<Edge, 2> Predecessors;
};

struct Program {
  /// Places below this are register units.
  Place NumUnits = 0, NumPlaces = 0;
  /// In order of time.
  std::vector<Block> Blocks;
  /// Each is in order of time.
  std::vector<Effect> Before, After;
  SmallVector<Clobber, 2> Clobbers;
  /// What the uses need.
  std::vector<Demand> Demands;
};

} // namespace rafuzz::checker
