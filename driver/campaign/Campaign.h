#pragma once

#include "driver/Interrupts.h"
#include "driver/campaign/Engine.h"
#include "driver/campaign/RequestSource.h"
#include "driver/campaign/Tally.h"
#include <functional>

namespace rafuzz {

class CampaignFolder;

/// Runs requests on several jobs, adds up the results and saves the findings.
struct Campaign {
  const Subjects &Of;
  unsigned Jobs = 1;
  /// Where findings go. If empty, they are only counted.
  std::string Out;
  /// Wall time, after which no further request starts. Zero is no limit.
  double Seconds = 0;
  uint64_t MaxCases = UINT64_MAX;
  /// Make Out at the start, and not only for a finding.
  bool MakesOut = false;
  /// If set, it gets the new findings that are not yet reduced, at the end of a
  /// run of these seconds. In a long run it also gets them as they come.
  std::function<void(Judge &, ArrayRef<const FindingGroup *>, double)> Reduce;
  /// If set, the campaign carries on from this folder, and keeps its state and
  /// its corpus there.
  CampaignFolder *Folder = nullptr;
  /// A coverage-guided engine proposes most cases, from the Source's choices.
  EnginePlan Guide = {};

  /// Spares the builds of fixes for findings whose cause does not matter.
  std::function<bool(const Finding &, bool IsShared)> NeedsCause;

  /// These four are never called at the same time.
  std::function<Provenance(const Request &, const Trial &)> GetProvenance;
  std::shared_ptr<RequestSource> Source;
  std::function<void(const Request &, const Trial &)> OnTrial;
  std::function<bool(const Tally &)> IsDone;

  /// Makes this many generated cases the Source. Set the Folder first.
  void generate(std::vector<std::string> Generators,
                std::vector<std::string> Targets, uint64_t Seed, uint64_t Cases,
                std::vector<Case> FilesToMutate = {});

  /// Ctrl-C and SIGTERM end it early, with the results so far.
  Expected<Tally> run() const;
};

} // namespace rafuzz
