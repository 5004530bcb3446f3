#include "driver/variants/StockPath.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

/// Script runs in Directory, with the rafuzz program in $rafuzz.
CommandResult runShell(const Scratch &Directory, const Twine &Script) {
  return must(runCommand({"env", "-C", Directory.Path,
                          "rafuzz=" + programPath("rafuzz"), "bash", "-c",
                          Script.str()}));
}

TEST(ExitStatus, OfAUsageErrorUnderStepStopsGitBisect) {
  EXPECT_EQ(rafuzz({"bisect", "f.ll", "--gti", ".", "--step"}).Status, 128);
  EXPECT_EQ(rafuzz({"bisect", "--step"}).Status, 128);
  EXPECT_EQ(rafuzz({"bisetc", "f.ll", "--step"}).Status, 128);
  EXPECT_EQ(rafuzz({"bisect", "f.ll", "--step", "--llvm-build=missing"}).Status,
            128);
  EXPECT_EQ(rafuzz({"bisect", "f.ll", "--gti", "--", "--step"}).Status, 2);
}

TEST(ExitStatus, OfAWriteErrorIsNoFinding) {
  Scratch Directory;
  Directory.write("f.ll", "define i32 @f(i32 %a) {\n  ret i32 %a\n}\n");
  for (StringRef Arguments : {"check --json --jobs=1 f.ll", "--help"}) {
    CommandResult Run =
        runShell(Directory, "\"$rafuzz\" " + Arguments + " >/dev/full");
    EXPECT_EQ(Run.Status, 2) << Arguments.str();
    EXPECT_CONTAINS(Run.Errors, "No space left on device");
  }
  EXPECT_EQ(runShell(Directory, "\"$rafuzz\" report . 2>/dev/full").Status, 2);
}

TEST(InputLimits, ApplyToAPipe) {
  Scratch Directory;
  for (StringRef Arguments :
       {"check --jobs=1", "gate --patch", "build --variant"}) {
    CommandResult Run =
        runShell(Directory, "yes | head -c 200M | \"$rafuzz\" " + Arguments +
                                " /dev/stdin");
    EXPECT_EQ(Run.Status, 2);
    EXPECT_CONTAINS(Run.Errors, "larger than the limit") << Arguments.str();
  }
  EXPECT_CONTAINS(runShell(Directory, "yes [ | head -n 2000 | \"$rafuzz\" "
                                      "check --jobs=1 /dev/stdin")
                      .Errors,
                  "nest deeper");
}

void copyCampaign(const Scratch &Directory) {
  cantFail(
      runChecked({"cp", "-r", projectFile("tests/inputs/campaign-format-1"),
                  Directory / "in"}));
}

TEST(Merge, RefusesToCopyADirectoryIntoItself) {
  Scratch Directory;
  copyCampaign(Directory);
  ASSERT_FALSE(sys::fs::create_link("in/findings", Directory / "link"));
  auto ListFiles = [&] { return runShell(Directory, "find . | sort").Output; };
  std::string Before = ListFiles();
  for (StringRef Out : {"in/findings", "./in/corpus/new/", "link/new"}) {
    CommandResult Run =
        runShell(Directory, "\"$rafuzz\" merge in --out " + Out);
    EXPECT_EQ(Run.Status, 2) << Out.str();
    EXPECT_CONTAINS(Run.Errors, "copied into itself");
  }
  EXPECT_EQ(ListFiles(), Before);
  for (StringRef Out : {"in", "in/merged", "in/merged"})
    EXPECT_EQ(
        runShell(Directory, "\"$rafuzz\" merge in --exit-zero --out " + Out)
            .Status,
        0);
}

TEST(Report, ReplacesOnlyAnEarlierReport) {
  Scratch Directory;
  copyCampaign(Directory);
  auto WriteReport = [&](const std::string &Path) {
    return rafuzz({"report", Directory / "in", "-o", Path}).Status;
  };
  for (const std::string &Path :
       {Directory / "in/campaigns/stock.json",
        Directory.write("notes.html", "<!doctype html>\n<title>Notes")}) {
    std::string Before = must(readFile(Path));
    EXPECT_EQ(WriteReport(Path), 2);
    EXPECT_EQ(must(readFile(Path)), Before);
  }
  std::string Page = Directory.write("empty.html", "");
  EXPECT_EQ(WriteReport(Page), 0);
  EXPECT_EQ(WriteReport(Page), 0);
}

TEST(BisectStep, DoesNotTestACommitWithoutItsChangeToATarget) {
  Scratch Repository;
  Repository.write("f.ll", "define i32 @f(i32 %a) {\n  ret i32 %a\n}\n");
  std::string File = "llvm/lib/CodeGen/VirtRegMap.cpp";
  Repository.write(File, must(readFile(stockPath(File))));
  CommandResult Created = runShell(Repository, R"(set -e
    commit() {
      echo "// $1" >>"$2" && git add .
      git -c user.name=rafuzz -c user.email=rafuzz@localhost commit -qm "$1"
      git tag "$1"
    }
    git init -q . && mkdir -p llvm/lib/Target/X86
    commit base README.md
    commit before README.md
    commit target llvm/lib/Target/X86/X86InstrInfo.cpp
    commit after README.md
    commit last README.md)");
  ASSERT_EQ(Created.Status, 0) << Created.Errors;
  auto RunStep = [&](StringRef Commit, StringRef Options = "") {
    return runShell(Repository, "git checkout -q " + Commit +
                                    " && \"$rafuzz\" bisect f.ll --git . "
                                    "--step --jobs=1 " +
                                    Options);
  };
  EXPECT_EQ(RunStep("base").Status, 0);
  EXPECT_EQ(RunStep("before").Status, 0);
  CommandResult Skipped = RunStep("target");
  EXPECT_EQ(Skipped.Status, 125);
  EXPECT_CONTAINS(Skipped.Output, "X86InstrInfo.cpp");

  // The change is still there when git has marked its commit as good.
  ASSERT_EQ(runShell(Repository,
                     "git bisect start last base && git bisect good target")
                .Status,
            0);
  EXPECT_EQ(RunStep("before").Status, 0);
  EXPECT_EQ(RunStep("after").Status, 125);
  for (StringRef Commit : {"before", "after"}) {
    CommandResult Built = RunStep(
        Commit,
        "--llc=my-llc --build-command='ln -sf \"$(which llc-22)\" my-llc'");
    EXPECT_EQ(Built.Status, 0) << Built.Output;
    EXPECT_CONTAINS(Built.Errors, " in rafuzz-out/bisect-");
  }
}

} // namespace
} // namespace rafuzz
