#include "driver/InputFile.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

uint64_t runsOf(const Outcome &O, unsigned Depth, Overhead Kind) {
  return O.Cost.Counts[Depth][size_t(Kind)];
}

TEST(Quality, WeighsEachKindByItsBlocksFrequency) {
  // The loop runs four times, and its statement leaves no register alone.
  Case Input = {.Name = "loop.ll",
                .Text = R"(
define void @f() nounwind {
entry:
  %q = call ptr asm sideeffect "", "=r"()
  br label %loop
loop:
  call void asm sideeffect "", "~{ax},~{bx},~{cx},~{dx},~{si},~{di},~{bp}"()
  call void asm sideeffect "", "r"(i32 77)
  %again = load volatile i1, ptr %q
  br i1 %again, label %loop, label %exit, !prof !0
exit:
  ret void
}
!0 = !{!"branch_weights", i32 3, i32 1}
)",
                .Flags = {"-mtriple=i386-unknown-linux-gnu"}};
  Subject Stock;
  Outcome O = must(Stock.J.examine(Input));
  ASSERT_EQ(O.Rejection, "");
  constexpr double Once = SpillCost::Once;
  EXPECT_EQ(runsOf(O, 0, Overhead::Spill), Once);
  EXPECT_NEAR(runsOf(O, 1, Overhead::Reload), 4 * Once, 1);
  EXPECT_NEAR(runsOf(O, 1, Overhead::Remat), 4 * Once, 1);
  EXPECT_EQ(runsOf(O, 1, Overhead::Spill) + runsOf(O, 0, Overhead::Reload), 0U);
}

TEST(Licm, HoistedConstantsMakeTheOuterLoopReload) {
  Case Input = must(readInputFile(projectFile("corpus/outer-loop-reloads.ll"),
                                  {}, /*Execute=*/true));
  Subject Stock, Patched("licm-pressure");
  Outcome Before = must(Stock.J.examine(Input));
  Outcome After = must(Patched.J.examine(Input));
  EXPECT_EQ(runsOf(Before, 2, Overhead::Reload), 0U);
  EXPECT_LT(2 * runsOf(After, 1, Overhead::Reload),
            runsOf(Before, 1, Overhead::Reload));
  EXPECT_TRUE(Before.Passed[OracleKind::Execution] &&
              After.Passed[OracleKind::Execution]);
}

TEST(Licm, ACampaignReportsWinsAndLosses) {
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"matrix", "--variant=licm-pressure", "--target=ppc64le", "--cases=100"},
      &Out);
  EXPECT_EQ(Run.number("executed"), 100);
  const json::Object &Quality = *Run.Result.getObject("quality");
  EXPECT_EQ(Quality.getInteger("compared"), 100);
  EXPECT_GT(Quality.getInteger("better"), 10);
  EXPECT_GT(Quality.getInteger("worse"), 0);
  EXPECT_GT(Quality.getInteger("fewer_reloads"),
            Quality.getInteger("more_reloads"));
}

TEST(Quality, AFindingReplaysAgainstItsBaseline) {
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"matrix", "--variant=cold-weighs-more", "--cases=5000"}, &Out);
  ASSERT_EQ(Run.column("findings", "oracle").at(0), "quality");
  Invocation Again =
      rafuzzJSON({"replay", Run.column("findings", "path").at(0)}, nullptr);
  EXPECT_EQ(Again.column("replays", "reproduced"),
            std::vector<std::string>{"true"});
}

} // namespace
} // namespace rafuzz
