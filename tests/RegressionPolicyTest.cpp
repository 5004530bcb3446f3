#include "driver/campaign/Tally.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

Finding createFinding(FindingKind Kind, CauseStatus Status) {
  Finding F = Finding::create(Kind, getKindName(Kind), "", "greedy");
  F.Status = Status;
  return F;
}

class RegressionPolicy : public testing::Test {
protected:
  void addCases(unsigned Count, std::vector<Finding> Ours,
                std::vector<Finding> Theirs,
                Provenance Source = Provenance::Seeded) {
    Trial T = {.Baseline = Outcome(), .Source = Source};
    T.Subject.Findings = std::move(Ours);
    T.Baseline->Completed = Theirs.empty();
    T.Baseline->Findings = std::move(Theirs);
    while (Count--)
      Sum.add({.Generator = "any"}, 0, T);
  }

  const FindingGroup &getGroup(const Finding &F) {
    return Sum.Groups.at(FindingGroup::getKey(F));
  }

  Tally Sum;
  Finding Miscompile = createFinding(FindingKind::WrongLane, CauseStatus::New);
  Finding KnownMiscompile =
      createFinding(FindingKind::WrongLane, CauseStatus::Known);
  Finding KnownCrash =
      createFinding(FindingKind::Assertion, CauseStatus::Known);
};

TEST_F(RegressionPolicy, OneCaseOfANewCauseFailsEvenAsAMutant) {
  addCases(30, {}, {KnownMiscompile});
  addCases(1, {Miscompile}, {}, Provenance::Mutated);
  EXPECT_TRUE(getGroup(Miscompile).isRegression());
}

TEST_F(RegressionPolicy, ANewFindingOfBothSidesIsNoRegression) {
  addCases(500, {Miscompile}, {Miscompile});
  EXPECT_FALSE(getGroup(Miscompile).isRegression());
  EXPECT_TRUE(getGroup(Miscompile).isNew());
}

TEST_F(RegressionPolicy, AKnownBugNeedsTheSignTestOnIndependentCases) {
  addCases(100, {KnownCrash}, {}, Provenance::Mutated);
  addCases(4, {KnownCrash}, {});
  EXPECT_TRUE(getGroup(KnownCrash).isKnown());
  EXPECT_FALSE(getGroup(KnownCrash).isInDoubt());
  addCases(8, {KnownCrash}, {});
  EXPECT_TRUE(getGroup(KnownCrash).isInDoubt());
  addCases(8, {KnownCrash}, {});
  EXPECT_TRUE(getGroup(KnownCrash).isRegression());
  addCases(15, {}, {KnownCrash});
  EXPECT_TRUE(getGroup(KnownCrash).isKnown());
}

TEST_F(RegressionPolicy, AHeuristicMissNeedsTheSignTestWithoutAnEntry) {
  Finding Miss = createFinding(FindingKind::WitnessFits, CauseStatus::New);
  addCases(3, {Miss}, {});
  EXPECT_FALSE(getGroup(Miss).isRegression());
}

TEST_F(RegressionPolicy, OneFileFailsEvenWithAKnownBug) {
  addCases(1, {KnownCrash}, {}, Provenance::File);
  EXPECT_TRUE(getGroup(KnownCrash).isRegression());
}

TEST_F(RegressionPolicy, AnUndecidedCauseIsADoubt) {
  Finding Undecided =
      createFinding(FindingKind::WrongLane, CauseStatus::Undecided);
  addCases(1, {Undecided}, {});
  EXPECT_TRUE(getGroup(Undecided).isInDoubt());
  EXPECT_FALSE(getGroup(Undecided).isKnown());
}

TEST_F(RegressionPolicy, TurningACrashIntoAMiscompileFails) {
  addCases(1, {Miscompile}, {KnownCrash});
  EXPECT_TRUE(getGroup(Miscompile).isRegression());
}

TEST_F(RegressionPolicy, OnlyARewordedCrashIsExempt) {
  Finding Reworded = createFinding(FindingKind::Assertion, CauseStatus::New);
  Reworded.Signature = "other words";
  addCases(1, {Reworded}, {KnownCrash});
  EXPECT_FALSE(getGroup(Reworded).isRegression());
  Reworded.SourceFile = "Another.cpp";
  addCases(1, {Reworded}, {KnownCrash});
  EXPECT_TRUE(getGroup(Reworded).isRegression());
}

} // namespace

} // namespace rafuzz
