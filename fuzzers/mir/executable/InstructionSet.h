#pragma once

#include "model/TargetSpec.h"
#include "llvm/ADT/bit.h"
#include <vector>

namespace rafuzz {

/// The content of a register. Results are cut to the width of their class.
using Bits = unsigned __int128;

/// The size of the stack object %stack.0, which %9 points to.
constexpr unsigned MemoryBytes = 32;

/// What an operation reads.
struct Inputs {
  Bits A, B;
  int64_t Imm;
  /// Little-endian.
  uint8_t *Memory;

  Bits load(unsigned Size) const {
    Bits Value = 0;
    memcpy(&Value, Memory + Imm, Size);
    return Value;
  }
  Bits store(unsigned Size) const {
    memcpy(Memory + Imm, &A, Size);
    return 0;
  }
};

/// A Snippet and its meaning. %0 is the result, %1 is A and %2 is B; %3 to %8
/// are scratch. %0 may be the same variable as %1, but never as %2.
struct Operation {
  StringRef MIR;
  Bits (*Evaluate)(const Inputs &);
  /// The immediate is a multiple of Step in this range.
  int64_t Low = 0, High = 0, Step = 1;
};

/// The real instructions of one target, as far as executable cases use them.
/// A word is 64 bits.
struct InstructionSet {
  /// A word that is the immediate, which is small.
  Operation Constant;
  /// Makes %9.
  Operation AddressOfMemory;
  Operation StoreWord;
  Operation Decrement;
  /// A word that depends on every bit of two words.
  Operation Mix;
  /// These evaluate to whether the branch is taken.
  Operation BranchIfBelow, BranchIfPositive;
  Operation Return;
  /// For each class that is not a word, a word that depends on all its bits.
  std::vector<Operation> Digests;
  /// The first that makes a class reads only classes that come before it.
  std::vector<Operation> Others;
};

/// Null if the target has none.
const InstructionSet *findInstructionSet(const TargetSpec &Spec);

extern const InstructionSet X86Instructions, PowerPCInstructions;

inline uint64_t low(Bits Value) { return Value; }
inline uint64_t high(Bits Value) { return Value >> 64; }
inline Bits pair(uint64_t High, uint64_t Low) { return Bits(High) << 64 | Low; }

/// The runner's rafuzz_mix.
inline Bits callMix(const Inputs &In) { return 31 * In.A + In.B; }

} // namespace rafuzz

#define MEANING(Expression)                                                    \
  []([[maybe_unused]] const Inputs &In) -> Bits { return Expression; }
