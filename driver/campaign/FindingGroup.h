#pragma once

#include "worker/Protocol.h"

namespace rafuzz {

/// In the order of CauseStatus, as in files and JSON.
inline constexpr StringLiteral CauseStatusNames[] = {"new", "known",
                                                     "undecided", "obsolete"};

/// The findings with one signature and one cause. The base class describes the
/// best example. Its methods are the regression policy of every command.
struct FindingGroup : Finding {
  using Key = std::tuple<OracleKind, std::string, CauseStatus, std::string>;

  struct Example {
    /// The baseline has the finding too, so it says nothing about the subject.
    bool InBoth = false;
    /// The baseline runs out of registers, which makes for a poorer test.
    bool BaselineFails = false;
    uint64_t Size = 0;
    Request Origin;
    Finding What;

    auto rank() const {
      return std::tie(InBoth, BaselineFails, Size, Origin.First);
    }
  };

  /// An example on disk.
  struct Folder {
    std::string Path;
    /// Lower is better.
    uint64_t Rank = 0;
    /// This campaign made it, and may remove it.
    bool IsOwn = false;
  };

  /// Cases, by which side has the finding.
  uint64_t OnlySubject = 0, OnlyBaseline = 0, InBoth = 0;
  /// How many of OnlySubject and of OnlyBaseline are no independent samples.
  uint64_t BredOnlySubject = 0, BredOnlyBaseline = 0;
  /// How many of OnlySubject are files that the baseline passes.
  uint64_t RegressedFiles = 0;
  bool Paired = false;
  /// The best few, best first.
  std::vector<Example> Examples;
  std::vector<Folder> Folders;
  /// The best folder's.
  std::string Path;
  /// The campaign's wall seconds when the subject first had it.
  double FirstSeen = 0;
  /// For `check`: every file with the finding.
  std::vector<std::string> Files;

  static Key getKey(const Finding &F) {
    return {F.Oracle, F.Signature, F.Status, F.Cause};
  }

  uint64_t count() const { return OnlySubject + InBoth; }
  /// Adds the counts and the saved examples of a group with the same key.
  void merge(const FindingGroup &Other);

  /// In standard deviations, how much more often the subject alone has it.
  double getSignTestScore() const;
  /// One case shows that the subject is at fault, and no statistics are needed.
  bool hasDecisiveCase() const;
  /// The subject is at fault, as opposed to its baseline.
  bool isRegression() const;
  /// The subject may be at fault, and the cases cannot tell.
  bool isInDoubt() const;
  /// Status, but New for a regression and Undecided for a doubt.
  CauseStatus getVerdict() const;
  bool isNew() const { return getVerdict() == CauseStatus::New; }
  bool isKnown() const { return getVerdict() == CauseStatus::Known; }
  /// For a table: the name of the verdict, in capitals if it needs attention.
  std::string getLabel() const;
};

/// The score of a sign test that counts, and the one that raises a doubt. They
/// are high because a run applies the test many times.
constexpr double SignificantScore = 4, DoubtfulScore = 3;

double computeSignTestScore(uint64_t OnlySubject, uint64_t OnlyBaseline);

} // namespace rafuzz
