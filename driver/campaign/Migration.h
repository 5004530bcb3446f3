#pragma once

#include "model/Finding.h"

namespace rafuzz {

/// The identity of a finding that was stored with only an oracle and a
/// signature. What those do not tell, such as the target, stays empty.
Finding migrateFinding(OracleKind Oracle, StringRef Signature);

inline bool isMigrated(const Finding &F) { return F.Target.empty(); }

} // namespace rafuzz
