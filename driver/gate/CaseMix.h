#pragma once

#include "driver/campaign/RequestSource.h"
#include "driver/campaign/Schedule.h"
#include "driver/gate/FixedInputs.h"
#include "driver/gate/Ledger.h"
#include "driver/gate/Steering.h"

namespace rafuzz {

/// The order of a gate's cases. The known findings come first. After that,
/// files and generated cases take turns, so that a short run has some of both.
class CaseMix : public RequestSource {
public:
  CaseMix(FixedInputs Files, CaseSelection Wanted, uint64_t MaxGenerated)
      : Files(std::move(Files)), Wanted(std::move(Wanted)),
        GeneratedLeft(MaxGenerated) {}

  Error prepare(const Catalogue &Available) override;
  Expected<std::optional<Request>> next(uint64_t MaxCases) override;

  FixedInputs Files;
  /// Set by prepare().
  std::optional<Steering> Wheel;
  uint64_t Mutants = 0;
  /// The findings to steer to.
  std::vector<const FindingGroup *> Suspects;

private:
  CaseSelection Wanted;
  uint64_t GeneratedLeft;
  unsigned FilesDue = 0;
};

} // namespace rafuzz
