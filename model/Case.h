#pragma once

#include "support/LLVM.h"
#include "llvm/Support/JSON.h"
#include <optional>
#include <string>
#include <vector>

namespace rafuzz {

/// One input, with all that is needed to compile and judge it.
struct Case {
  /// The file name. It appears in messages, and ".mir" marks MIR.
  std::string Name;
  /// IR, bitcode or MIR. Empty while a generated case lives only in memory.
  std::string Text;
  /// Flags as llc takes them.
  std::vector<std::string> Flags;
  /// Proof that the input can be allocated: the name of a physical register
  /// for each virtual register operand, in program order. It needs to hold only
  /// within each instruction, since any value can be spilled in between.
  std::vector<std::string> Witness;
  /// The input cannot be allocated, and must end with a diagnostic.
  bool Unsatisfiable = false;
  /// A user's file that llc should compile, so any allocation failure counts.
  bool MustAllocate = false;
  /// Its RUN line has `not llc`, or `not --crash llc`.
  bool ExpectsError = false, ExpectsCrash = false;
  /// Run `main` under QEMU.
  bool Execute = false;
  /// What `main` returns. Without it, the fast allocator is the reference.
  std::optional<uint64_t> Expected;
  /// Drive the rematerializer before greedy, with choices from this seed.
  std::optional<uint64_t> RematSeed;

  /// The allocation must be the same without the MIR's debug information.
  bool DebugNeutral = false;
  /// Apply the tight limits of generated cases, although this is text.
  bool Impatient = false;

  bool hasTightLimits() const { return Impatient || Text.empty(); }
  /// No pass runs before greedy.
  bool startsAtGreedy() const;
  bool isMIR() const { return StringRef(Name).ends_with_insensitive(".mir"); }
};

/// Takes MIR through the allocator and no further.
inline constexpr char AllocatorOnlyFlag[] =
    "-run-pass=greedy,virtregrewriter,stack-slot-coloring";

/// Lets another llc run on past a verifier error, as the worker does.
inline constexpr char NoVerifierFlag[] = "-verify-machineinstrs=0";

/// The JSON form leaves out Text, which need not be UTF-8.
json::Value toJSON(const Case &C);
bool fromJSON(const json::Value &V, Case &C, json::Path P);

} // namespace rafuzz
