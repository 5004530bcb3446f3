#pragma once

#include "allocator/Unit.h"
#include "worker/Journal.h"

namespace rafuzz {

/// Allocates a second copy of the case in hand without its debug information,
/// and gives the `differential` verdict on the two.
void judgeDebugNeutrality(Unit &Copy, Journal &Log);

} // namespace rafuzz
