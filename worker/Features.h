#pragma once

#include "allocator/Observer.h"
#include "model/Feature.h"
#include <memory>
#include <vector>

// The counts of the case in hand are in memory that the supervisor shares with
// its children, so a case that dies has features too.

namespace rafuzz {

/// Call once, before any fork.
void shareFeatures();

unsigned numEdges();

/// Forgets all that has been counted.
void beginFeatures();

/// Safe in a signal handler.
void endFeatures();

/// All features of the case that has ended, or only those at places that no
/// earlier case of this worker reached.
std::vector<Feature> takeFeatures(bool All);

/// Counts what edges do not show: changes of stage, depths of recoloring,
/// lengths of eviction chains and generations of splitting.
std::unique_ptr<Observer> createStateCounter();

} // namespace rafuzz
