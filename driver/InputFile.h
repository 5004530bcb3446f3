#pragma once

#include "model/Case.h"
#include "support/Errors.h"

namespace rafuzz {

/// The flags of the first RUN line that calls llc, less those that concern only
/// lit, output or llc's own checks. Nothing if there is no such line.
std::optional<std::vector<std::string>> flagsOfRunLine(StringRef Text);

/// Removes the flags that could make LLVM read or write a file or start a
/// program, and returns them.
std::vector<std::string> removeUnsafeFlags(std::vector<std::string> &Flags);

/// Whether a flag says where in the pipeline llc starts, or ends.
bool choosesStart(StringRef Flag);
bool choosesEnd(StringRef Flag);

/// A user's .ll, .bc or .mir file. ExtraFlags override those of its RUN line.
Expected<Case> readInputFile(StringRef Path, ArrayRef<std::string> ExtraFlags,
                             bool Execute);

/// The files among Paths, and the input files below the folders among them.
Expected<std::vector<std::string>> listInputFiles(ArrayRef<std::string> Paths);

} // namespace rafuzz
