#pragma once

#include <cstdint>

namespace rafuzz {

/// Something that a case made the allocator do, and how often.
struct Feature {
  /// The first places are states of the allocator. Its edges follow, in the
  /// order of the worker's __sancov_pcs table.
  static constexpr uint32_t NumStates = 1024;

  uint32_t Place : 24;
  /// Wraps around, as the compiler's counters do.
  uint32_t Count : 8;

  bool isEdge() const { return Place >= NumStates; }
  uint32_t edge() const { return Place - NumStates; }
};

} // namespace rafuzz
