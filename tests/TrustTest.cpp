#include "driver/InputFile.h"
#include "driver/campaign/FindingFolder.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

TEST(Trust, AnotherUsersCodeIsExecutedOnlyOnRequest) {
  Scratch Out;
  cantFail(runChecked({"cp", "-r", projectFile("crashes/ppc-peephole-self-add"),
                       Out / "sent"}));
  Out.write("sent/input.mir",
            must(readFile(Out / "sent/input.mir")) + "# Changed.\n");
  for (Strings Command : {Strings{"replay"},
                          {"reduce", "--time=0.01", "-o", Out / "small.mir"},
                          {"bisect", "--llc=llc-22"}}) {
    Command.push_back(Out / "sent");
    Invocation Refused = rafuzz(Command);
    EXPECT_EQ(Refused.Status, 2) << Command[0];
    EXPECT_CONTAINS(Refused.Errors, "--trust");
    Command.emplace_back("--trust");
    EXPECT_NE(rafuzz(Command).Status, 2) << Command[0];
  }
}

TEST(Trust, APatchIsCompiledOnlyForTheUserWhoFoundIt) {
  Scratch Out;
  std::string Patch = Out.write(
      "mine.patch",
      must(readFile(projectFile("allocator/faults/stage-restarts.patch"))));
  std::string Finding =
      rafuzzJSON({"matrix", "--variant", Patch, "--gen=bench", "--cases=200"},
                 &Out)
          .column("findings", "path")
          .at(0);
  EXPECT_EQ(rafuzz({"replay", Finding}).Status, 1);

  std::string Copy = must(findFiles(Finding, {".patch"})).at(0);
  cantFail(writeFile(Copy, "Changed.\n" + must(readFile(Copy))));
  EXPECT_CONTAINS(rafuzz({"replay", Finding}).Errors, "--trust");
  EXPECT_EQ(rafuzz({"replay", Finding, "--variant=stock"}).Status, 0);
  EXPECT_EQ(rafuzz({"replay", Finding, "--trust"}).Status, 1);
}

TEST(Trust, FlagsThatWriteAFileAreAlwaysDropped) {
  Scratch Out;
  FindingFolder F =
      must(FindingFolder::load(projectFile("crashes/fold-into-physical-pair")));
  F.Input.Flags.insert(F.Input.Flags.end(), {"-o", Out / "written"});
  Subject Stock;
  std::string Path = must(F.save(Out.Path, Stock.Built)).Path;
  EXPECT_CONTAINS(rafuzz({"replay", "--trust", Path}).Errors, "ignoring -o=");

  Strings Flags = {"@response",           "-mcpu", "pwr9", "-load=x.so",
                   "-print-changed=diff", "-O1"};
  EXPECT_EQ(removeUnsafeFlags(Flags).size(), 3U);
  EXPECT_EQ(Flags, (Strings{"-mcpu=pwr9", "-O1"}));
}

} // namespace

} // namespace rafuzz
