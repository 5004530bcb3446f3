// What the worker and the runner agree on. The runner first sends an empty
// Reply, and then one for each Program.

#pragma once

#include <stdint.h>

namespace rafuzz::wire {

/// Code and data lie apart, so that stores do not make QEMU translate again.
/// The code is near enough to the runner's for PowerPC's direct calls.
constexpr uint64_t CodeAddress = 0x10800000;
constexpr uint64_t DataAddress = 0x11800000;
constexpr uint64_t SegmentLimit = DataAddress - CodeAddress;

/// A number that is little-endian on every target.
class Word {
public:
  Word(uint64_t Value = 0) : Stored(swap(Value)) {}
  operator uint64_t() const { return swap(Stored); }

private:
  static uint64_t swap(uint64_t Value) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(Value)
                                                  : Value;
  }
  uint64_t Stored;
};

/// The code and then the data follow.
struct Program {
  /// Comes back in the Reply, which tells that from a stale one and from
  /// whatever else may be printed.
  Word Tag;
  Word CodeSize, DataSize, Entry;
  /// What r2 holds on entry, on 64-bit PowerPC.
  Word TOC;
  Word Milliseconds, HasAVX512;
};

struct Reply {
  Word Tag, Result;
  /// The offset in the save area of the first callee-saved register that has
  /// changed, plus one. Zero if none has.
  Word Damaged;
  /// What ended the program, or zero. The runner ends with it.
  Word Signal;
};

/// Linux has the same numbers on all these targets.
enum Signal {
  IllegalInstruction = 4,
  Breakpoint = 5,
  BusError = 7,
  ArithmeticError = 8,
  Kill = 9,
  BadAddress = 11,
  OutOfTime = 27,
};

} // namespace rafuzz::wire
