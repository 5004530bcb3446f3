#pragma once

#include "allocator/Unit.h"
#include "worker/Journal.h"

namespace rafuzz {

/// The case's flags, and the one that lets a rematerializer into the pipeline.
std::vector<std::string> flagsOfTrips(const Case &Input);

/// How a remat case reaches the rest of the worker.
struct TripRunner {
  function_ref<std::unique_ptr<Unit>(ArrayRef<std::string> Flags)> Load;
  /// Compiles under all oracles, and executes the result if the case asks.
  function_ref<void(Unit &)> Judge;
};

/// Takes a case with a RematSeed through greedy three times: untouched, with
/// random remats kept, and with them rolled back. Gives the `remat` verdict.
void runRematTrips(const Case &Input, const TripRunner &Runner,
                   LLVMContext &Context, Journal &Log);

} // namespace rafuzz
