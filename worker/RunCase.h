#pragma once

#include "worker/Journal.h"

namespace rafuzz {

/// Runs the case of R that the journal has in hand. It may end the process.
void runCase(const Request &R, Journal &Log);

} // namespace rafuzz
