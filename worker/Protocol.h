// What the driver and a worker say to each other, in frames. The worker starts
// with its Catalogue and its number of edges. Each Request then gets two frames
// back: the Measures of its cases, and the Notes on them. Empty frames before
// these say that it is still at work. Both sides are one build, so the binary
// layouts need no version.

#pragma once

#include "model/Outcome.h"
#include "support/Channel.h"

namespace rafuzz {

struct GeneratorInfo {
  std::string Name;
  /// What --gen also accepts. Empty if it runs only when asked for by name.
  std::string Family;
  /// Cases in one request, worth about a fifth of a second.
  int BatchSize = 1;
  std::vector<std::string> Targets;
  bool Executes = false;
};
using Catalogue = std::vector<GeneratorInfo>;

/// The generator that changes a Request's Input, and needs no target.
inline constexpr char Mutator[] = "mutate";

json::Value toJSON(const GeneratorInfo &Info);
bool fromJSON(const json::Value &V, GeneratorInfo &Info, json::Path P);

enum class Mode {
  Judge,
  /// Judge, and fill in the Outcome's Trace and Output.
  Explain,
  /// Judge after each pass, so that the verifier and the checker name one.
  FindPass,
  /// Only compute the reference result of execution.
  Reference,
  /// Only reject the request's LLC if that is no working llc.
  CheckLLC,
  /// Only fill in the Outcome's Input.
  Describe,
  /// Get ready for cases like Input, which must be known to parse.
  WarmUp,
  /// Damage a correct allocation, and judge it by the checker and by execution
  /// alone. The Trace names the damage.
  Damage,
  /// Judge by the checker alone. The Trace has a line for each function: its
  /// size, greedy's and the checker's nanoseconds, and then their kilobytes.
  Meter,
  /// Compile with no oracle, which is the limit of speed.
  Bare,
};

/// The entries in the worker's table of reductions.
constexpr unsigned NumReductions = 13;

struct Request {
  static constexpr unsigned MaxCount = 1024;

  Mode What = Mode::Judge;
  /// Cases First to First + Count - 1 of this generator, target and seed. With
  /// no generator, Input runs Count times.
  std::string Generator, Target;
  uint64_t Seed = 0, First = 0, Count = 1;
  Case Input = {};

  /// For Describe: first apply a reduction to places Begin to End - 1. The
  /// Outcome's Size is then the number of places.
  struct Reduction {
    uint64_t Index, Begin, End;
    /// Off for a fault in the computation of liveness itself.
    bool RepairsLiveness;
  };
  std::optional<Reduction> Edit = {};
  /// Judge this program from outside, instead of the worker's own allocator.
  std::string LLC;
  /// The next request may run in the same process, which saves a fork.
  bool KeepChild = false;
  /// For one generated case: draw from these, and not from Seed and First.
  std::optional<std::string> Bytes = {};
  /// For the Mutator: the text of a file like Input, to take pieces from.
  std::string Donor;
  /// Give every feature of each case.
  bool WantsFeatures = false;

  /// For a patched worker, which must not compute its own: stock's reference
  /// result of each case. Empty for an unpatched one.
  std::vector<std::optional<uint64_t>> References;
  /// CPU seconds for each case, if that is less than the default and not zero.
  double TimeLimit = 0;

  /// The request for a part of this one's cases.
  Request slice(uint64_t Offset, uint64_t Length) const {
    Request Part = *this;
    Part.First += Offset;
    Part.Count = Length;
    return Part;
  }
};

std::string encodeRequest(const Request &R);
Request decodeRequest(StringRef Frame);

enum class NoteKind {
  Finding,
  /// Replaces the last Finding.
  Amendment,
  /// The flags that the later findings of the case need.
  Flags,
  Warning,
  Unsupported,
  Rejection,
  Input,
  Trace,
  Output,
  Features,
  Lines
};

/// The variable-size part of an Outcome, a piece at a time.
std::string encodeNote(unsigned CaseOffset, NoteKind Kind, OracleKind Oracle,
                       StringRef First, StringRef Second);

std::optional<std::vector<Outcome>> receiveOutcomes(const Channel &From);

} // namespace rafuzz
