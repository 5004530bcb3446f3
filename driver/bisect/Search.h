#pragma once

#include "driver/bisect/History.h"
#include <map>

namespace rafuzz {

struct BisectVerdict {
  enum Kind { Good, Bad, Skipped } Is;
  std::string Why;
  /// It is bad only for running out of registers.
  bool IsOnlyExhaustion = false;
};

/// One input's way through a history.
struct Search {
  std::string Label;
  Case Input;
  /// What makes an allocator bad. Without a signature, any finding does; but
  /// running out of registers is good where another entry does worse.
  Finding Wanted;
  std::map<size_t, BisectVerdict> Verdicts = {};

  /// Tries what it takes to find the first bad entry.
  void run(History &H);
  const BisectVerdict &judge(History &H, size_t Index);

  /// The entries that may have brought the finding: the first bad one after the
  /// last good one, and the skipped ones between. Empty if there is no change.
  std::vector<size_t> suspects() const;
};

} // namespace rafuzz
