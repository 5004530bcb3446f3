#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace rafuzz {

enum class OracleKind {
  Crash,
  Verifier,
  Termination,
  Cascade,
  Stage,
  FixedRegister,
  Connected,
  Matrix,
  Exhaustion,
  Checker,
  Differential,
  Execution,
  Remat,
  Quality,
};

/// The names that users see, in the order of OracleKind.
inline constexpr StringLiteral OracleNames[] = {
    "crash",          "verifier",  "termination", "cascade",    "stage",
    "fixed-register", "connected", "matrix",      "exhaustion", "checker",
    "differential",   "execution", "remat",       "quality",
};
inline constexpr unsigned NumOracles = std::size(OracleNames);

inline StringRef oracleName(OracleKind Kind) {
  return OracleNames[static_cast<unsigned>(Kind)];
}

inline std::optional<OracleKind> findOracle(StringRef Name) {
  for (unsigned I = 0; I != NumOracles; ++I)
    if (OracleNames[I] == Name)
      return static_cast<OracleKind>(I);
  return std::nullopt;
}

} // namespace rafuzz
