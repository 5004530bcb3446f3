#pragma once

#include "driver/campaign/Tally.h"

// The folders that stand for a group of findings.

namespace rafuzz {

/// Saves the group's best example that still has the finding as text, and
/// gives G its pass and target.
Expected<FindingGroup::Folder> saveBestExample(Judge &J, FindingGroup &G,
                                               StringRef Out);

/// Adds a folder to the group's best few. Returns one that has dropped out and
/// is to be removed, once nothing on disk names it.
std::optional<std::string> keepFolder(FindingGroup &G, FindingGroup::Folder New,
                                      size_t Limit);

} // namespace rafuzz
