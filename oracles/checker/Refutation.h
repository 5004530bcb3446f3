#pragma once

#include "model/Finding.h"
#include "oracles/checker/Lowering.h"
#include "oracles/checker/Prover.h"

namespace rafuzz::checker {

/// The finding, for a reader who knows MIR and not the checker.
Finding explain(const Lowering &L, const Objection &Fault);
Finding explain(const Lowering &L, const Counterexample &Example);

} // namespace rafuzz::checker
