// What the compiler plugin, the worker and the driver agree on to tell which of
// a patch's lines run.

#pragma once

/// The array that marked code writes to, with a LineState for each change.
#define RAFUZZ_LINE_STATES "rafuzz_line_states"
/// The section with the 32-bit index of each change that has code.
#define RAFUZZ_MARKED_LINES "rafuzz_marked_lines"

namespace rafuzz {

/// In a variant's folder. Each row is a change: "PATH FIRST LAST" for line LAST
/// of a statement that starts at FIRST, or "PATH NEXT 0" for lines removed in
/// front of NEXT.
inline constexpr char ChangedLinesFile[] = "changed-lines";

inline constexpr unsigned MaxChangedLines = 1 << 16;

enum class LineState : char { NoCode, NotRun, Run };

} // namespace rafuzz
