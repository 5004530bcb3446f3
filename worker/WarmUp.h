#pragma once

#include "worker/Protocol.h"

namespace rafuzz {

/// Builds the tables and pipelines that R's cases need, without allocating, so
/// that forked children find them ready.
void warmUp(const Request &R);

} // namespace rafuzz
