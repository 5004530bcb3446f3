#pragma once

#include "allocator/Observer.h"
#include "model/SpillCost.h"
#include <memory>

namespace rafuzz {

/// Adds the overhead of each allocated function to Sum.
std::unique_ptr<Observer> createCostMeter(SpillCost &Sum);

} // namespace rafuzz
