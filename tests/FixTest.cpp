#include "driver/campaign/CauseResolver.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

Strings getEntriesOf(const Patch &Fix) {
  SmallVector<StringRef> Names;
  SplitString(Fix.field("Mends"), Names);
  return {Names.begin(), Names.end()};
}

FindingFolder loadEntry(const Twine &Name) {
  return must(FindingFolder::load(projectFile("crashes/" + Name)));
}

/// A failed allocation hides most findings, so it is no fix. The first of these
/// cannot be allocated. The second loops on stock where it should fail or
/// split.
constexpr StringRef RunOutOfRegisters[] = {"recolor-use-after-free",
                                           "urgent-eviction-loop"};

class EachFix : public testing::TestWithParam<std::string> {
protected:
  Patch Fix = must(Variant::resolve(GetParam())).Patches.at(0);
};

TEST_P(EachFix, AloneRemovesTheFindingsOfItsReproducers) {
  ASSERT_FALSE(getEntriesOf(Fix).empty());
  for (const std::string &Name : getEntriesOf(Fix)) {
    FindingFolder Known = loadEntry(Name);
    // Without the sanitizer, a use after free could pass for fixed.
    Outcome O =
        must(Subject(Known.Variant + "," + Fix.Name).J.examine(Known.Input));
    EXPECT_TRUE(O.Completed) << Name;
    EXPECT_EQ(O.Executed, Known.Input.Execute) << Name;
    EXPECT_EQ(O.AllocationFailed, is_contained(RunOutOfRegisters, Name))
        << Name;
    EXPECT_FALSE(O.findByIdentity(Known.What)) << Name;
    EXPECT_TRUE(O.Passed[Known.What.Oracle] || O.Failed[Known.What.Oracle])
        << Name;
  }
}

TEST_P(EachFix, HasReproducersThatNoOtherEntryClaims) {
  Strings Own = getEntriesOf(Fix);
  ArrayRef<KnownBug> All = must(getKnownBugs());
  std::vector<KnownBug> Others = All;
  erase_if(Others,
           [&](const KnownBug &Bug) { return is_contained(Own, Bug.Name); });

  for (const std::string &Name : Own) {
    FindingFolder Known = loadEntry(Name);
    Subject Stock(Known.Variant);
    auto Resolve = [&](ArrayRef<KnownBug> Bugs) {
      Outcome O = must(Stock.J.examine(Known.Input));
      cantFail(CauseResolver(Stock.J, Bugs, 2).resolve(Known.Input, O));
      const Finding *F = O.findByIdentity(Known.What);
      EXPECT_TRUE(F) << Name;
      return F ? *F : Finding();
    };
    EXPECT_TRUE(is_contained(Own, Resolve(All).Cause)) << Name;
    Finding Without = Resolve(Others);
    EXPECT_EQ(Without.Status, CauseStatus::New)
        << Name << ": " << Without.Cause;
  }
}

INSTANTIATE_TEST_SUITE_P(Fixes, EachFix,
                         testing::ValuesIn(must(shippedVariants(Shelf::Fixes))),
                         nameOfParameter);

TEST(Fixes, ApplyTogether) {
  Subject Fixed("fixes");
  for (const Patch &Fix : Fixed.Built.Subject.Patches) {
    for (const std::string &Name : getEntriesOf(Fix)) {
      Outcome O = must(Fixed.J.examine(loadEntry(Name).Input));
      EXPECT_TRUE(O.Completed && O.Findings.empty()) << Name;
      EXPECT_EQ(O.AllocationFailed, is_contained(RunOutOfRegisters, Name))
          << Name;
    }
  }
}

} // namespace

} // namespace rafuzz
