#pragma once

#include "allocator/Observer.h"

namespace rafuzz {

/// How far the current function has come.
enum class Phase {
  BeforeAllocator,
  /// Greedy has had no work, but the passes after it are observed.
  WithoutAllocation,
  InAllocator,
  AfterAllocator
};

/// Probes have no context to carry, so their audience is global.
struct Audience {
  ArrayRef<Observer *> Observers;
  /// May point into shared memory, to tell where a crash happened.
  Phase *Progress;
};
extern Audience Listening;

template <typename... Parameters, typename... Arguments>
void notify(void (Observer::*Event)(Parameters...), Arguments &&...Values) {
  for (Observer *O : Listening.Observers)
    (O->*Event)(Values...);
}

} // namespace rafuzz
