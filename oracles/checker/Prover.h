// Proves the demands of a Program, for all paths.
//
// A claim is carried backwards from its use until it meets the definition of
// its value. Each effect on its bits gives the claim that must hold before it:
//
//   in the original function                 in the allocated function
//   Move    the value is now the source      Move       the location is now the
//   Erase   the value is undefined: proved              source, or Lost if the
//   Result  proved if the allocated function            formats disagree
//           writes the same result to the    Recompute  Recomputed
//           location at this time, or if     Result     Lost
//           the claim is Recomputed by an    Erase      Lost
//           equal instruction; else refuted
//
// An effect on a part of a claim splits it. At the start of a block the claim
// goes on to every predecessor, unless it has been there before; one that runs
// out of predecessors was about an undefined value. So a Lost claim is no error
// by itself, which is what makes undefined lanes exact.
//
// This is regalloc2's analysis run backwards, as Rideau and Leroy's validator
// runs it. Only live values are ever tracked, and claims do not interact, so
// they are walked one register at a time and no block keeps a state.

#pragma once

#include "oracles/checker/Program.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace rafuzz::checker {

/// Whether a Recomputed claim's location equals these bits of a result,
/// provided that the demands it adds are met.
using RecomputeJudge = function_ref<bool(Span Computed, Span Result, Time When,
                                         SmallVectorImpl<Demand> &Inputs)>;

/// One step of a claim.
struct Hop {
  uint32_t Block = 0;
  /// The claim as it arrived, cut down to the bits that the effects write.
  Claim Arrived;
  /// With neither, the claim has come to the end of a predecessor.
  std::optional<Effect> Before, After;
};

struct Counterexample {
  /// An index into Program::Demands.
  unsigned Failed = 0;
  /// From the use back to a definition whose value does not reach it.
  std::vector<Hop> Path;
};

std::optional<Counterexample> findCounterexample(const Program &P,
                                                 RecomputeJudge Judge);

} // namespace rafuzz::checker
