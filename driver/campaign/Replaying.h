#pragma once

#include "driver/campaign/Campaign.h"

namespace rafuzz {

/// Runs each file that listCorpusFiles finds, with all its features, and saves
/// nothing. A file that cannot be run is named on standard error.
Expected<Tally>
replayCorpus(const Subjects &Of, ArrayRef<std::string> Paths, unsigned Jobs,
             std::function<void(const Request &, const Trial &)> OnTrial = {});

} // namespace rafuzz
