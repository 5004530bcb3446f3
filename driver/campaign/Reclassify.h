#pragma once

#include "driver/campaign/CampaignFolder.h"

namespace rafuzz {

/// Runs the saved examples of a resumed campaign's findings again where their
/// status may have changed: crashes/ has a new entry for them, or they were
/// stored without a cause.
Error reclassifyFindings(CampaignFolder &Campaign, const Subjects &Of,
                         unsigned Jobs);

} // namespace rafuzz
