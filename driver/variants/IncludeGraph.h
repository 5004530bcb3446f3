#pragma once

#include "support/Errors.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace rafuzz {

/// Which C++ and TableGen files include which. It goes by their text, so it
/// also counts an include that a condition leaves out.
class IncludeGraph {
public:
  /// Reads the files below Root/Folder, and knows them by paths from Root.
  Error scan(StringRef Root, StringRef Folder);

  /// Adds to Files all that include one of them, directly or not.
  void addIncluders(std::set<std::string> &Files) const;

private:
  /// By the name between the quotes, less any leading "../".
  StringMap<std::vector<std::string>> Includers;
};

} // namespace rafuzz
