#include "tests/Support.h"

namespace rafuzz {
namespace {

constexpr OracleKind Remat = OracleKind::Remat;

bool blamesRematerializer(const Finding &F) {
  return F.Oracle == Remat || F.Oracle == OracleKind::Connected ||
         StringRef(F.Evidence).contains("EditPass");
}

/// Moving the def of sub1 to the front leaves it dead, and a piece apart.
Case deadSubDefinition(uint64_t Seed) {
  return {.Name = "dead-lane.mir",
          .Text = R"(---
name: main
tracksRegLiveness: true
body: |
  bb.0:
    undef %0.sub0:vreg_64 = V_MOV_B32_e32 1, implicit $exec
    %0.sub1:vreg_64 = V_MOV_B32_e32 2, implicit $exec
    %1:vgpr_32 = V_NOT_B32_e32 %0.sub0, implicit $exec
  bb.1:
    DS_WRITE_B32_gfx9 %1, %1, 0, 0, implicit $exec
...
)",
          .Flags = {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900",
                    AllocatorOnlyFlag},
          .RematSeed = Seed};
}

class RematTarget : public testing::TestWithParam<std::string> {};

TEST_P(RematTarget, EveryRollbackRestoresTheFunction) {
  constexpr uint64_t Count = 150;
  Subject Stock;
  uint64_t Rollbacks = 0, Passed = 0;
  for (const Trial &T : must(Stock.J.run({.Generator = "remat-graph",
                                          .Target = GetParam(),
                                          .Seed = 3,
                                          .Count = Count}))) {
    EXPECT_EQ(T.Subject.Rejection, "");
    for (const Finding &F : T.Subject.Findings)
      EXPECT_FALSE(blamesRematerializer(F)) << F.Signature << F.Evidence;
    Rollbacks += T.Subject.Events[Event::Rollback];
    Passed += T.Subject.Passed[Remat];
  }
  EXPECT_GE(Passed, Count * 9 / 10);
  EXPECT_GE(Rollbacks, 2 * Count);
}

INSTANTIATE_TEST_SUITE_P(Targets, RematTarget,
                         testing::Values("x86_64", "ppc64le", "riscv64",
                                         "amdgcn"),
                         nameOfParameter);

TEST(Remat, ExecutableCasesRunInAllThreeWays) {
  Subject Stock;
  for (const char *Target : {"x86_64", "ppc64le"})
    for (const Trial &T : must(Stock.J.run(
             {.Generator = "remat-executable", .Target = Target, .Count = 20})))
      EXPECT_EQ(T.Subject.Passed[OracleKind::Execution], 3U) << Target;
}

TEST(Remat, SplitsAnIntervalThatReorderingHasTakenApart) {
  Subject Stock, Unsplit("no-component-split");
  unsigned Caught = 0;
  for (uint64_t Seed = 0; Seed != 12; ++Seed) {
    Outcome Faulty = must(Unsplit.J.examine(deadSubDefinition(Seed)));
    if (!Faulty.Failed[OracleKind::Connected])
      continue;
    ++Caught;
    Outcome Sound = must(Stock.J.examine(deadSubDefinition(Seed)));
    EXPECT_TRUE(Sound.Findings.empty() && Sound.Passed[Remat]) << Seed;
  }
  EXPECT_GT(Caught, 0U);
}

TEST(Remat, RematsThatStayAreNoPassedRollback) {
  Subject Keeper("no-remat-rollback");
  Outcome O = must(Keeper.J.examine(deadSubDefinition(1)));
  EXPECT_TRUE(O.Findings.empty());
  EXPECT_EQ(O.Passed[Remat] + O.Events[Event::Rollback], 0U);
  EXPECT_TRUE(any_of(O.Unsupported,
                     [](const Unjudged &U) { return U.Oracle == Remat; }));
}

TEST(Remat, EachCheckCatchesItsFaultAndTheFindingReplays) {
  for (auto [Variant, Signature] :
       {std::pair("recreated-too-early", "does not restore"),
        {"recreated-with-hint", "allocated differently"},
        {"remat-keeps-long-interval", "differs from a fresh one"},
        {"remat-swaps-operands", "reads another value"},
        {"in-place-rollback", "Debug instruction has a slot index"}}) {
    Scratch Out;
    Invocation Run =
        rafuzzJSON({"matrix", "--variant", Variant, "--cases=500"}, &Out);
    EXPECT_CONTAINS(Run.column("findings", "signature").at(0), Signature);
    Invocation Again =
        rafuzzJSON({"replay", Run.column("findings", "path").at(0)}, nullptr);
    EXPECT_EQ(Again.column("replays", "reproduced"),
              std::vector<std::string>{"true"})
        << Variant;
  }
}

TEST(Remat, AFolderWithoutARematerializerIsNoVariant) {
  Scratch Empty;
  Invocation Run = rafuzz({"build", "--variant", Empty.Path.str().str()});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_CONTAINS(Run.Errors, "Rematerializer.h");
}

} // namespace
} // namespace rafuzz
