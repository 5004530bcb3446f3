#include "driver/campaign/Corpus.h"
#include "driver/campaign/Record.h"
#include "driver/coverage/DebugLines.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

class EachEngine : public testing::TestWithParam<std::string> {};

TEST_P(EachEngine, CarriesOnPastKnownFindingsAndLeavesACorpus) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"fuzz", "--engine", GetParam(), "--gen=asm-mir",
                               "--target=i386", "--cases=2500"},
                              &Out);
  ASSERT_EQ(Run.number("cases"), 2500) << Run.Errors;
  EXPECT_EQ(Run.number("rejected"), 0);
  EXPECT_TRUE(is_contained(Run.column("findings", "known"), "true"));
  EXPECT_GT(must(findFiles(Out / "out/corpus", {".bin"})).size(), 20U);

  // The record lists the seeded cases, so the rest were the engine's.
  uint64_t Seeded = 0;
  for (auto Cases :
       must(CampaignRecord::load(Out / "out/campaigns/stock.json")).Counted)
    Seeded += Cases.End - Cases.First;
  EXPECT_LT(Seeded, 2500U);
}

TEST_P(EachEngine, FindsAPlantedFault) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"matrix", "--engine", GetParam(), "--variant=no-recolor-fix",
                  "--gen=asm-mir", "--target=i386", "--cases=50000"},
                 &Out);
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
}

INSTANTIATE_TEST_SUITE_P(Engines, EachEngine,
                         testing::Values("libfuzzer", "afl"), nameOfParameter);

CommandResult runByHand(const Scratch &Folder, StringRef Options,
                        std::vector<std::string> Command) {
  Command.insert(Command.begin(),
                 {"env", "-C", Folder / "",
                  ("RAFUZZ_OPTIONS=--gen=bench " + Options).str(),
                  "AFL_SKIP_CPUFREQ=1", "AFL_NO_UI=1", "AFL_NO_AFFINITY=1",
                  "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                  "AFL_FORKSRV_INIT_TMOUT=300000"});
  return must(runCommand(to_vector_of<StringRef>(Command)));
}

TEST(FuzzTargets, LibFuzzerRunsByHandAndStopsAtANewFinding) {
  Scratch Folder;
  std::string Target = programPath("rafuzz-libfuzzer");
  Folder.write("corpus/empty", "");
  CommandResult Clean =
      runByHand(Folder, "", {Target, "corpus", "-runs=300", "-seed=1"});
  EXPECT_EQ(Clean.Status, 0) << Clean.Errors;
  EXPECT_GT(must(findFiles(Folder / "corpus", {""})).size(), 10U);

  CommandResult Faulty = runByHand(Folder, "--variant=stage-restarts",
                                   {Target, "corpus", "-runs=3000", "-seed=1"});
  EXPECT_NE(Faulty.Status, 0);
  EXPECT_CONTAINS(Faulty.Errors, "Test unit written to");
  EXPECT_EQ(rafuzz({"replay", Folder / "rafuzz-out"}).Status, 1);
}

TEST(FuzzTargets, StopAtAKnownAssertionThatAVariantTripsMoreOften) {
  Scratch Folder;
  Folder.write("corpus/empty", "");
  CommandResult Run = runByHand(
      Folder, "--variant=" + getTestInput("trips-known-assertion.patch"),
      {programPath("rafuzz-libfuzzer"), "corpus", "-runs=20000", "-seed=1"});
  EXPECT_CONTAINS(Run.Errors, "new finding in");
  EXPECT_CONTAINS(Run.Errors, "Test unit written to");
}

TEST(FuzzTargets, AFLRunsByHandInPersistentMode) {
  Scratch Folder;
  Subject Built;
  Folder.write("in/start", "any bytes will do");
  CommandResult Run =
      runByHand(Folder, "",
                {"afl-fuzz", "-i", "in", "-o", "out", "-E", "400", "-s", "1",
                 "-t", "20000", "--", programPath("rafuzz-afl")});
  EXPECT_EQ(Run.Status, 0) << Run.Output;
  EXPECT_CONTAINS(must(readFile(Folder / "out/default/fuzzer_stats")),
                  "persistent");
  EXPECT_GT(must(findFiles(Folder / "out/default/queue", {""})).size(), 5U);
}

TEST(Features, IncludeEdgesAndStates) {
  Subject Stock;
  Request Seeded = {.Generator = "bench",
                    .Target = "x86_64",
                    .Seed = 5,
                    .First = 9,
                    .WantsFeatures = true};
  Outcome First = must(Stock.J.runOnSubject(Seeded));
  EXPECT_TRUE(any_of(First.Features, std::mem_fn(&Feature::isEdge)));
  EXPECT_FALSE(all_of(First.Features, std::mem_fn(&Feature::isEdge)));
}

TEST(Corpus, BytesGiveTheSeededCaseAgain) {
  Subject Stock;
  Request Seeded = {
      .Generator = "bench", .Target = "x86_64", .Seed = 5, .First = 9};
  Outcome First = must(Stock.J.runOnSubject(Seeded));
  CaseCodec Codec({{.Generator = "asm-mir", .Target = "arm"}, Seeded});
  Outcome Again = must(Stock.J.runOnSubject(
      Codec.decode(CaseCodec::encode(Seeded, First.BytesUsed))));
  EXPECT_EQ(Again.OutputHash, First.OutputHash);
}

// Engines are fond of long runs of one byte.
TEST(Generators, TakeAnyBytes) {
  Subject Stock;
  for (const GeneratorInfo &G : Stock.J.catalogue()) {
    if (G.Family.empty())
      continue;
    for (char Byte : {'\0', '\x01', '\x7f', '\xff'}) {
      Outcome O =
          must(Stock.J.runOnSubject({.What = Mode::Describe,
                                     .Generator = G.Name,
                                     .Target = G.Targets.front(),
                                     .Bytes = std::string(4096, Byte)}));
      EXPECT_EQ(O.Rejection, "") << G.Name << ' ' << int(Byte);
    }
  }
}

TEST(Minimize, KeepsFewerFilesWithTheSameEdges) {
  Scratch Folder;
  rafuzzJSON({"fuzz", "--gen=bench", "--cases=300"}, &Folder);
  Invocation Small = rafuzzJSON(
      {"minimize", Folder / "out", "--out", Folder / "small"}, nullptr);
  ASSERT_EQ(Small.Status, 0) << Small.Errors;
  const json::Object &Kept = *Small.Result.getObject("kept");
  EXPECT_LT(Kept.getInteger("files"), Small.number("cases"));

  Invocation Text = rafuzzJSON({"minimize", Folder / "small", "--text",
                                "--files=3", "--out", Folder / "text"},
                               nullptr);
  // A few edges depend on what earlier cases have left in the allocator's
  // caches.
  EXPECT_NEAR(*Text.Result.getObject("coverage")->getInteger("edges"),
              *Kept.getInteger("edges"), 25);
  EXPECT_EQ(rafuzzJSON({"check", Folder / "text"}, &Folder).number("cases"), 3);
  EXPECT_CONTAINS(
      rafuzz({"minimize", Folder / "small", "--out", Folder / "text"}).Errors,
      "empty folder");
}

TEST(Coverage, GrowsWithTheCorpusAndHasPages) {
  Scratch Folder;
  auto LinesOfSplitKit = [&](const std::string &Path) {
    Invocation Run = rafuzzJSON({"coverage", Path}, &Folder);
    EXPECT_EQ(Run.Status, 0) << Run.Errors;
    for (auto [File, Lines] :
         zip(Run.column("files", "file"), Run.column("files", "covered")))
      if (File == "SplitKit.cpp")
        return std::stoi(Lines);
    return -1;
  };
  rafuzzJSON({"fuzz", "--gen=bench", "--cases=100"}, &Folder);
  EXPECT_GT(LinesOfSplitKit(Folder / "out"),
            5 * LinesOfSplitKit(Folder.write(
                    "small.ll", "define i32 @f(i32 %x) {\n ret i32 %x\n}\n")));
  EXPECT_CONTAINS(must(readFile(Folder / "out/coverage/index.html")),
                  "RegAllocGreedy.cpp");
}

TEST(Coverage, LeavesOutDebugOutputAndNothingElse) {
  BitVector Lines = findDebugLines(
      "void f() {\n  LLVM_DEBUG({\n    g();\n  });\n  h();\n}\nvoid A::print(S "
      "&OS) {\n  if (x) {\n  }\n  y();\n}\nint i;\n");
  EXPECT_EQ(to_vector(Lines.set_bits()),
            (SmallVector<unsigned>{2, 3, 4, 7, 8, 9, 10, 11}));
}

TEST(Sanitizer, SeesAUseAfterFreeThatNothingElseDoes) {
  Scratch Out;
  std::string Variant =
      "--variant=" + projectFile("tests/inputs/reads-freed-interval.patch");
  Invocation Run =
      rafuzzJSON({"matrix", Variant, "--sanitize=address", "--gen=asm-mir",
                  "--target=x86_64", "--cases=2000"},
                 &Out);
  ASSERT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
  EXPECT_CONTAINS(Run.column("findings", "signature").at(0),
                  "heap-use-after-free");
  EXPECT_EQ(rafuzz({"replay", Run.column("findings", "path").at(0)}).Status, 1);
  EXPECT_EQ(
      rafuzz({"replay", Run.column("findings", "path").at(0), Variant}).Status,
      0);
  EXPECT_EQ(rafuzzJSON({"fuzz", "--sanitize=address", "--gen=mir",
                        "--target=x86_64", "--cases=300"},
                       &Out)
                .Status,
            0);
}

} // namespace
} // namespace rafuzz
