#include "driver/campaign/FindingFolder.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

using Strings = std::vector<std::string>;

TEST(Fuzz, TheSameSeedGivesTheSameResultAtAnyNumberOfJobs) {
  Scratch Out;
  auto Run = [&](const char *Seed, const char *Jobs) {
    (void)sys::fs::remove_directories(Out / "out");
    json::Object Result =
        *must(json::parse(rafuzz({"fuzz", "--json", "--cases=2500", Seed, Jobs,
                                  "--out", Out / "out"})
                              .Output))
             .getAsObject();
    Result.erase("cpu_seconds");
    Result.erase("wall_seconds");
    // A few edges depend on what earlier cases have left in the allocator's
    // caches.
    Result.erase("coverage");
    return formatv("{0:2}", json::Value(std::move(Result))).str();
  };
  std::string One = Run("--seed=3", "--jobs=1");
  EXPECT_CONTAINS(One, "\"signature\"");
  EXPECT_EQ(One, Run("--seed=3", "--jobs=3"));
  EXPECT_NE(One, Run("--seed=4", "--jobs=3"));
}

TEST(Fuzz, StockHasOnlyKnownFindings) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"fuzz", "--cases=4000"}, &Out);
  EXPECT_EQ(Run.Status, 0) << Run.Output;
  EXPECT_EQ(Run.number("cases"), 4000);
  EXPECT_EQ(Run.number("rejected"), 0);
  EXPECT_GT(Run.number("executed"), 0);
}

TEST(Fuzz, ANewFindingIsSavedReducedAndReplayed) {
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"fuzz", "--variant=stage-restarts", "--gen=bench", "--cases=200"}, &Out);
  ASSERT_EQ(Run.Status, 1) << Run.Errors;
  std::string Folder = Run.column("findings", "path").at(0);
  EXPECT_CONTAINS(must(readFile(Folder + "/evidence.txt")), "RS_Split");
  EXPECT_CONTAINS(must(readFile(Folder + "/command.txt")), "rafuzz replay");
  EXPECT_LT(must(readFile(Folder + "/reduced/input.mir")).size(),
            must(readFile(Folder + "/input.mir")).size());
  for (const std::string &Path : {Folder, Folder + "/reduced"}) {
    EXPECT_EQ(rafuzz({"replay", Path}).Status, 1);
    EXPECT_EQ(rafuzz({"replay", Path, "--variant=stock"}).Status, 0);
  }
}

TEST(Fuzz, BadOptionsAreErrors) {
  for (auto [Option, Message] :
       {std::pair("--target=vax", "choose from x86_64"),
        {"--gen=nothing", "choose from mir"},
        {"--time=soon", "duration"},
        {"--variant=nothing", "neither a variant"},
        {"--cases=-1", "cases"},
        {"--out=/dev/null/x", "/dev/null/x"}}) {
    Invocation Run = rafuzz({"fuzz", Option});
    EXPECT_EQ(Run.Status, 2) << Option;
    EXPECT_CONTAINS(Run.Errors, Message);
  }
}

TEST(Help, ShowsExamples) {
  EXPECT_CONTAINS(rafuzz({"--help"}).Output, "rafuzz matrix --all");
  EXPECT_CONTAINS(rafuzz({"check", "--help"}).Output, "rafuzz check --execute");
}

TEST(Differential, NamesTheFirstEventAtWhichTheVariantsPart) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"matrix", "--variant=heavier-hints", "--cases=2000"}, &Out);
  std::string Evidence =
      must(readFile(Run.column("findings", "path").at(0) + "/evidence.txt"));
  EXPECT_CONTAINS(Evidence, "part at allocator event");
  EXPECT_CONTAINS(Evidence, "baseline: ");
}

TEST(Matrix, AnUnmetDeclarationFails) {
  Scratch Folder;
  std::string Text =
      must(readFile(projectFile("allocator/faults/stage-restarts.patch")));
  std::string Patch =
      Folder.write("claim.patch", "Expect: same-behaviour\n" + Text);
  Invocation Run =
      rafuzzJSON({"matrix", "--variant", Patch, "--cases=100"}, &Folder);
  EXPECT_EQ(Run.Status, 1);
  EXPECT_CONTAINS(Run.column("variants", "observed").at(0), "stage");
}

TEST(Crashes, EachKnownFindingStillReproduces) {
  Invocation Run = rafuzzJSON({"replay", projectFile("crashes")}, nullptr);
  Strings Paths = Run.column("replays", "path");
  EXPECT_EQ(Paths, must(findFindingFolders(projectFile("crashes"))))
      << Run.Errors;
  std::string List = must(readFile(projectFile("crashes/README.md")));
  for (auto [Path, Reproduced] :
       zip(Paths, Run.column("replays", "reproduced"))) {
    EXPECT_EQ(Reproduced, "true") << Path;
    EXPECT_CONTAINS(List, sys::path::filename(Path).str());
  }
}

TEST(Crashes, StockAllocatesTheRecoloringFixsTestCase) {
  Subject Stock;
  Outcome O = must(Stock.J.examine(
      must(FindingFolder::load(projectFile("crashes/evicts-fixed-register")))
          .Input));
  EXPECT_TRUE(O.Completed && !O.AllocationFailed && O.Findings.empty());
}

} // namespace
} // namespace rafuzz
