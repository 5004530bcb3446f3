#pragma once

#include "driver/campaign/FindingGroup.h"
#include "driver/campaign/Judge.h"
#include "oracles/quality/Quality.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace rafuzz {

using SignatureKey = std::pair<OracleKind, std::string>;

/// The sum of many trials. The order in which they are added does not matter.
struct Tally {
  uint64_t Cases = 0, Executed = 0, Rejected = 0;
  /// Those that reached the allocator.
  uint64_t Instructions = 0;
  /// Cases in which greedy had nothing to allocate.
  uint64_t Idle = 0;
  /// Cases that ended before their last function, and those that failed as
  /// their RUN line expects.
  uint64_t Incomplete = 0, ExpectedFailures = 0;
  /// LLVM's message for one of the Rejected.
  std::string RejectionExample;
  EventCounts Events;
  OracleCounts Passed, Failed;
  QualityTally Quality;
  std::map<SignatureKey, uint64_t> Unsupported;
  std::map<FindingGroup::Key, FindingGroup> Groups;
  double CPUSeconds = 0, WallSeconds = 0;
  /// The places of the features that the subject has shown.
  BitVector Covered;
  /// Of the subject, covered or not.
  uint64_t NumEdges = 0;

  /// Returns the groups of the subject's findings, which must have their
  /// Status.
  SmallVector<FindingGroup *, 0> add(const Request &Origin, unsigned Offset,
                                     const Trial &T);
  /// Adds another campaign's counts, but not its findings.
  void addCounts(const Tally &Other);

  /// Adds all of another campaign on the same subjects.
  void merge(const Tally &Other);
  /// Returns whether any of the places is new.
  bool cover(ArrayRef<Feature> Features);
  uint64_t edgesCovered() const;
  uint64_t statesCovered() const { return Covered.count() - edgesCovered(); }

  uint64_t unsupported(OracleKind Oracle) const;
  /// The groups that the subject has, the new ones first.
  std::vector<const FindingGroup *> findings() const;
  bool hasFinding(CauseStatus Verdict) const;
  /// Fails with the reason if no oracle has checked any code.
  Error requireCheckedCode() const;

  FindingGroup &groupOf(const Finding &F, bool Paired);
  /// Adds G to the group with its key.
  void addGroup(const FindingGroup &G);
};

} // namespace rafuzz
