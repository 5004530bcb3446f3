#pragma once

#include "allocator/Unit.h"
#include "worker/reductions/Reductions.h"

namespace rafuzz {

/// Changes the unit, and keeps the case's witness in step with it.
void applyReduction(const Reduction &R, Chunk &Which, Unit &U, Case &Input,
                    bool RepairsLiveness);

} // namespace rafuzz
