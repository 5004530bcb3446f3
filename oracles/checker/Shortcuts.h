// Lets a claim leap over code that touches neither its value nor its location.
// Without this, the cost is the number of live values times that of blocks.
//
// A block's gate is the nearest earlier block such that a row of blocks after
// it, which has all the block's other predecessors, can be entered only from
// the gate. Every path back from the block stays in the row until it meets the
// gate. Gates form a tree, and Myers' skew-binary links climb it in
// logarithmic time.

#pragma once

#include "oracles/checker/Program.h"

namespace rafuzz::checker {

/// From the start of a block to the end of the block To.
struct Shortcut {
  uint32_t To = 0;
  /// No path on the way runs anything outside [Begin, End).
  Time Begin = 0, End = 0;
};

/// The long and the short way back from each block. One whose End is 0 does not
/// exist. In unreachable code, they may lead where no path does.
std::vector<std::array<Shortcut, 2>> findShortcuts(ArrayRef<Block> Blocks);

} // namespace rafuzz::checker
