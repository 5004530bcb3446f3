#pragma once

#include "allocator/Observer.h"
#include "fuzzers/ByteSource.h"
#include <functional>
#include <memory>

namespace rafuzz {

/// Breaks the rule that observers change nothing: after stack slot coloring it
/// damages the function in one way, and reports the name of that way. This is
/// how the checker's soundness is tested. It knows x86-64 and PowerPC.
std::unique_ptr<Observer> createSaboteur(ByteSource Bytes,
                                         std::function<void(StringRef)> Report);

} // namespace rafuzz
