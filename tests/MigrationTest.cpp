// tests/inputs/campaign-format-1 was written before findings had a kind or a
// cause.

#include "driver/campaign/FindingFolder.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

class FormatOne : public testing::Test {
protected:
  FormatOne() {
    cantFail(runChecked(
        {"cp", "-r", getTestInput("campaign-format-1"), Directory / "out"}));
  }

  static uint64_t countFindings(const Invocation &Run) {
    uint64_t Sum = 0;
    for (const std::string &Count : Run.column("findings", "count"))
      Sum += std::stoi(Count);
    return Sum;
  }

  void expectNothingLost() {
    for (StringRef Path :
         must(findFindingFolders(getTestInput("campaign-format-1")))) {
      StringRef Name = Path.rsplit('/').second;
      EXPECT_EQ(
          must(readFile(Directory / "out/findings/" + Name + "/finding.json")),
          must(readFile(Path + "/finding.json")));
    }
  }

  /// As the record has them.
  static constexpr int64_t Cases = 912;
  static constexpr uint64_t Findings = 12;
  Scratch Directory;
};

TEST_F(FormatOne, OpensInReport) {
  ASSERT_EQ(rafuzz({"report", Directory / "out"}).Status, 0);
  std::string Page = must(readFile(Directory / "out/report.html"));
  for (StringRef Path : must(findFindingFolders(Directory / "out")))
    EXPECT_CONTAINS(Page, Path);
}

TEST_F(FormatOne, OpensInMerge) {
  Invocation Run = rafuzzJSON(
      {"merge", Directory / "out", "--out", Directory / "all"}, nullptr);
  EXPECT_EQ(Run.number("cases"), Cases) << Run.Errors;
  EXPECT_EQ(countFindings(Run), Findings);
  EXPECT_EQ(must(findFindingFolders(Directory / "all")).size(),
            must(findFindingFolders(Directory / "out")).size());
}

TEST_F(FormatOne, OpensInReplay) {
  Strings Reproduced = rafuzzJSON({"replay", Directory / "out"}, nullptr)
                           .column("replays", "reproduced");
  EXPECT_EQ(
      Reproduced,
      Strings(must(findFindingFolders(Directory / "out")).size(), "true"));
}

TEST_F(FormatOne, ResumesAndGetsItsCauses) {
  Invocation Run = rafuzzJSON({"fuzz", "--gen=bench", "--cases=1"}, &Directory);
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
  EXPECT_EQ(Run.number("cases"), Cases + 1);
  EXPECT_EQ(countFindings(Run), Findings);
  EXPECT_TRUE(
      is_contained(Run.column("findings", "cause"), "stress-order-limit"));
  expectNothingLost();
}

TEST_F(FormatOne, CorpusFilesStillRun) {
  Invocation Run = rafuzzJSON(
      {"minimize", Directory / "out", "--out", Directory / "small"}, nullptr);
  EXPECT_EQ(
      Run.number("cases"),
      int64_t(must(findFiles(Directory / "out/corpus", {".bin"})).size()));
  EXPECT_EQ(Run.number("rejected"), 0);
}

} // namespace

} // namespace rafuzz
