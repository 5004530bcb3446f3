#pragma once

#include "oracles/Oracle.h"

namespace rafuzz {

std::unique_ptr<Oracle> createCascadeOracle(const OracleContext &);
std::unique_ptr<Oracle> createConnectedOracle(const OracleContext &);
std::unique_ptr<Oracle> createExhaustionOracle(const OracleContext &);
std::unique_ptr<Oracle> createFixedRegisterOracle(const OracleContext &);
std::unique_ptr<Oracle> createMatrixOracle(const OracleContext &);
std::unique_ptr<Oracle> createStageOracle(const OracleContext &);
std::unique_ptr<Oracle> createTerminationOracle(const OracleContext &);
std::unique_ptr<Oracle> createVerifierOracle(const OracleContext &);

} // namespace rafuzz
