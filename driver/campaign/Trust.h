#pragma once

#include "support/Errors.h"

namespace rafuzz {

/// Notes in the user's cache that they have produced this finding.
void recordOwnFinding(StringRef Directory);

/// Whether it is one of those, unchanged, or an entry of crashes/. Only then
/// may its patches be compiled, and its code be executed, without --trust.
bool isTrustedFinding(StringRef Directory);

} // namespace rafuzz
