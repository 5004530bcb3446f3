#pragma once

#include "driver/campaign/Tally.h"

namespace rafuzz {

/// The closing tables: work done, verdicts by oracle, and findings.
void printSummary(raw_ostream &OS, const Tally &Sum);
void printFindings(raw_ostream &OS, ArrayRef<const FindingGroup *> Findings);

/// How many functions the checker has judged, and how many it has not.
std::string describeCheckedCode(const Tally &Sum);

json::Object summaryAsJSON(const Tally &Sum);
json::Array findingsAsJSON(ArrayRef<const FindingGroup *> Findings);
void printJSON(json::Object Object);

} // namespace rafuzz
