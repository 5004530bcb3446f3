#pragma once

#include "support/Errors.h"
#include <string>

namespace rafuzz {

/// Reads a file or pipe that a user has named. It is refused if it is so large
/// that a parser might run out of memory.
Expected<std::string> readWithSizeLimit(StringRef Path);

/// Also refuses IR, MIR and JSON whose brackets nest so deeply that a parser
/// might run out of stack.
Expected<std::string> readInput(StringRef Path);

} // namespace rafuzz
