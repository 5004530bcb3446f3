#include "driver/InputFile.h"
#include "driver/reduce/Export.h"
#include "driver/reduce/MIRText.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"
#include "llvm/ADT/Sequence.h"

namespace rafuzz {
namespace {

/// Reduces the first generated case that the variant fails in this way.
Reduced reduceFirst(Subject &S, StringRef Generator, StringRef Target,
                    OracleKind Oracle) {
  for (Request R = {.Generator = Generator.str(),
                    .Target = Target.str(),
                    .Count = 20};
       ; R.First += R.Count)
    for (auto [I, T] : enumerate(must(S.J.run(R))))
      for (const Finding &F : T.Subject.Findings)
        if (F.Oracle == Oracle)
          return must(reduce(S.J, must(S.J.describe(R.slice(I, 1))), F));
}

TEST(Reduce, TurnsIRIntoASmallMIRTestThatAFreshLLCReproduces) {
  Scratch Folder;
  Invocation Run =
      rafuzzJSON({"reduce", projectFile("tests/inputs/x86-loops-unreduced.ll"),
                  "-o", Folder / "small.mir"},
                 nullptr);
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  EXPECT_EQ(Run.Result.getBoolean("reproducible"), true);
  EXPECT_EQ(Run.Result.getBoolean("finished"), true);
  EXPECT_LT(Run.number("lines"), 30);
  EXPECT_CONTAINS(must(readFile(Folder / "small.mir")), "-run-pass=greedy");
  EXPECT_CONTAINS(must(readFile(Folder / "small.md")), "The release llc");
  EXPECT_CONTAINS(rafuzzJSON({"check", Folder / "small.mir"}, &Folder)
                      .column("findings", "signature")
                      .at(0),
                  "illegal eviction");
}

TEST(Reduce, StopsAtItsTimeWithATestThatStillHasTheFinding) {
  Scratch Folder;
  Invocation Run =
      rafuzzJSON({"reduce", projectFile("tests/inputs/x86-loops-unreduced.ll"),
                  "--time=0.001", "-o", Folder / "part.ll"},
                 nullptr);
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  EXPECT_EQ(Run.Result.getBoolean("finished"), false);
  EXPECT_EQ(rafuzzJSON({"check", Folder / "part.ll"}, &Folder).Status, 1);
}

TEST(Reduce, KeepsTheWitnessOfAnExhaustion) {
  Subject Stock;
  Reduced R = reduceFirst(Stock, "asm-mir", "i386", OracleKind::Exhaustion);
  EXPECT_TRUE(R.Result.findByIdentity({.Kind = FindingKind::WitnessFits}));
  EXPECT_LT(count(R.Input.Text, '\n'), 30);
}

TEST(Reduce, KeepsAWrongResultWrongAndARightOneDefined) {
  Subject Stock, Faulty("tied-def-not-spilled");
  Reduced R =
      reduceFirst(Faulty, "executable-mir", "x86_64", OracleKind::Execution);
  EXPECT_TRUE(R.Result.Failed[OracleKind::Execution]);
  EXPECT_TRUE(must(Stock.J.examine(R.Input)).Passed[OracleKind::Execution]);
  EXPECT_EQ(StringRef(R.Input.Text).count("undef") +
                StringRef(R.Input.Text).count("IMPLICIT_DEF"),
            0U);
}

TEST(Reduce, PinsWhatOnlyAnOracleSeesWithChecksThatFileCheckAccepts) {
  Scratch Folder;
  std::string Found = rafuzzJSON({"matrix", "--variant=stage-restarts",
                                  "--gen=bench", "--cases=200"},
                                 &Folder)
                          .column("findings", "path")
                          .at(0);
  Invocation Run =
      rafuzzJSON({"reduce", Found, "-o", Folder / "pinned.mir"}, nullptr);
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  std::string Test = must(readFile(Folder / "pinned.mir"));
  EXPECT_CONTAINS(Test, "was at RS_Split");
  std::string LLC =
      StringRef(
          rafuzz({"build", "--program=llc", "--variant=stage-restarts"}).Output)
          .trim()
          .str();
  std::string Command =
      join(split(StringRef(Test).split("llc ").second.split('\n').first, "%s"),
           Folder / "pinned.mir");
  EXPECT_CONTAINS(Command, "| FileCheck");
  CommandResult Lit =
      must(runCommand({"sh", "-c",
                       formatv("PATH={0}:$PATH; timeout 60 {1} {2}",
                               paths::LLVMTools, shellQuote(LLC), Command)
                           .str()}));
  EXPECT_EQ(Lit.Status, 0) << Lit.Errors;
}

TEST(Reduce, RefusesAFileWithoutAFindingAndOverwritesNothingOfTheUsers) {
  Scratch Folder;
  Invocation Clean = rafuzz(
      {"reduce", Folder.write("f.ll", "define void @f() {\n  ret void\n}"),
       "-o", Folder / "x.ll"});
  EXPECT_EQ(Clean.Status, 2);
  EXPECT_CONTAINS(Clean.Errors, "no finding");

  std::string Text =
      must(readFile(projectFile("tests/inputs/x86-loops-since-19.ll")));
  EXPECT_EQ(
      rafuzz({"reduce", Folder.write("g.ll", Text), "-o", Folder / "g.ll"})
          .Status,
      2);
  EXPECT_EQ(must(readFile(Folder / "g.ll")), Text);

  Folder.write("notes.md", "mine");
  EXPECT_EQ(
      rafuzz({"reduce", Folder / "g.ll", "-o", Folder / "notes.mir"}).Status,
      0);
  EXPECT_EQ(must(readFile(Folder / "notes.md")), "mine");
  EXPECT_CONTAINS(must(readFile(Folder / "notes.draft.md")), "Reproducer");
}

TEST(Reduce, ReplacesNeitherAFindingsFilesNorAnEditedDraft) {
  Scratch Directory;
  Subject Stock;
  FindingFolder Saved =
      must(FindingFolder::load(projectFile("crashes/dead-copy-reload")));
  std::string Finding = must(Saved.save(Directory / "out", Stock.Built)).Path;
  for (const std::string &Input : {Finding, Saved.Input.Name})
    for (StringRef File : {"/input.mir", "/evidence.txt"})
      EXPECT_EQ(rafuzz({"reduce", Input, "-o", Finding + File.str()}).Status,
                2);
  EXPECT_EQ(must(readFile(Finding + "/input.mir")), Saved.Input.Text);

  Export Exported;
  for (StringRef Draft : {"first draft\n", "second draft\n"}) {
    Exported.Folder.Draft = Draft;
    cantFail(Exported.write(Directory / "small.mir"));
    EXPECT_CONTAINS(must(readFile(Directory / "small.md")), Draft);
  }
  std::string Edited =
      must(readFile(Directory / "small.md")).insert(7, "edited ");
  Directory.write("small.md", Edited);
  cantFail(Exported.write(Directory / "small.mir"));
  EXPECT_EQ(must(readFile(Directory / "small.md")), Edited);
  EXPECT_CONTAINS(must(readFile(Directory / "small.draft.md")), "second draft");
}

// Without `first`, `second` fails only in a process that has compiled an
// earlier candidate.
TEST(Reduce, ReturnsOnlyACaseThatFailsInAFreshProcess) {
  Subject Faulty(projectFile("tests/inputs/fails-by-name.patch"));
  Case Input = {"input.mir", "", {"-mtriple=x86_64", "-run-pass=greedy"}};
  for (StringRef Name : {"first", "second"})
    Input.Text +=
        formatv("---\nname: {0}\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                "    %0:gr32 = MOV32ri 1\n    $eax = COPY %0\n...\n",
                Name);
  Finding Crash = must(Faulty.J.examine(Input)).Findings.at(0);
  Reduced R = must(reduce(Faulty.J, Input, Crash));
  EXPECT_TRUE(
      must(Faulty.J.examine(R.Input)).find(Crash.Oracle, Crash.Signature))
      << R.Input.Text;
  EXPECT_FALSE(R.Input.Text.contains("COPY")) << R.Input.Text;
  EXPECT_TRUE(R.IsFinished);
}

/// The lit test for the first finding of Input, which is not reduced.
std::string exportTest(Judge &J, const Case &Input) {
  Outcome O = must(J.examine(Input));
  return must(Export::make(J, {Input, O, O.Findings.at(0)}, 1))
      .Folder.Input.Text;
}

TEST(Export, LimitsTheTimeOfAnInfiniteLoop) {
  Subject Stock;
  Case Input =
      must(FindingFolder::load(projectFile("crashes/urgent-eviction-loop")))
          .Input;
  std::string Test = exportTest(Stock.J, Input);
  EXPECT_TRUE(Test.starts_with("# RUN: timeout 60 llc ")) << Test;
  EXPECT_TRUE(is_contained(flagsOfRunLine(Test).value(), "-run-pass=greedy"));
}

TEST(Export, EndsLitsDirectivesBeforeTheTextOfTheInput) {
  Scratch Directory;
  Invocation Run =
      rafuzz({"reduce", projectFile("tests/inputs/run-in-name.mir"), "--jobs=1",
              "-o", Directory / "small.mir"});
  ASSERT_EQ(Run.Status, 0) << Run.Errors;
  std::string Test = must(readFile(Directory / "small.mir"));
  auto [Directives, Ignored] = StringRef(Test).split("\n# END.\n");
  EXPECT_EQ(Directives.count("RUN:"), 1U) << Test;
  EXPECT_CONTAINS(Ignored, "RUN: echo FROM-NAME");
}

TEST(Export, KeepsTheInputsCheckLinesFromFileCheck) {
  Subject Stock;
  Case Input =
      must(FindingFolder::load(projectFile("crashes/implicit-def-overlap")))
          .Input;
  Input.Text += "# CHECK: not in the output\n";
  std::string Test = exportTest(Stock.J, Input);
  std::string Prefix =
      StringRef(Test).split("--check-prefix=").second.split('\n').first.str();
  EXPECT_FALSE(Input.Text.contains(Prefix)) << Test;
  EXPECT_CONTAINS(Test, "# " + Prefix + ": bb.0");
}

TEST(Reduce, IgnoresNoOptionBesideAFinding) {
  Scratch Folder;
  for (auto [Option, Message] : {std::pair("--execute", "are for files"),
                                 {"--against=nothing", "neither a variant"}}) {
    Invocation Run = rafuzz({"reduce", projectFile("crashes/dead-copy-reload"),
                             "-o", Folder / "x.mir", Option});
    EXPECT_EQ(Run.Status, 2) << Option;
    EXPECT_CONTAINS(Run.Errors, Message);
  }
}

TEST(MIRText, CompactsRegistersAndInlinesTheirClasses) {
  MIRText T = MIRText::parse("---\nname: f\nregisters:\n  - { id: 3, class: a "
                             "}\n  - { id: 4, class: b }\n"
                             "  - { id: 30, class: c }\nbody: |\n  bb.0:\n    "
                             "X def %30.lo, def %3, %bb.3\n    Y %30\n...\n");
  T.compactRegisters();
  T.inlineClasses();
  EXPECT_EQ(T.print(), "---\nname: f\nbody: |\n  bb.0:\n    X def %1.lo:c, def "
                       "%0:a, %bb.3\n    Y %1\n...\n");
}

TEST(MIRText, InlinesTheClassesOfAHundredThousandRegisters) {
  std::string Registers, Body, ExpectedBody;
  for (unsigned I : seq(100000U)) {
    Registers += formatv("  - {{ id: {0}, class: a }\n", I);
    Body += formatv("    %{0} = X %{1}\n", I, I / 2);
    ExpectedBody += formatv("    %{0}:a = X %{1}\n", I, I / 2);
  }
  MIRText T =
      MIRText::parse("---\nregisters:\n" + Registers + "body: |\n" + Body);
  T.compactRegisters();
  T.inlineClasses();
  EXPECT_TRUE(T.print() == "---\nbody: |\n" + ExpectedBody + "...\n");
}

} // namespace
} // namespace rafuzz
