#pragma once

#include "support/Errors.h"
#include <optional>
#include <string>

namespace rafuzz {

/// The numbers of an "@@ -1,2 +3,4 @@" line.
struct HunkHeader {
  int OldStart = 0, OldCount = 1, NewStart = 0, NewCount = 1;

  static std::optional<HunkHeader> parse(StringRef Line);
};

/// Rewrites the headers of one file's Hunks with their positions in Current,
/// because `patch` would take the nearest of several matches. Stock is that
/// file before any patch. A hunk that matches nowhere is unchanged, and one
/// whose position is ambiguous is an error.
Expected<std::string> relocateHunks(StringRef Hunks, StringRef Current,
                                    StringRef Stock);

} // namespace rafuzz
