#pragma once

#include "driver/report/Markup.h"

namespace rafuzz {

/// Values by seconds, in order.
using Curve = std::vector<std::pair<double, double>>;

/// Curves over time, on axes that start at zero.
Markup drawChart(StringRef Title, ArrayRef<Curve> Curves);

/// As in "45 s" or "3.2 h".
std::string formatDuration(double Seconds);

} // namespace rafuzz
