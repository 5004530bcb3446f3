#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

/// A variant with one fix on top.
struct FixBuild {
  /// Absent if the fix does not apply to the variant, or does not compile.
  std::optional<Subjects> Built;
  /// The fix's own among the changed lines, as indexes into Outcome::Lines.
  std::vector<size_t> LineIndexes;
};

/// Builds on the first call, which other threads wait for. Fails only if it is
/// interrupted.
Expected<const FixBuild &> getFixBuild(const Variant &Base, const Patch &Fix,
                                       unsigned Jobs);

/// What those builds have taken so far. A campaign's time leaves it out.
double getFixBuildWallSeconds();
double getFixBuildCPUSeconds();

} // namespace rafuzz
