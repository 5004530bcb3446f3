#include "driver/campaign/Corpus.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace rafuzz {
namespace {

Request cases(StringRef Target, uint64_t Seed, uint64_t Count) {
  return {.Generator = "csmith",
          .Target = Target.str(),
          .Seed = Seed,
          .Count = Count};
}

/// Seeds, by what their first program does.
constexpr uint64_t Returns = 6, Loops = 5, SpillsTiedDef = 2;

class CsmithOn : public testing::TestWithParam<std::string> {};

TEST_P(CsmithOn, AProgramRunsUnderSeveralSettings) {
  Subject Stock;
  std::set<uint64_t> Results, Outputs;
  for (const Trial &T : must(Stock.J.run(cases(GetParam(), Returns, 4)))) {
    // Four registers can be too few.
    if (T.Subject.AllocationFailed)
      continue;
    EXPECT_EQ(T.Subject.Passed[OracleKind::Execution], 1U)
        << T.Subject.Rejection;
    Results.insert(T.Subject.Result);
    Outputs.insert(T.Subject.OutputHash);
  }
  EXPECT_EQ(Results.size(), 1U);
  EXPECT_GT(Outputs.size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Targets, CsmithOn,
                         testing::Values("x86_64", "i386", "ppc64le", "ppc64",
                                         "ppc", "aarch64", "riscv64"),
                         nameOfParameter);

TEST(Csmith, ASeedGivesTheSameCaseWhichIsValidAsText) {
  Subject One, Other;
  Case Input = must(One.J.describe(cases("i386", Returns, 1)));
  Case Again = must(Other.J.describe(cases("i386", Returns, 1)));
  EXPECT_EQ(Input.Text, Again.Text);
  EXPECT_EQ(Input.Flags, Again.Flags);
  EXPECT_TRUE(must(One.J.examine(Input)).Passed[OracleKind::Execution]);

  // A wrong result that no allocator changes is not held against greedy.
  ++*Input.Expected;
  EXPECT_TRUE(
      must(One.J.examine(Input))
          .find(OracleKind::Execution,
                "the result is wrong, also with the reference allocator"));
}

TEST(Csmith, ACorpusKeepsTheProgramItself) {
  Subject Stock;
  Request R = cases("i386", Returns, 1);
  EXPECT_CONTAINS(must(CorpusFile::of(Stock.J, R, /*BytesUsed=*/64)).Content,
                  must(Stock.J.describe(R)).Text);
}

TEST(Csmith, AProgramThatLoopsIsCountedAndPassesNothing) {
  Subject Stock;
  for (const Trial &T : must(Stock.J.run(cases("i386", Loops, 2)))) {
    ASSERT_EQ(T.Subject.Unsupported.size(), 1U);
    EXPECT_EQ(T.Subject.Unsupported[0].Reason,
              "the Csmith program does not terminate");
    EXPECT_EQ(T.Subject.Passed.Values, OracleCounts().Values);
  }
}

TEST(Csmith, CatchesAMiscompileAndLeavesNoFile) {
  Scratch Here;
  ASSERT_FALSE(sys::fs::set_current_path(Here.Path));
  Subject Faulty("tied-def-not-spilled");
  EXPECT_TRUE(any_of(
      must(Faulty.J.run(cases("i386", SpillsTiedDef, 3))),
      [](const Trial &T) { return T.Subject.Failed[OracleKind::Checker]; }));
  std::error_code EC;
  EXPECT_EQ(sys::fs::directory_iterator(Here.Path, EC),
            sys::fs::directory_iterator());
  EXPECT_FALSE(sys::fs::set_current_path(projectFile("")));
}

} // namespace
} // namespace rafuzz
