#pragma once

#include "model/Case.h"
#include "model/Feature.h"
#include "model/Finding.h"
#include "model/SpillCost.h"
#include <array>

namespace rafuzz {

/// An oracle could not judge a function.
struct Unjudged {
  OracleKind Oracle = OracleKind::Crash;
  std::string Reason;
};

/// What the probes count.
enum class Event {
  Function,
  Selection,
  Assignment,
  Eviction,
  Split,
  Spill,
  Remat,
  Recoloring,
  RecoloringAttempt,
  Rollback,
};

/// The JSON keys, in the order of Event.
inline constexpr StringLiteral EventNames[] = {
    "functions", "selections",  "assignments",
    "evictions", "splits",      "spills",
    "remats",    "recolorings", "recoloring_attempts",
    "rollbacks",
};

/// A counter for each value of an enumeration.
template <typename Enum, size_t N> struct Counters {
  std::array<uint64_t, N> Values{};

  uint64_t &operator[](Enum E) { return Values[static_cast<size_t>(E)]; }
  uint64_t operator[](Enum E) const { return Values[static_cast<size_t>(E)]; }
  Counters &operator+=(const Counters &Other) {
    for (size_t I = 0; I != N; ++I)
      Values[I] += Other.Values[I];
    return *this;
  }
};
using EventCounts = Counters<Event, std::size(EventNames)>;
using OracleCounts = Counters<OracleKind, NumOracles>;

/// The fixed-size part of an Outcome. It lives in shared memory while the case
/// runs, so it survives a crash.
struct Measures {
  EventCounts Events;
  /// Verdicts by oracle: one for each function, or for the case as a whole.
  OracleCounts Passed, Failed;
  SpillCost Cost;
  /// Instructions that reached the allocator.
  uint64_t Size = 0;
  /// The functions as they reached the allocator, and all that came out.
  uint64_t InputHash = 0, OutputHash = 0;
  /// The allocated functions, less their debug instructions.
  uint64_t CodeHash = 0;
  /// How many bytes the generator drew.
  uint64_t BytesUsed = 0;
  /// What `main` returned, if Executed.
  uint64_t Result = 0;
  /// What `main` returns with the reference allocator, if HasReference.
  uint64_t Reference = 0;
  /// The wall time of a case that came to its end.
  double Seconds = 0;
  /// The triple, which ends with a NUL.
  std::array<char, 64> Target{};
  bool Executed = false;
  bool NeedsReference = false, HasReference = false;
  /// llc fails, as the case's RUN line expects.
  bool FailedAsExpected = false;
  /// The rejection is for an llc flag, and not for the input.
  bool HasInvalidFlags = false;
  /// The allocator reported that it ran out of registers.
  bool AllocationFailed = false;
  /// Compilation ran to its end, so OutputHash is meaningful.
  bool Completed = false;
};

/// What one variant did with one case.
struct Outcome : Measures {
  std::vector<Finding> Findings;
  std::vector<Unjudged> Unsupported;
  /// Those that are new to the worker, or all on request.
  std::vector<Feature> Features;
  /// A LineState for each of the variant's changed lines.
  std::string Lines;
  /// LLVM's message, if the input does not parse or verify, or is unsupported.
  std::string Rejection;
  /// Why the result may not be the one that the user asks about.
  std::string Warning;

  /// Only on request: the case as text, the allocator's events, and the
  /// assembly or MIR that llc would write.
  Case Input;
  std::vector<std::string> Trace;
  std::string Output;

  /// For a finding of the same build of rafuzz.
  const Finding *find(OracleKind Oracle, StringRef Signature) const {
    for (const Finding &F : Findings)
      if (F.Oracle == Oracle && F.Signature == Signature)
        return &F;
    return nullptr;
  }

  /// For a finding that was stored, or that another compiler gave.
  const Finding *findByIdentity(const Finding &Expected) const {
    for (const Finding &F : Findings)
      if (F.hasSameIdentity(Expected))
        return &F;
    return nullptr;
  }
};

} // namespace rafuzz
