#pragma once

#include "driver/campaign/CampaignFolder.h"
#include "driver/campaign/RequestSource.h"

namespace rafuzz {

/// The turns of a Schedule. They carry on from the Folder, if there is one.
class GeneratedCases : public RequestSource {
public:
  explicit GeneratedCases(CaseSelection Wanted,
                          CampaignFolder *Folder = nullptr)
      : Wanted(std::move(Wanted)), Folder(Folder) {}

  Error prepare(const Catalogue &Available) override {
    return Schedule::create(Available, std::exchange(Wanted, {}),
                            Folder ? Folder->position() : Schedule::Position())
        .moveInto(Turns);
  }

  Expected<std::optional<Request>> next(uint64_t MaxCases) override {
    std::optional<Request> Turn =
        Turns.next(SaturatingAdd(Turns.position().Index, MaxCases));
    if (Folder)
      Folder->setPosition(Turns.position());
    return Turn;
  }

  std::vector<Request> choicesOfEngine() const override {
    return Turns.sources();
  }

private:
  CaseSelection Wanted;
  CampaignFolder *Folder;
  Schedule Turns;
};

} // namespace rafuzz
