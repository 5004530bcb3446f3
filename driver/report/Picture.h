#pragma once

#include "driver/report/Markup.h"

namespace rafuzz {

/// The live ranges, assignments and evictions at the end of a finding's trace,
/// for the registers that the evidence names and those that greedy last
/// handled.
Markup drawPicture(StringRef Trace, StringRef Evidence);

} // namespace rafuzz
