#include "driver/campaign/Dealer.h"
#include "driver/campaign/CampaignFolder.h"

namespace rafuzz {

constexpr uint64_t RequestsPerSample = 5;

Error Dealer::prepare(const Catalogue &Available) {
  auto Locked = Books.lock();
  if (std::exchange(IsPrepared, true))
    return Error::success();
  if (Error E = Plan.Source->prepare(Available)) {
    Ended = true;
    return E;
  }
  if (Plan.Guide.Kind != EngineKind::Seeded)
    Codec.emplace(Plan.Source->choicesOfEngine());
  return Error::success();
}

bool Dealer::hasReachedLimit() {
  Ended = Ended || wasInterrupted() || Dealt == Plan.MaxCases ||
          (Plan.Seconds && Books.elapsed() >= Plan.Seconds) ||
          (Plan.IsDone && Plan.IsDone(Books.tally()));
  return Ended;
}

bool Dealer::isOver() {
  auto Locked = Books.lock();
  return hasReachedLimit();
}

void Dealer::end() {
  auto Locked = Books.lock();
  Ended = true;
}

Expected<std::optional<Dealer::Turn>> Dealer::nextTurn() {
  auto Locked = Books.lock();
  Expected<std::optional<Request>> R = Plan.Source->next(Plan.MaxCases - Dealt);
  if (!R || !*R) {
    Ended = true;
    if (!R)
      return R.takeError();
    return std::nullopt;
  }
  Dealt += (*R)->Count;
  bool IsSample =
      !(*R)->Generator.empty() && Requests++ % RequestsPerSample == 0;
  return Turn{std::move(**R), IsSample};
}

bool Dealer::admitProposal() {
  auto Locked = Books.lock();
  if (hasReachedLimit())
    return false;
  ++Dealt;
  return true;
}

EnginePlan Dealer::planForNewEngine() {
  auto Locked = Books.lock();
  EnginePlan Own = Plan.Guide;
  // The position tells shards apart, and a resumed run from the one before.
  uint64_t Position = Plan.Folder ? Plan.Folder->position().Index : 0;
  Own.Seed = hash_combine(Own.Seed, Position, EnginesStarted++);
  return Own;
}

} // namespace rafuzz
