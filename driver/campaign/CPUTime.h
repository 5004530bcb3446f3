#pragma once

namespace rafuzz {

/// Of this process, and of its children that have ended.
double cpuSeconds();

/// Of the descendants that have not, as nearly as can be told while they run.
double runningCPUSeconds();

} // namespace rafuzz
