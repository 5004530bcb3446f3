#pragma once

#include "model/Case.h"
#include "oracles/Recompiler.h"
#include "oracles/Verdicts.h"

namespace rafuzz {

inline Finding createWitnessFitsFinding(const Twine &Evidence) {
  return Finding::create(FindingKind::WitnessFits,
                         "out of registers although a witness fits", Evidence,
                         "greedy");
}

inline Finding createMissingDiagnosticFinding() {
  return Finding::create(
      FindingKind::MissingDiagnostic,
      "no diagnostic for input that cannot be allocated",
      "One instruction needs more registers than its class has.", "greedy");
}

/// Reports the failed allocation of a case that has MustAllocate, and looks for
/// other flags with which LLVM allocates it. Message is LLVM's diagnostic.
void reportFailedAllocation(const Case &Input, StringRef Message,
                            Recompiler Recompile, Verdicts &Report);

} // namespace rafuzz
