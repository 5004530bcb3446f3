#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <array>

namespace rafuzz {

/// The instructions that more registers could have saved.
enum class Overhead { Spill, Reload, Remat, Copy };

/// In the order of Overhead.
inline constexpr StringLiteral OverheadNames[] = {"spills", "reloads", "remats",
                                                  "copies"};

/// How often each kind of overhead runs in one call, by loop depth. The counts
/// are in fixed point, so that their sums do not depend on the order.
struct SpillCost {
  /// The count of an instruction that runs once.
  static constexpr uint64_t Once = 64;
  /// The last depth includes all deeper ones.
  static constexpr unsigned NumDepths = 4;

  std::array<std::array<uint64_t, std::size(OverheadNames)>, NumDepths>
      Counts{};

  SpillCost &operator+=(const SpillCost &Other) {
    for (size_t Depth = 0; Depth != NumDepths; ++Depth)
      for (size_t Kind = 0; Kind != std::size(OverheadNames); ++Kind)
        Counts[Depth][Kind] += Other.Counts[Depth][Kind];
    return *this;
  }
};

} // namespace rafuzz
