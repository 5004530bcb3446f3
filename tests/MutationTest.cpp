#include "driver/InputFile.h"
#include "support/Files.h"
#include "tests/Support.h"
#include <set>

namespace rafuzz {
namespace {

class EachKindOfFile : public testing::TestWithParam<std::string> {};

TEST_P(EachKindOfFile, GivesMutantsThatAreValidAndDiffer) {
  Subject Stock;
  Case File = must(readInputFile(llvmTest(GetParam()), {}, /*Execute=*/false));
  std::set<uint64_t> Functions;
  for (const Trial &T : must(Stock.J.run({.Generator = Mutator,
                                          .Count = 100,
                                          .Input = File,
                                          .Donor = File.Text}))) {
    EXPECT_EQ(T.Subject.Rejection, "");
    Functions.insert(T.Subject.InputHash);
  }
  EXPECT_GT(Functions.size(), 50U);
}

INSTANTIATE_TEST_SUITE_P(Mutation, EachKindOfFile,
                         testing::Values("AArch64/split-deadloop.mir",
                                         "AArch64/pr51516.mir",
                                         "X86/statepoint-invoke-ra.mir",
                                         "RISCV/pr176001.ll",
                                         "X86/statepoint-invoke.ll"),
                         nameOfParameter);

TEST(Mutation, SplicesInInstructionsOfAnotherFile) {
  Subject Stock;
  std::string All;
  for (const Trial &T : must(Stock.J.run(
           {.What = Mode::Describe,
            .Generator = Mutator,
            .Count = 60,
            .Input = {"a.ll", "define i32 @f(i32 %x) {\n ret i32 %x\n}\n"},
            .Donor = "define double @g(double %y) {\n %z = fdiv double %y, "
                     "3.0\n ret double %z\n}\n"})))
    All += T.Subject.Input.Text;
  EXPECT_CONTAINS(All, "fdiv double");
}

TEST(Mutation, LocalLabelsDoNotOutliveTheirCase) {
  Subject Stock;
  Case File = {"a.ll", R"(
    target triple = "powerpc64le-unknown-linux-gnu"
    define void @f() {
      call void asm sideeffect "1: bne 1b\0A b 2f\0A 2:", ""()
      ret void
    })"};
  for (const Trial &T : must(Stock.J.run({.Generator = Mutator,
                                          .Count = 40,
                                          .Input = File,
                                          .Donor = File.Text}))) {
    EXPECT_EQ(T.Subject.Rejection, "");
    EXPECT_TRUE(T.Subject.Findings.empty());
  }
}

TEST(Mutation, NamesAFileThatItLeavesOutAndSavesWhatItFinds) {
  Scratch Folder;
  Folder.write("mine/broken.ll", "define nonsense\n");
  Folder.write("mine/loop.ll", must(readFile(llvmTest("RISCV/pr176001.ll"))));
  Invocation Run =
      rafuzzJSON({"fuzz", "--gen=mutate", "--corpus", Folder / "mine",
                  "--cases=32", "--variant=split-keeps-components"},
                 &Folder);
  EXPECT_CONTAINS(Run.Errors, "leaving out " + Folder / "mine/broken.ll");
  ASSERT_EQ(Run.Status, 1) << Run.Errors;
  EXPECT_EQ(rafuzz({"replay", Run.column("findings", "path").at(0)}).Status, 1);
  EXPECT_CONTAINS(rafuzzJSON({"fuzz", "--gen=mutate"}, &Folder).Errors,
                  "needs --corpus");
}

} // namespace
} // namespace rafuzz
