#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

constexpr StringLiteral Marked =
    "define i32 @marked(i32 %x) {\n  ret i32 %x\n}\n";

/// The installed llc, after Prelude has run for an input that is Marked.
std::string wrapLLC(const Scratch &Directory, const Twine &Prelude) {
  return writeScript(Directory, "llc",
                     "if grep -qs @marked -- \"$@\"; then\n" + Prelude +
                         "\nfi\nexec timeout 60 llc-22 \"$@\"");
}

Invocation checkWith(const Scratch &Out, const std::string &LLC) {
  return rafuzzJSON({"check", "--llc", LLC, Out.write("marked.ll", Marked)},
                    &Out);
}

TEST(ExternalLLC, MustFirstCompileAKnownFunction) {
  Scratch Out;
  for (const std::string &Program :
       {std::string("opt-22"), std::string("/bin/true"),
        writeScript(Out, "banner", "echo LLVM version 22.1.8")}) {
    EXPECT_EQ(checkWith(Out, Program).Status, 2) << Program;
    EXPECT_EQ(rafuzzJSON({"fuzz", "--cases=1", "--llc", Program}, &Out).Status,
              2)
        << Program;
  }
}

TEST(ExternalLLC, DifferentAssemblyOfTwoRunsIsAFinding) {
  Scratch Out;
  auto CountDifferences = [&](const std::string &LLC) {
    Subjects Built = must(Subjects::buildFor(LLC, 2));
    return must(must(Judge::start(Built))
                    .examine({"marked.ll", Marked.str()}, /*Repeat=*/true))
        .Failed[OracleKind::Differential];
  };
  EXPECT_EQ(CountDifferences(must(findProgram("llc-22"))), 0U);
  EXPECT_EQ(CountDifferences(wrapLLC(Out, "echo \"# $$\"")), 1U);
}

TEST(ExternalLLC, ASignalWithoutAStackDumpIsACrash) {
  Scratch Out;
  EXPECT_EQ(checkWith(Out, wrapLLC(Out, "kill -SEGV $$"))
                .column("findings", "signature"),
            Strings{"SIGSEGV"});
}

TEST(ExternalLLC, RunsAgainIfSomeoneTerminatesIt) {
  Scratch Out;
  std::string LLC =
      wrapLLC(Out, "mkdir " + shellQuote(Out / "once") + " && kill -TERM $$");
  EXPECT_EQ(checkWith(Out, LLC).Status, 0);
}

TEST(ExternalLLC, ASlowVerifierIsNoTimeout) {
  Scratch Out;
  Invocation Run = checkWith(
      Out,
      wrapLLC(
          Out,
          R"(case "$*" in *-verify-machineinstrs*) while :; do :; done ;; esac)"));
  EXPECT_EQ(Run.column("findings", "signature"), Strings{});
  EXPECT_CONTAINS(Run.Output, "exceeds the time limit");
}

TEST(ExternalLLC, NeedsNoOptionForTheReference) {
  Scratch Out;
  std::string LLC = writeScript(
      Out, "llc", R"(case "$*" in *-optimize-regalloc*) exit 1 ;; esac
exec timeout 60 llc-22 "$@")");
  EXPECT_EQ(rafuzzJSON({"check", "--execute", "--llc", LLC,
                        projectFile("crashes/wrong-multiply-add/input.ll")},
                       &Out)
                .column("findings", "kind"),
            Strings{"wrong-result"});
}

TEST(ExternalLLC, ShowsAStoredFindingByAnotherSymptom) {
  EXPECT_EQ(rafuzzJSON({"replay", "--llc=llc-22",
                        projectFile("crashes/wrong-multiply-add")},
                       nullptr)
                .column("replays", "reproduced"),
            Strings{"true"});
  EXPECT_EQ(rafuzzJSON({"bisect", "--llc=llc-22",
                        projectFile("crashes/undefined-lane-live-in")},
                       nullptr)
                .column("results", "outcome"),
            Strings{"bad"});
}

TEST(ExternalLLC, AnUpgradeStartsANewRecordAndKeepsTheOld) {
  Scratch Out;
  auto CountCases = [&](const Twine &Prelude) {
    return rafuzzJSON({"fuzz", "--gen=bench", "--cases=2", "--llc",
                       wrapLLC(Out, Prelude)},
                      &Out)
        .number("cases");
  };
  EXPECT_EQ(CountCases(": before"), 2);
  EXPECT_EQ(CountCases(": before"), 4);
  EXPECT_EQ(CountCases(": after"), 2);
  EXPECT_EQ(rafuzzJSON({"merge", Out / "out", "--out", Out / "all"}, nullptr)
                .column("campaigns", "cases")
                .size(),
            2U);
}

} // namespace

} // namespace rafuzz
