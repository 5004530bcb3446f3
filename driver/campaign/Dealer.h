#pragma once

#include "driver/campaign/Bookkeeper.h"

namespace rafuzz {

/// Hands a campaign's cases to its jobs, until a limit is reached. Each call
/// takes the Bookkeeper's lock.
class Dealer {
public:
  struct Turn {
    Request Cases;
    /// Some of the cases are to run twice.
    bool IsSample;
  };

  Dealer(const Campaign &Plan, Bookkeeper &Books) : Plan(Plan), Books(Books) {}

  /// What has to wait for a worker's catalogue. Each job calls it first.
  Error prepare(const Catalogue &Available);

  /// Nothing at the end.
  Expected<std::optional<Turn>> nextTurn();
  /// Counts a case that an engine proposes, unless the campaign is over.
  bool admitProposal();

  bool isOver();
  void end();

  /// Only if the plan has an engine.
  const CaseCodec &codec() const { return *Codec; }
  /// The plan's, with a seed that no engine of the campaign has had.
  EnginePlan planForNewEngine();

private:
  bool hasReachedLimit();

  const Campaign &Plan;
  Bookkeeper &Books;
  std::optional<CaseCodec> Codec;
  uint64_t Requests = 0, Dealt = 0, EnginesStarted = 0;
  bool IsPrepared = false, Ended = false;
};

} // namespace rafuzz
