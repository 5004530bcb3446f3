#pragma once

#include "driver/gate/CompileTime.h"
#include "driver/gate/Ledger.h"
#include "driver/variants/CodeChange.h"

namespace rafuzz {

enum class Verdict { Pass, Fail, Inconclusive, Error };

/// In the order of Verdict.
inline constexpr StringLiteral VerdictNames[] = {"pass", "fail", "inconclusive",
                                                 "error"};

/// All that `gate` has to say about a patch.
struct Review {
  struct Example {
    FindingGroup Group;
    /// A lit test if IsReduced, or else the input as it was found.
    std::string Text;
    std::string Evidence;
    bool IsReduced = false;
    /// The finding comes back from its text.
    bool Replays = true;
  };
  struct Line : ChangedLine {
    /// The cases in which it ran. Nothing if it has no code.
    std::optional<uint64_t> Runs;
  };

  std::string Patch;
  Verdict Is = Verdict::Error;
  /// One sentence, or for an error the message.
  std::string Reason;
  bool ClaimsNoChange = false;
  std::vector<std::string> LeftOut;

  /// The work done. Its findings include stock's own.
  Tally Work;
  double SecondsToFirstCase = 0;
  uint64_t Mutants = 0, FilesRun = 0, Files = 0;

  /// The findings that the patch is blamed for.
  std::vector<Example> Introduced;
  /// Those that it may be to blame for.
  std::vector<FindingGroup> Doubts;
  /// Known bugs and heuristic misses that it has on cases of its own, but not
  /// significantly more often than stock.
  std::vector<FindingGroup> Moved;
  /// The reasons for no verdict that came more often with it.
  std::map<SignatureKey, Ledger::UnsupportedChange> UnsupportedRises;
  std::vector<std::string> FilesWithoutAssertions;
  /// The folders of crashes/ whose finding stock has, and the patch has not.
  std::vector<std::string> Fixed;
  std::vector<Line> Lines;
  uint64_t Compared = 0, Changed = 0, ChangedWithCost = 0;
  std::map<std::string, Ledger::CostChange> Costs;
  std::optional<CompileTime> Time;

  size_t numLinesRun() const {
    return count_if(Lines, [](const Line &L) { return L.Runs > 0; });
  }
  size_t numLinesWithCode() const {
    return count_if(Lines, [](const Line &L) { return L.Runs.has_value(); });
  }
};

struct GateOptions {
  std::string PatchFile;
  /// Any change in output fails the patch.
  bool ClaimsNoChange = false;
  std::vector<std::string> Generators, Targets;
  uint64_t Seed = 1;
  /// The limits: wall time, unless it is zero, and generated cases.
  double Seconds = 0;
  /// The wall time for as long as a finding is in doubt.
  double SecondsInDoubt = 0;
  uint64_t Cases = UINT64_MAX;
  unsigned Jobs = 1;
  /// Where findings go.
  std::string Out;
};

/// Builds the patch, and judges it against stock.
Expected<Review> reviewPatch(const GateOptions &Options);

} // namespace rafuzz
