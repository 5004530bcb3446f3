#pragma once

#include "fuzzers/Generator.h"

namespace rafuzz {

/// A case with the target's flags and a random choice of the allocator's.
/// Stress is the -stress-regalloc limit, or zero.
Case planCase(ByteSource &Bytes, const TargetSpec &Spec, StringRef Name,
              unsigned Stress);

/// The part of that which suits any target.
void addAllocatorFlags(ByteSource &Bytes, Case &Planned, unsigned Stress);

/// Makes the case run. Most skip the optimizations after the
/// allocator, which take time and can mask its faults. The others keep them,
/// because they act on the liveness flags that it leaves.
void planExecution(ByteSource &Bytes, const TargetSpec &Spec, Case &Planned);

/// Half of the x86 cases have it, where they can be run.
inline constexpr char AVX512Flag[] =
    "-mattr=+avx512bw,+avx512cd,+avx512dq,+avx512vl";

/// The -stress-regalloc limit of a planned case, or zero.
unsigned stressOf(const Case &Planned);

} // namespace rafuzz
