#pragma once

#include "model/TargetSpec.h"
#include <vector>

namespace rafuzz {

/// The inline assembly of one target.
struct AsmDialect {
  std::vector<StringRef> IntegerConstraints, FloatConstraints;

  /// Statements on two integers as wide as a pointer. They give one, and do
  /// what their constraints say.
  struct Statement {
    StringRef Text, Constraints;
  };
  std::vector<Statement> Statements;
};

/// Null if the target has none.
const AsmDialect *findAsmDialect(const TargetSpec &Spec);

} // namespace rafuzz
