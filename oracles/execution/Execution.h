#pragma once

#include "model/Outcome.h"
#include "oracles/Recompiler.h"
#include "oracles/Verdicts.h"

namespace llvm {
class Module;
class Triple;
} // namespace llvm

namespace rafuzz {

struct TargetSpec;

/// Null if there is no runner for the triple.
const TargetSpec *runnableTarget(const Triple &Wanted);

struct CompiledCase {
  const Case &Input;
  const Module &M;
  StringRef Object;
  Measures &Result;
  Verdicts &Report;
};

/// Sets Result.Reference to what `main` returns with the reference allocator,
/// or reports why there is none. Stock must be an unpatched compiler.
void computeReference(const CompiledCase &Compiled, Recompiler Stock);

/// The `execution` oracle: runs `main`, and compares its result with the one
/// that the case expects, or else with a reference from unpatched code.
///
/// A patched worker has no such code, and so no Stock. The driver gives it
/// Result.Reference, and its reference allocator is checked against that too.
void judgeExecution(const CompiledCase &Compiled, Recompiler Subject,
                    Recompiler Stock);

} // namespace rafuzz
