#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

/// Shrinks and exports the finding in each folder, into a folder within it,
/// after a run of RunSeconds. They share a time that is tied to that, and each
/// keeps its best so far. A failure is only named on standard error.
void reduceFolders(Judge &J, ArrayRef<std::string> Folders, double RunSeconds,
                   unsigned Jobs);

/// Only the whole of a case can be costlier than another.
inline bool canReduce(OracleKind Oracle) {
  return Oracle != OracleKind::Quality;
}

} // namespace rafuzz
