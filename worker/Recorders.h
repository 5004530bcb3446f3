#pragma once

#include "worker/Journal.h"
#include <memory>

namespace rafuzz {

/// Counts events, and hashes each allocated function into the OutputHash.
std::unique_ptr<Observer> createMeasurer(Measures &Result);

/// Notes each event as a line of text.
std::unique_ptr<Observer> createTracer(Journal &Log);

/// Runs the checker, and notes what it and greedy cost; see Mode::Meter.
std::unique_ptr<Observer> createCheckerMeter(const Case &Input, Journal &Log);

} // namespace rafuzz
