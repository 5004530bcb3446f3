#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

/// How much more CPU time greedy takes with a patch, as a share of stock's.
struct CompileTime {
  double Change = 0;
  /// Half the width of the 95% confidence interval.
  double Noise = 0;
  uint64_t Cases = 0;
  /// The generator and target of the cases.
  std::string Workload;

  /// Times both sides on the same cases of Turn's generator and target, in
  /// alternating order. Nothing if too few cases compile on both.
  static Expected<std::optional<CompileTime>> measure(Judge &J,
                                                      const Request &Turn);
};

} // namespace rafuzz
