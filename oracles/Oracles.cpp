#include "oracles/Oracle.h"
#include "oracles/checker/Checker.h"
#include "oracles/invariants/Invariants.h"

namespace rafuzz {

std::vector<std::unique_ptr<Oracle>> createOracles(const OracleContext &C) {
  // The verifier comes first: it rejects input that the others cannot trust.
  static constexpr std::unique_ptr<Oracle> (*Table[])(const OracleContext &) = {
      createVerifierOracle,      //
      createTerminationOracle,   //
      createCascadeOracle,       //
      createStageOracle,         //
      createFixedRegisterOracle, //
      createConnectedOracle,     //
      createMatrixOracle,        //
      createExhaustionOracle,    //
      createCheckerOracle,       //
  };
  std::vector<std::unique_ptr<Oracle>> Oracles;
  for (auto *Create : Table)
    Oracles.push_back(Create(C));
  return Oracles;
}

} // namespace rafuzz
