#pragma once

#include "driver/campaign/Dealer.h"

namespace rafuzz {

/// Runs cases on J, and on an engine of its own if the plan has one, until the
/// campaign is over or the job's processes are due to be replaced.
Error workShift(Judge &J, const Campaign &Plan, Dealer &Cases,
                Bookkeeper &Books);

} // namespace rafuzz
