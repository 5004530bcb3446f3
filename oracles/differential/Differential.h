#pragma once

#include "model/Outcome.h"

namespace rafuzz {

/// What two outcomes of one case come from.
enum class Comparison { EquivalentVariants, RunsOfOneVariant };

/// Whether the finding shows only between several runs of one variant.
bool needsRepeating(const Finding &F);

/// The `differential` oracle: adds to Subject the verdict on whether it equals
/// Baseline. If both have a trace, a finding names the event where they part.
void judgeDifference(Outcome &Subject, const Outcome &Baseline,
                     Comparison Kind);

/// Turns a rejection into a finding if Baseline compiles the input: the variant
/// breaks something in front of the allocator.
void judgeRejection(Outcome &Subject, const Outcome &Baseline);

} // namespace rafuzz
