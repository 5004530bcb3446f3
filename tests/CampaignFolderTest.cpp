#include "driver/campaign/CampaignFolder.h"
#include "driver/campaign/FindingFolder.h"
#include "fuzzers/ByteSource.h"
#include "support/Files.h"
#include "tests/Support.h"
#include <set>

namespace rafuzz {
namespace {

using Strings = std::vector<std::string>;
using Cases = std::vector<CampaignRecord::Cases>;

Invocation fuzz(const Scratch &Folder, Strings More) {
  More.insert(More.begin(), {"fuzz", "--gen=asm-mir", "--target=i386"});
  return rafuzzJSON(std::move(More), &Folder);
}

CampaignRecord recordIn(const std::string &Folder) {
  return must(CampaignRecord::load(Folder + "/campaigns/stock.json"));
}

TEST(Resuming, TwoRunsAddUpToOneOfTheirLength) {
  Scratch Split, Whole;
  fuzz(Split, {"--cases=700"});
  Invocation Second = fuzz(Split, {"--cases=500"}),
             Once = fuzz(Whole, {"--cases=1200"});
  EXPECT_CONTAINS(Second.Errors, "after 700 cases");
  for (StringRef Key : {"cases", "events", "checker"})
    EXPECT_EQ(*Second.Result.get(Key), *Once.Result.get(Key)) << Key.str();
  EXPECT_FALSE(Once.column("findings", "count").empty());
  EXPECT_EQ(Second.column("findings", "count"),
            Once.column("findings", "count"));
  EXPECT_EQ(recordIn(Split / "out").Counted, (Cases{{1, 0, 1200}}));
}

TEST(Resuming, AnotherVariantHasCountsOfItsOwn) {
  Scratch Folder;
  fuzz(Folder, {"--cases=30"});
  EXPECT_EQ(fuzz(Folder, {"--cases=20", "--variant=no-extra-reg-info"})
                .number("cases"),
            20);
  EXPECT_EQ(fuzz(Folder, {"--cases=1"}).number("cases"), 31);
}

TEST(Resuming, OnlyAFewExamplesOfASignatureAreKept) {
  Scratch Folder;
  Strings Signatures;
  for (unsigned Run = 0; Run != 5; ++Run)
    Signatures = fuzz(Folder, {"--cases=400"}).column("findings", "signature");
  StringMap<unsigned> Folders;
  for (const std::string &Path : must(findFindingFolders(Folder / "out")))
    EXPECT_LE(++Folders[must(FindingFolder::load(Path)).What.Signature], 3U);
  EXPECT_EQ(Folders.size(), Signatures.size());
}

TEST(Resuming, ARunWithABadOptionSkipsNoCases) {
  Scratch Folder;
  EXPECT_EQ(fuzz(Folder, {"--gen=nothing"}).Status, 2);
  fuzz(Folder, {"--cases=5"});
  EXPECT_EQ(recordIn(Folder / "out").Counted, (Cases{{1, 0, 5}}));
}

TEST(Resuming, ASecondRunAtOnceIsRefused) {
  Scratch Folder;
  auto Held = must(FolderLock::take(Folder / "out"));
  Invocation Run = fuzz(Folder, {"--cases=1"});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_CONTAINS(Run.Errors, "another run");
  EXPECT_EQ(fuzz(Folder, {"--cases=1", "--shard=0"}).Status, 0);
}

TEST(Resuming, AFullDiskIsNamedAndDamagesNothing) {
  Scratch Folder;
  fuzz(Folder, {"--cases=100"});
  std::string Before = must(readFile(Folder / "out/campaigns/stock.json"));
  // Past this size a write fails, as it does on a full disk.
  CommandResult Full = must(runCommand(
      {"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=5000",
       programPath("rafuzz"), "fuzz", "--cases=100", "--out", Folder / "out"}));
  EXPECT_EQ(Full.Status, 2);
  EXPECT_CONTAINS(Full.Errors, "stock.json': File too large");
  EXPECT_EQ(must(readFile(Folder / "out/campaigns/stock.json")), Before);
  EXPECT_EQ(fuzz(Folder, {"--cases=1"}).number("cases"), 101);
}

TEST(Shards, AreDisjointAndMergeToTheirUnion) {
  Scratch Folder;
  std::string Out = "--out=" + Folder / "out";
  std::set<std::string> Signatures;
  for (StringRef Variable :
       {"SLURM_ARRAY_TASK_ID=0", "JOB_COMPLETION_INDEX=7"}) {
    must(runCommand({"env", Variable, programPath("rafuzz"), "fuzz",
                     "--gen=asm-mir", "--target=i386", "--cases=500", Out}));
    CampaignRecord Shard = recordIn(Folder / "out/shard-" + Variable.back());
    for (const FindingGroup *G : Shard.Sum.findings())
      Signatures.insert(G->Signature);
  }
  EXPECT_LT(recordIn(Folder / "out/shard-0").Counted.back().End,
            recordIn(Folder / "out/shard-7").Counted.front().First);

  // Naming a shard twice, or merging again, adds nothing.
  for (unsigned Round = 0; Round != 2; ++Round) {
    Invocation Merged =
        rafuzzJSON({"merge", Folder / "out", Folder / "out/shard-7", "--out",
                    Folder / "all"},
                   nullptr);
    EXPECT_EQ(Merged.number("cases"), 1000) << Merged.Errors;
    EXPECT_EQ(Merged.column("campaigns", "repeated"), Strings{"0"});
    Strings Found = Merged.column("findings", "signature");
    EXPECT_EQ(std::set(Found.begin(), Found.end()), Signatures);
    for (const std::string &Path : Merged.column("findings", "path"))
      EXPECT_TRUE(StringRef(Path).starts_with(Folder / "all") &&
                  !errorToBool(FindingFolder::load(Path).takeError()));
  }
  EXPECT_EQ(
      rafuzzJSON({"fuzz", "--gen=bench", "--cases=5", "--out", Folder / "all"},
                 nullptr)
          .number("cases"),
      1005);
}

TEST(Shards, MergeSaysWhenRunsOverlap) {
  Scratch One, Other;
  fuzz(One, {"--cases=30"});
  fuzz(Other, {"--cases=20"});
  EXPECT_EQ(
      rafuzzJSON({"merge", One / "out", Other / "out", "--out", One / "all"},
                 nullptr)
          .column("campaigns", "repeated"),
      Strings{"20"});
}

TEST(Shards, CanExitWithZeroOnFindings) {
  Scratch Folder;
  Invocation Run =
      fuzz(Folder, {"--cases=50", "--variant=stage-restarts", "--exit-zero"});
  EXPECT_EQ(Run.Status, 0);
  EXPECT_TRUE(is_contained(Run.column("findings", "known"), "false"));
}

TEST(Limits, LargeOrDeepInputIsRefused) {
  Scratch Folder;
  std::string Deep =
      Folder.write("deep.ll", "@g = global " + std::string(200000, '{'));
  EXPECT_CONTAINS(rafuzzJSON({"check", Deep}, &Folder).Errors,
                  "nest deeper than the limit");
  std::string Large = Folder.write("large.ll", "");
  must(runCommand({"truncate", "--size=1T", Large}));
  EXPECT_CONTAINS(rafuzzJSON({"check", Large}, &Folder).Errors,
                  "larger than the limit");
  std::string Quoted = Folder.write(
      "quoted.ll", "; " + std::string(2000, '(') +
                       "\n@s = global [2000 x i8] c\"" +
                       std::string(2000, '[') +
                       "\"\ndefine i32 @f(i32 %x) {\n ret i32 %x\n}\n");
  EXPECT_EQ(rafuzzJSON({"check", Quoted}, &Folder).Status, 0);
}

TEST(Limits, ACaseThatEatsMemoryIsAFinding) {
  Scratch Folder;
  Invocation Run = rafuzzJSON({"matrix", "--variant",
                               projectFile("tests/inputs/eats-memory.patch"),
                               "--gen=bench", "--cases=20"},
                              &Folder);
  EXPECT_EQ(Run.column("findings", "signature"),
            Strings{"the memory limit is reached"})
      << Run.Errors;
}

std::string damage(std::string Text, ByteSource &Bytes) {
  size_t At = Bytes.below(Text.size());
  switch (Bytes.below(4)) {
  case 0:
    return Text.substr(0, At);
  case 1:
    return Text.erase(At, Bytes.between(1, 40));
  case 2:
    Text[At] = Bytes.below(256);
    return Text;
  default:
    // Valid JSON with a wrong value gets furthest.
    At = std::min(Text.find("\":", At), Text.size() - 2) + 2;
    return Text.replace(At, Text.find_first_of(",}", At) - At,
                        Bytes.pick({"null", "-1", "1e308", "\"\"", "[]", "{}",
                                    "18446744073709551615", "\"../..\"", "0"}));
  }
}

TEST(DamagedFiles, NeverCrashRafuzz) {
  Scratch Folder;
  std::string Finding =
      fuzz(Folder, {"--cases=300"}).column("findings", "path").at(0);
  std::string Record = Folder / "out/campaigns/stock.json";
  Strings Report = {"report", Folder / "out"}, Replay = {"replay", Finding};
  std::pair<std::string, Strings> Uses[] = {
      {Record,
       {"fuzz", "--gen=bench", "--cases=1", "--jobs=1", "--out",
        Folder / "out"}},
      {Record, {"merge", Folder / "out", "--out", Folder / "all"}},
      {Record, Report},
      {Finding + "/finding.json", Replay},
      {Finding + "/finding.json", Report},
      {Finding + "/input.mir", Replay},
      {Finding + "/input.mir", Report}};
  for (unsigned Seed = 0; Seed != 84; ++Seed) {
    ByteSource Bytes(Seed, 0);
    auto &[File, Command] = Uses[Seed % std::size(Uses)];
    std::string Whole = must(readFile(File));
    cantFail(writeFile(File, damage(Whole, Bytes)));
    Invocation Run = rafuzz(Command);
    EXPECT_TRUE(Run.Status == 0 || Run.Status == 1 ||
                (Run.Status == 2 && StringRef(Run.Errors).contains("error: ")))
        << "seed " << Seed << ": " << Run.Errors;
    cantFail(writeFile(File, Whole));
  }
}

} // namespace
} // namespace rafuzz
