#pragma once

#include "allocator/Observer.h"
#include <string>

namespace rafuzz {

/// Whether the witness (see Case) meets every instruction's constraints with
/// registers from the allocation order, as the options have clipped it.
bool witnessFits(const Allocation &A, ArrayRef<std::string> Witness);

} // namespace rafuzz
