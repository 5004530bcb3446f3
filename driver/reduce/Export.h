#pragma once

#include "driver/campaign/FindingFolder.h"
#include "driver/reduce/Reducer.h"

namespace rafuzz {

/// A reduced finding, ready for a person to review and send upstream.
struct Export {
  /// Its input is a lit test, and it has a draft report.
  FindingFolder Folder;
  /// False if an interrupt has cancelled the replay in llc.
  bool IsReplayed = true;
  /// A fresh llc of the variant did what the test says.
  bool Reproducible = false;
  /// What the release llc does: crashes, loops, miscompiles and so on.
  std::string Release;

  static Expected<Export> make(Judge &J, const Reduced &R, unsigned Jobs);

  /// The draft goes beside the test, with the extension .md. It replaces only
  /// an unedited draft.
  Error write(StringRef TestPath) const;
};

} // namespace rafuzz
