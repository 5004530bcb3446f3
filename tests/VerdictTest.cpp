// What a run says about code that it could not check, and whom it blames.

#include "driver/InputFile.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

constexpr StringLiteral Identity = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n";

TEST(Unchecked, ARunThatChecksNothingIsAnErrorWithTheReason) {
  Scratch Out;
  std::string Simple = Out.write("f.ll", Identity);
  for (const auto &[Arguments, Reason] :
       std::initializer_list<std::pair<Strings, StringRef>>{
           {{"check", getTestInput("fast-pad-no-reload.ll")}, "regallocfast"},
           {{"check", getTestInput("copy-chain-folded.mir")},
            "does not run greedy"},
           {{"check", Simple, "--", "-regalloc=basic"}, "regallocbasic"},
           {{"check", Simple, "--", "-regalloc=pbqp"}, "regallocpbqp"},
           {{"check", Out.write("empty.ll", "@g = global i8 0\n")},
            "no function"},
           {{"fuzz", "--gen=bench", "--cases=2", "--llc",
             writeScript(Out, "llc",
                         R"(case "$*" in *.mir*) echo no MIR >&2; exit 1 ;; esac
exec timeout 60 llc-22 "$@")")},
            "rejects the input: no MIR"}}) {
    Invocation Run = rafuzzJSON(Arguments, &Out);
    EXPECT_EQ(Run.Status, 2) << Arguments[1];
    EXPECT_CONTAINS(Run.Errors, "nothing was checked");
    EXPECT_CONTAINS(Run.Errors, Reason);
  }
}

TEST(Unchecked, TheSummaryCountsWhatWasNotChecked) {
  Scratch Out;
  Invocation Run =
      rafuzz({"check", "--out", Out / "out", Out.write("f.ll", Identity),
              getTestInput("copy-chain-folded.mir")});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_CONTAINS(Run.Output,
                  "proved 1 functions, refuted 0 and could not check 1");
}

TEST(Unchecked, TheRewriterIsCheckedWhereGreedyHasNoWork) {
  Scratch Out;
  std::string File = getTestInput("no-virtual-register.mir");
  EXPECT_EQ(rafuzzJSON({"check", File}, &Out).Status, 0);
  Invocation Run = rafuzzJSON(
      {"check", "--variant", getTestInput("rewriter-erases-kill.patch"), File},
      &Out);
  EXPECT_EQ(Run.Status, 1);
  EXPECT_EQ(Run.column("findings", "pass"), Strings{"virtregrewriter"});
}

TEST(Unchecked, NoFunctionIsSkippedWhereAModulePassSplitsThePipeline) {
  Scratch Out;
  std::string File = Out.write(
      "two.ll", (Identity + "define void @g() {\n  ret void\n}\n").str());
  EXPECT_EQ(*rafuzzJSON({"check", "--target=aarch64", File}, &Out)
                 .Result.get("checker"),
            json::Value(json::Object{
                {"proved", 2}, {"refuted", 0}, {"unsupported", 0}}));
}

TEST(Unchecked, IRFromBeforeOptimizationIsNamed) {
  Scratch Out;
  auto GetWarnings = [&](StringRef Flag) {
    cantFail(runChecked({paths::Compiler, "-xc", "--target=riscv64-linux-gnu",
                         "-march=rv64gcv", "-ffreestanding", "-O2", "-Xclang",
                         Flag, "-c", "-emit-llvm", "-o", Out / "f.bc",
                         getTestInput("riscv-multiply-add.c")}));
    return rafuzzJSON({"check", Out / "f.bc"}, &Out)
        .column("warnings", "message");
  };
  EXPECT_CONTAINS(GetWarnings("-disable-llvm-passes").at(0), "never optimized");
  EXPECT_EQ(GetWarnings("-w"), Strings{});
}

TEST(Exhaustion, AFileThatRunsOutOfRegistersReducesAndBisects) {
  Scratch Out;
  std::string File = getTestInput("asm-fits-but-fails.ll");
  Strings Signature = {"out of registers although an assignment exists"};
  EXPECT_EQ(rafuzzJSON({"check", File}, &Out).column("findings", "signature"),
            Signature);
  EXPECT_EQ(
      rafuzzJSON({"reduce", File, "-o", Out / "small.ll"}, nullptr).Status, 0);
  EXPECT_EQ(rafuzzJSON({"check", Out / "small.ll"}, &Out)
                .column("findings", "signature"),
            Signature);
  EXPECT_EQ(rafuzzJSON({"bisect", File, "--llc=llc-22"}, nullptr)
                .column("results", "outcome"),
            Strings{"bad"});
}

TEST(CrashAnywhere, NamesItsPassAndReducesAndBisects) {
  Scratch Out;
  std::string File = getTestInput("coalescer-drops-def.mir");
  Invocation Run = rafuzzJSON({"check", File}, &Out);
  EXPECT_EQ(Run.column("findings", "oracle"), Strings{"crash"}) << Run.Errors;
  EXPECT_EQ(Run.column("findings", "pass"), Strings{"register-coalescer"});
  EXPECT_EQ(
      rafuzzJSON({"reduce", File, "-o", Out / "small.mir"}, nullptr).Status, 0);
  EXPECT_CONTAINS(must(readFile(Out / "small.md")),
                  "# [register-coalescer] Crash");
  EXPECT_EQ(rafuzzJSON({"bisect", File, "--llc=llc-22"}, nullptr)
                .column("results", "outcome"),
            Strings{"bad"});
}

TEST(CrashAnywhere, InInstructionSelectionIsListedApartAndErasesNoFinding) {
  Scratch Out;
  std::string File = Out.write(
      "two.ll",
      must(readFile(projectFile("crashes/wrong-multiply-add/input.ll"))) + R"(
define i32 @unselectable() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
})");
  Invocation Run = rafuzzJSON({"check", File}, &Out);
  EXPECT_EQ(Run.column("findings", "pass"), (Strings{"riscv-isel", "greedy"}))
      << Run.Errors;
  EXPECT_EQ(Run.column("findings", "outside_allocation"),
            (Strings{"true", "false"}));
  EXPECT_CONTAINS(rafuzz({"check", "--out", Out / "out", File}).Output,
                  "Outside register allocation:");
}

TEST(CrashAnywhere, AnInvalidFunctionBeforeGreedyBlamesThePassThatMadeIt) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"matrix", "--variant",
                               getTestInput("wrong-coalescer-lanes.patch"),
                               "--gen=ir", "--target=x86_64", "--cases=100"},
                              &Out);
  ASSERT_EQ(Run.Status, 1) << Run.Errors;
  for (auto [Oracle, Pass] :
       zip(Run.column("findings", "oracle"), Run.column("findings", "pass")))
    EXPECT_TRUE(Oracle != "verifier" || Pass == "register-coalescer") << Pass;
  EXPECT_FALSE(is_contained(rafuzzJSON({"replay", Out / "out"}, nullptr)
                                .column("replays", "reproduced"),
                            "false"));
}

TEST(ExpectedFailure, OfARunLineIsNoFinding) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"check", llvmTest("AMDGPU/wwm-regalloc-error.ll")}, &Out);
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
  EXPECT_EQ(Run.number("expected_failures"), 1);
}

TEST(UsageError, IsOneLineWithTheFileAndTheCause) {
  Scratch Out;
  for (const auto &[File, Cause] :
       std::initializer_list<std::pair<std::string, StringRef>>{
           {paths::Build + "/lib/runner-x86_64", "neither IR, MIR nor bitcode"},
           {Out.write("flag.ll",
                      ("; RUN: llc -hoist-nothing\n" + Identity).str()),
            "-hoist-nothing"},
           {Out.write(
                "mips.ll",
                "; RUN: llc -mtriple=mips -mcpu=mips32\n"
                "define void @f() \"interrupt\"=\"sw0\" {\n  ret void\n}\n"),
            "not supported on pre-MIPS32R2"}}) {
    Invocation Run = rafuzzJSON({"check", File}, &Out);
    EXPECT_EQ(Run.Status, 2);
    EXPECT_EQ(count(Run.Errors, '\n'), 1) << Run.Errors;
    EXPECT_CONTAINS(Run.Errors, File);
    EXPECT_CONTAINS(Run.Errors, Cause);
  }
}

TEST(Attribution, NamesTheCoalescerForAResultThatItSpoils) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"reduce", "--execute", getTestInput("zext-of-undef-phi.ll"),
                  "-o", Out / "small.ll"},
                 nullptr);
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  EXPECT_CONTAINS(must(readFile(Out / "small.md")),
                  "# [register-coalescer] Wrong code");
  Invocation Right = rafuzzJSON({"check", "--execute", Out / "small.ll", "--",
                                 "-join-liveintervals=false"},
                                &Out);
  EXPECT_EQ(Right.Status, 0) << Right.Errors;
}

TEST(Attribution, ACrashOnTheWayLosesNoFinding) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"check", "--execute", "--variant",
                               getTestInput("crashes-without-coalescing.patch"),
                               getTestInput("zext-of-undef-phi.ll")},
                              &Out);
  EXPECT_EQ(Run.column("findings", "signature"), Strings{"the result is wrong"})
      << Run.Errors;
}

TEST(Attribution, NamesThePassThatFirstBreaksTheVerifier) {
  Subject Stock;
  Case Input = must(readInputFile(
      projectFile("crashes/identity-copy-defines-lanes/input.mir"),
      {AllocatorOnlyFlag}, /*Execute=*/false));
  EXPECT_EQ(must(Stock.J.examine(Input)).Findings.at(0).Pass,
            "virtregrewriter");
}

TEST(Timeout, OfAVariantIsRelativeToTheBaseline) {
  Subjects Built = must(Subjects::build(
      must(Variant::resolve(getTestInput("loops-without-events.patch"))),
      Variant(), 2));
  unsigned Timeouts = 0;
  for (const Trial &T :
       must(must(Judge::start(Built))
                .run({.Generator = "bench", .Target = "x86_64", .Count = 16})))
    for (const Finding &F : T.Subject.Findings)
      Timeouts += F.Kind == FindingKind::TimeLimit && F.Pass == "greedy";
  EXPECT_GT(Timeouts, 1U);
  EXPECT_LT(Timeouts, 16U);
}

TEST(Replay, OfAnInputWithoutCodeIsAnError) {
  Scratch Out;
  cantFail(
      runChecked({"cp", "-r", projectFile("crashes/fold-into-physical-pair"),
                  Out / "finding"}));
  for (StringRef Text : {"", "# Only a comment.\n"}) {
    Out.write("finding/input.mir", Text);
    EXPECT_EQ(rafuzz({"replay", Out / "finding"}).Status, 2) << Text.str();
  }
}

} // namespace

} // namespace rafuzz
