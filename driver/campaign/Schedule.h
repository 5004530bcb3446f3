#pragma once

#include "support/Errors.h"
#include "worker/Protocol.h"

namespace rafuzz {

/// Which cases a campaign is to have. Empty lists select the defaults.
struct CaseSelection {
  std::vector<std::string> Generators, Targets;
  uint64_t Seed = 0;
  /// The user's files, for the Mutator.
  std::vector<Case> Files = {};
};

/// Deals a campaign's cases to generators and targets, in turns. Which case
/// gets which index depends on nothing but the selection, so the number of
/// jobs cannot change what is run.
class Schedule {
public:
  struct Position {
    uint64_t Turn = 0, Index = 0;
  };

  static Expected<Schedule> create(const Catalogue &Available,
                                   const CaseSelection &Wanted, Position Start);

  /// The next turn, cut off at the case with index End.
  std::optional<Request> next(uint64_t End);

  Position position() const { return Now; }
  /// A request for each generator and target, and for each file.
  std::vector<Request> sources() const;

private:
  /// Count is a full turn's. If there are both kinds, they alternate.
  std::vector<Request> Generated, Mutated;
  Position Now;
};

} // namespace rafuzz
