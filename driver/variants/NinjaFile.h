#pragma once

#include "driver/variants/SourceTree.h"

namespace rafuzz {

/// A variant's build.ninja. The rules are in allocator/variant.ninja.
std::string ninjaFileFor(const Variant &V, const SourceTree &Source);

} // namespace rafuzz
