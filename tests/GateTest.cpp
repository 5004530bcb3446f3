#include "driver/gate/Report.h"
#include "driver/gate/Steering.h"
#include "model/ChangedLines.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

using Strings = std::vector<std::string>;

Invocation gate(const std::string &Patch, const Scratch &Out,
                const Strings &More = {}, unsigned Cases = 600) {
  Strings Arguments = {
      "gate",          "--patch",         projectFile(Patch),
      "--gen=asm-mir", "--target=x86_64", "--cases=" + utostr(Cases)};
  append_range(Arguments, More);
  return rafuzzJSON(Arguments, &Out);
}

std::string verdictOf(const Invocation &Run) {
  return Run.Result.getString("verdict").value_or(Run.Errors).str();
}

TEST(Gate, FailsAFaultWithItsReducedFindingAlone) {
  Scratch Out;
  Invocation Run =
      gate("allocator/faults/split-keeps-components.patch", Out,
           {"--markdown", Out / "report.md", "--junit", Out / "report.xml"});
  EXPECT_EQ(Run.Status, 1) << Run.Errors;
  EXPECT_TRUE(is_contained(Run.column("findings", "oracle"), "connected"));
  EXPECT_FALSE(is_contained(Run.column("findings", "known"), "true"));
  // The patch only removes a line.
  EXPECT_EQ(Run.column("lines", "removed"), Strings{"true"});
  EXPECT_NE(Run.column("lines", "cases").at(0), "0");

  std::string Reduced = Run.column("findings", "path").at(0) + "/reduced";
  EXPECT_EQ(
      rafuzzJSON({"replay", Reduced}, nullptr).column("replays", "reproduced"),
      Strings{"true"});
  EXPECT_CONTAINS(must(readFile(Out / "report.md")), "## rafuzz gate: fail");
  EXPECT_CONTAINS(must(readFile(Out / "report.xml")), "failures=\"2\"");
}

TEST(Gate, AHeuristicTweakFailsOnlyAsNFC) {
  Scratch Out;
  // Its header says that the output must not change, which gate ignores.
  std::string Tweak = "allocator/faults/heavier-hints.patch";
  Invocation Run = gate(Tweak, Out);
  EXPECT_EQ(verdictOf(Run), "pass") << Run.Output;
  EXPECT_GT(Run.Result.getObject("outputs")->getInteger("changed"), 0);
  EXPECT_GT(Run.Result.getObject("outputs")->getInteger("changed_with_cost"),
            0);
  EXPECT_NE(Run.column("spill_cost", "better").back(), "0");
  EXPECT_GT(Run.Result.getObject("compile_time")->getInteger("cases"), 0);

  Run = gate(Tweak, Out, {"--nfc"});
  EXPECT_EQ(Run.Status, 1);
  EXPECT_EQ(Run.column("findings", "oracle"), Strings{"differential"});
}

class HarmlessPatch : public testing::TestWithParam<std::string> {};

TEST_P(HarmlessPatch, PassesAsNFC) {
  Scratch Out;
  Invocation Run =
      gate("tests/inputs/harmless/" + GetParam() + ".patch", Out, {"--nfc"});
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
  EXPECT_GT(Run.Result.getObject("outputs")->getInteger("compared"), 500);
  EXPECT_EQ(Run.Result.getArray("fixed")->size(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Gate, HarmlessPatch,
                         testing::Values("comment", "rename", "helper",
                                         "public-header"),
                         nameOfParameter);

TEST(Gate, DoesNotPassAPatchThatNeverRuns) {
  Scratch Out;
  Invocation Run = gate("tests/inputs/never-runs.patch", Out, {}, 100);
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(verdictOf(Run), "inconclusive");
  EXPECT_EQ(Run.column("lines", "cases"), (Strings{"null", "null", "0"}));
}

TEST(Gate, NamesTheKnownFindingThatAPatchFixes) {
  Scratch Out;
  Invocation Run =
      gate("tests/inputs/keeps-hints-in-order.patch", Out, {}, 100);
  EXPECT_EQ(verdictOf(Run), "pass") << Run.Output;
  EXPECT_EQ(*Run.Result.get("fixed"),
            json::Value(
                Strings{"ppc-accumulator-hint", "stress-hint-outside-order"}));
}

TEST(Gate, FailsOneMiscompileUnderASignatureThatStockHasToo) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"gate", "--patch",
                  projectFile("tests/inputs/rare-lane-miscompile.patch"),
                  "--gen=lane-mir", "--target=riscv64", "--cases=6000"},
                 &Out);
  ASSERT_EQ(verdictOf(Run), "fail") << Run.Output;
  EXPECT_TRUE(is_contained(Run.column("findings", "kind"), "wrong-lane"));
  for (const std::string &Count : Run.column("findings", "count"))
    EXPECT_LT(std::stoi(Count), 17) << "the sign test would have sufficed";
}

TEST(Gate, DoesNotPassAPatchThatLeavesMoreCasesWithoutAVerdict) {
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"gate", "--patch", projectFile("tests/inputs/repeats-recoloring.patch"),
       "--gen=asm-mir", "--target=i386", "--cases=3000"},
      &Out);
  EXPECT_EQ(verdictOf(Run), "inconclusive");
  EXPECT_TRUE(
      is_contained(Run.column("unsupported_rises", "significant"), "true"))
      << Run.Output;
}

TEST(Gate, NamesTheFastAllocatorWhenAPatchBreaksIt) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"gate", "--patch",
                  projectFile("tests/inputs/wrong-fast-allocator.patch"),
                  "--gen=ir", "--target=ppc64", "--cases=60"},
                 &Out);
  ASSERT_EQ(verdictOf(Run), "fail") << Run.Output;
  for (const std::string &Pass : Run.column("findings", "pass"))
    EXPECT_EQ(Pass, "regallocfast");
  std::string Path = Run.column("findings", "path").at(0);
  EXPECT_CONTAINS(must(readFile(Path + "/reduced/report.md")),
                  "# [regallocfast] ");
  EXPECT_EQ(rafuzz({"replay", Path}).Status, 1);
  EXPECT_EQ(rafuzz({"replay", Path, "--variant=stock"}).Status, 0);
}

TEST(Gate, ReportsAPatchThatItCannotJudge) {
  Scratch Out;
  std::string Patch =
      Out.write("stale.patch", "--- a/llvm/lib/CodeGen/SplitKit.cpp\n+++ "
                               "b/llvm/lib/CodeGen/SplitKit.cpp\n"
                               "@@ -1 +1 @@\n-not there\n+x\n");
  std::string Report = Out.write("report.md", "rafuzz gate: pass");
  Invocation Run =
      rafuzzJSON({"gate", "--patch", Patch, "--markdown", Report}, &Out);
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(verdictOf(Run), "error");
  EXPECT_CONTAINS(Run.Errors, "Hunk #1 FAILED");
  EXPECT_CONTAINS(must(readFile(Report)), "Hunk #1 FAILED");

  EXPECT_CONTAINS(rafuzz({"gate", "--patch", Patch, "--junit", Patch}).Errors,
                  "would replace");
  Run = rafuzz({"gate", "--patch", Patch, "--llvm-build", Out / "."});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_CONTAINS(Run.Errors, "configured LLVM for Ninja");
}

TEST(Gate, KeepsAPatchsTextAsText) {
  Review R = {.Patch = "<b>\"&```\x1b[2J\xff", .Is = Verdict::Inconclusive};
  R.Lines.push_back({{"X.cpp", 1, 1, "A | `B` <i>"}, 0});
  EXPECT_CONTAINS(asMarkdown(R), "````\n<b>\"&```?[2J\xEF\xBF\xBD\n````");
  EXPECT_CONTAINS(asMarkdown(R), "| `` + A \\| `B` <i> `` |");
  EXPECT_CONTAINS(asJUnit(R), "name=\"&lt;b&gt;&quot;&amp;");
  EXPECT_FALSE(StringRef(asTerminalText(R)).contains('\x1b'));
}

TEST(Gate, SteersToWhereAChangedLineRuns) {
  std::vector<Request> Turns;
  for (int I = 0; I != 10; ++I)
    Turns.push_back({.Generator = "g", .Target = itostr(I), .Count = 200});
  Steering Wheel(Turns, 1);
  uint64_t All = 0, Aimed = 0, Mutants = 0;
  for (int I = 0; I != 5000; ++I) {
    Request R = Wheel.next({});
    for (Trial T = {.Baseline = Outcome()}; T.Offset != R.Count; ++T.Offset) {
      bool Runs = R.Target == "7" && (R.First + T.Offset) % 100 == 0;
      T.Subject.Lines = char(Runs ? LineState::Run : LineState::NotRun);
      Wheel.learn(R, T);
    }
    All += R.Count;
    Aimed += R.Target == "7" ? R.Count : 0;
    Mutants += R.Bytes.has_value();
  }
  EXPECT_GT(Aimed, All / 2);
  EXPECT_LT(Aimed, All * 19 / 20);
  EXPECT_GT(Mutants, 0U);
  EXPECT_EQ(Wheel.busiest().Target, "7");
}

TEST(Installation, RunsFromAnotherFolderWithItsOwnCache) {
  Scratch Home;
  cantFail(runChecked(
      {"cmake", "--install", paths::Build, "--prefix", Home / "prefix"}));
  // The source is lent, and so is ccache's folder, to save time.
  std::string Cache = Home / "cache/rafuzz";
  ASSERT_FALSE(sys::fs::create_directories(Cache));
  ASSERT_FALSE(sys::fs::create_link(
      paths::LLVMSource, Cache + "/" + sys::path::filename(paths::LLVMSource)));
  std::string Compiled =
      must(runCommand({"ccache", "--get-config", "cache_dir"})).Output;
  CommandResult Run = must(runCommand(
      {"env", "-C", Home.Path, "XDG_CACHE_HOME=" + Home / "cache",
       "CCACHE_DIR=" + StringRef(Compiled).rtrim().str(), "prefix/bin/rafuzz",
       "matrix", "--variant=tied-def-not-spilled", "--cases=2000"}));
  // It takes the runners to catch this one.
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
  EXPECT_TRUE(sys::fs::exists(Home / "rafuzz-out/findings"));
  EXPECT_GE(must(findFiles(Cache, {".lock"})).size(), 2U);
}

} // namespace
} // namespace rafuzz
