#pragma once

#include "support/Errors.h"

// Ninja goes by time stamps, and so takes a damaged file for a fresh one. An
// object that has been emptied even links, without its patch. A seal records
// the content of what a build has made.

namespace rafuzz {

/// Records the objects, programs and generated files in Folder.
Error seal(StringRef Folder);

/// Removes what a build has made since the seal. If there is none, or something
/// that it records has changed, it removes the whole of Folder.
void discardUnsealed(StringRef Folder);

} // namespace rafuzz
