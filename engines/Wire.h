#pragma once

// What a fuzz target and a campaign say to each other, in packets. A campaign
// that the target has started speaks first, with ticket 0, once it is ready.

#include "model/Feature.h"
#include <cstddef>

namespace rafuzz::engine {

/// Holds the socket's descriptor, if a campaign has started the engine.
inline constexpr char SocketVariable[] = "RAFUZZ_ENGINE_SOCKET";

/// The size of the engine's table of counters.
inline constexpr size_t NumCounters = 1 << 16;

/// An engine may kill its target before the answer comes, so each answer names
/// its question.
using Ticket = uint64_t;

/// Both are sent without the unused end of their array.
struct Question {
  Ticket Number;
  char Bytes[1 << 15];
};

struct Answer {
  Ticket Number;
  /// The target is to crash, so that the engine keeps the input.
  uint32_t HasNewFinding;
  Feature Features[1 << 15];
};

} // namespace rafuzz::engine
