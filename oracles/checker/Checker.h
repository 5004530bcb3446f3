#pragma once

#include "oracles/Oracle.h"

namespace rafuzz {

/// The `checker` oracle: proves that each use reads the value that it read
/// before allocation. docs/checker.md has the overview, Prover.h the rules.
std::unique_ptr<Oracle> createCheckerOracle(const OracleContext &Context);

} // namespace rafuzz
