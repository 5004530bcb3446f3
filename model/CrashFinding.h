// The identity of a crash, in this process and in an external llc alike.

#pragma once

#include "model/Finding.h"

namespace rafuzz {

/// An assertion's own words if it has any, else its condition.
StringRef getAssertionText(StringRef Condition);

/// The first line, without the addresses and numbers that vary between cases.
std::string normalizeErrorMessage(StringRef Message);

/// Many backends report an unsupported feature as an internal error, so only
/// the message tells it from a crash.
bool describesUnsupportedInput(StringRef Message);

/// Whether a program gets this signal from its own fault, and not from another
/// process or the terminal.
bool isFaultSignal(int Number);

Finding createTimeLimitFinding(const Twine &Evidence, StringRef Pass);

/// A `crash` finding with its signature. File may be a path, or empty.
Finding createCrashFinding(FindingKind Kind, StringRef Detail, StringRef File,
                           StringRef Pass, const Twine &Evidence);

} // namespace rafuzz
