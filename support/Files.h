#pragma once

#include "support/Errors.h"
#include <string>
#include <vector>

namespace rafuzz {

Expected<std::string> readFile(const Twine &Path);

/// Creates missing folders. Readers see the old content or the new, never a
/// part, and a file that already has this content keeps its time stamp.
Error writeFile(const Twine &Path, StringRef Content);

/// The files below Folder with one of the Extensions, sorted. Hidden files and
/// folders do not count.
Expected<std::vector<std::string>> findFiles(const Twine &Folder,
                                             ArrayRef<StringRef> Extensions);

/// Sixteen hexadecimal digits that identify Content.
std::string digest(StringRef Content);

} // namespace rafuzz
