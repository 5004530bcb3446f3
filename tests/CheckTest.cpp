#include "driver/InputFile.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

using Strings = std::vector<std::string>;

constexpr StringLiteral Adder =
    "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  ret i32 %c\n}\n";

TEST(Check, ReportsBothEvictionLoopsAsTheAssertionThatTheyTrip) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"check", projectFile("tests/inputs/x86-loops-since-19.ll"),
                  projectFile("tests/inputs/x86-loops-unreduced.ll")},
                 &Out);
  EXPECT_EQ(Run.Status, 1);
  EXPECT_CONTAINS(Run.column("findings", "signature").at(0),
                  "illegal eviction");
  EXPECT_EQ(Run.column("findings", "count"), Strings{"2"});
  EXPECT_EQ(Run.column("findings", "known"), Strings{"true"});
}

TEST(Check, SeesTheLoopsThemselvesWhereTheAssertionIsGone) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"check", "--variant",
                  projectFile("tests/inputs/no-cascade-assertion.patch"),
                  projectFile("tests/inputs/x86-loops-since-19.ll"),
                  projectFile("tests/inputs/x86-loops-unreduced.ll")},
                 &Out);
  EXPECT_EQ(Run.column("findings", "signature"),
            Strings{"the eviction state repeats"});
  EXPECT_EQ(Run.column("findings", "count"), Strings{"2"});
}

TEST(Check, EndlessSplittingExceedsTheStepBudget) {
  Scratch Out;
  std::string File = llvmTest("AArch64/split-deadloop.mir");
  EXPECT_EQ(rafuzzJSON({"check", File}, &Out).Status, 0);
  Invocation Run =
      rafuzzJSON({"check", "--variant", "hint-split-loop", File}, &Out);
  EXPECT_EQ(Run.column("findings", "signature"),
            Strings{"the allocator exceeds its step budget"});
}

TEST(Check, UnsatisfiableInputOnlyRunsOutOfRegistersUnlessAnInvariantBreaks) {
  Scratch Out;
  std::string File = projectFile("tests/inputs/riscv-evicts-fixed.ll");
  EXPECT_EQ(rafuzzJSON({"check", File}, &Out).column("findings", "signature"),
            Strings{"out of registers, and no assignment is known to exist"});
  Invocation Run =
      rafuzzJSON({"check", "--variant=no-recolor-fix", File}, &Out);
  EXPECT_TRUE(is_contained(Run.column("findings", "oracle"), "fixed-register"));
}

TEST(Check, AnErrorAfterAllocationDoesNotHideAFinding) {
  Scratch Folder;
  std::string Known =
      must(readFile(projectFile("crashes/dead-copy-reload/input.mir")));
  std::string File = Folder.write(
      "a.mir", "# RUN: llc -mtriple=x86_64 -start-before=greedy\n" +
                   Known.substr(Known.find('\n') + 1) +
                   "---\nname: g\nbody: |\n  bb.0:\n    INLINEASM &bad, 1\n");
  Invocation Run = rafuzzJSON({"check", File}, &Folder);
  EXPECT_EQ(Run.Status, 1) << Run.Errors;
  EXPECT_EQ(Run.column("findings", "oracle"), Strings{"verifier"});
  EXPECT_CONTAINS(Run.Output, "an error outside the allocator");
}

TEST(Check, BadFilesGetLLVMsMessageAndTheOthersAreStillChecked) {
  Scratch Folder;
  Folder.write("in/a-syntax.ll", "define i32 @f() {\n  ret i32 %nothing\n}\n");
  Folder.write("in/b-dominance.ll", "define i32 @f() {\n  %a = add i32 %b, 1\n "
                                    " %b = add i32 1, 1\n  ret i32 %a\n}\n");
  Folder.write("in/c-opcode.mir",
               "---\nname: f\nbody: |\n  bb.0:\n    NO_SUCH_OPCODE\n...\n");
  Folder.write("in/d-undefined.mir",
               "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    "
               "RET 0, $rax\n...\n");
  Folder.write("in/e-empty.ll", "");
  Folder.write("in/f-good.ll", Adder);
  Invocation Run = rafuzzJSON(
      {"check", Folder / "in", Folder / "missing.ll", "--target=x86_64"},
      &Folder);
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(Run.column("findings", "oracle"), Strings{});
  EXPECT_EQ(Run.Result.getObject("events")->getInteger("functions"), 1);
  Strings Messages = Run.column("errors", "message");
  ASSERT_EQ(Messages.size(), 6U);
  EXPECT_CONTAINS(Messages[0], "a-syntax.ll:2:11");
  EXPECT_CONTAINS(Messages[1], "does not dominate");
  EXPECT_CONTAINS(Messages[2], "c-opcode.mir:5:5");
  EXPECT_CONTAINS(Messages[3], "undefined physical register");
  EXPECT_CONTAINS(Messages[4], "empty");
  EXPECT_CONTAINS(Messages[5], "No such file");
}

TEST(Check, ABadFlagIsAnError) {
  Scratch Folder;
  Invocation Run = rafuzzJSON(
      {"check", Folder.write("f.ll", Adder), "--", "-no-such-flag"}, &Folder);
  EXPECT_EQ(Run.Status, 2);
  EXPECT_CONTAINS(Run.Errors, "-no-such-flag");
}

TEST(Check, ReadsBitcodeAndWindowsTextAlike) {
  Scratch Folder;
  std::string Source = projectFile("tests/inputs/x86-loops-since-19.ll");
  Folder.write("in/windows.ll",
               "\xEF\xBB\xBF" +
                   join(split(must(readFile(Source)), '\n'), "\r\n"));
  cantFail(runChecked({paths::LLVMTools + std::string("/llvm-as"), Source, "-o",
                       Folder / "in/bits.bc"}));
  Folder.write("in/BARE.MIR",
               StringRef(must(readFile(projectFile(
                             "crashes/urgent-eviction-loop/input.mir"))))
                   .rtrim());
  Invocation Run = rafuzzJSON({"check", Folder / "in"}, &Folder);
  EXPECT_EQ(Run.column("findings", "count"), Strings{"3"});

  Run = rafuzzJSON({"check", Folder / "in/bits.bc"}, &Folder);
  EXPECT_CONTAINS(
      must(readFile(Run.column("findings", "path").at(0) + "/input.ll")),
      "define");
}

TEST(Check, ReadsOldMacLineEndsAndNamesColourCodes) {
  Scratch Folder;
  std::string Text =
      must(readFile(projectFile("crashes/dead-copy-reload/input.mir")));
  EXPECT_EQ(rafuzzJSON({"check",
                        Folder.write("cr.mir", join(split(Text, '\n'), "\r"))},
                       &Folder)
                .Status,
            1);
  EXPECT_CONTAINS(
      rafuzzJSON({"check", Folder.write("red.mir", "\033[31m" + Text)}, &Folder)
          .Errors,
      "colour codes");
}

TEST(Check, PrintedMIRHasNothingOfEarlierCases) {
  Subject Stock;
  Case Input =
      must(readInputFile(projectFile("tests/inputs/x86-amx-remat.mir"), {},
                         /*Execute=*/false));
  Outcome O = must(Stock.J.examine(Input, /*Repeat=*/true));
  EXPECT_EQ(O.Rejection, "");
  EXPECT_EQ(O.Passed[OracleKind::Differential], 8U);
  EXPECT_TRUE(O.Findings.empty());
}

TEST(Check, TheCommandLineOverridesTheRunLineWhichOverridesTheFile) {
  Scratch Folder;
  Subject Stock;
  auto Assembly = [&](const Twine &Header, const Strings &Flags) {
    std::string File = Folder.write(
        "f.ll", (Header + "target triple = \"riscv64\"\n" + Adder).str());
    return must(Stock.J.examine(must(readInputFile(File, Flags, false))))
        .Output;
  };
  StringRef RunLine = "; RUN: llc < %s -mtriple=aarch64\n";
  EXPECT_CONTAINS(Assembly("", {}), "addw");
  EXPECT_CONTAINS(Assembly(RunLine, {}), "w0, w0, w1");
  EXPECT_CONTAINS(Assembly(RunLine, {"-mtriple=x86_64"}), "%eax");
}

TEST(RunLine, KeepsWhatShapesTheCodeAndNothingThatWritesAFile) {
  EXPECT_EQ(flagsOfRunLine(
                "; RUN: opt -O3 %s\n"
                "; RUN: not llc -mcpu pwr9 -O1 -verify-machineinstrs \\\r\n"
                "; RUN:   -mattr=+vsx<%s -o %t -info-output-file=x "
                "-load=evil.so 2>&1 | FileCheck -v %s\n"
                "; RUN: llc -O0 %s\n"),
            (Strings{"-mcpu=pwr9", "-O1", "-mattr=+vsx"}));
  EXPECT_EQ(flagsOfRunLine("define void @f()"), std::nullopt);
}

} // namespace
} // namespace rafuzz
