#pragma once

#include "support/LLVM.h"
#include "llvm/IR/LegacyPassManager.h"

namespace rafuzz {

inline constexpr StringLiteral ObserveEachPassFlag = "-observe-each-pass";

/// Follows each of the allocator's passes with one that tells the observers,
/// wherever the target has put them.
class ObservedPassManager : public legacy::PassManager {
public:
  void add(Pass *P) override;

private:
  class CheckpointPass;

  CheckpointPass *Last = nullptr;
  /// The llc name of an allocator other than greedy, if the pipeline has one.
  StringRef OtherAllocator;
  bool InStretch = false;
};

} // namespace rafuzz
