#include "driver/campaign/FindingFolder.h"
#include "driver/campaign/Record.h"
#include "fuzzers/ByteSource.h"
#include "support/Files.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <future>
#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>

namespace rafuzz {
namespace {

void pause(unsigned Milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(Milliseconds));
}

void waitUntil(function_ref<bool()> Condition) {
  for (unsigned Tries = 0; Tries != 6000 && !Condition(); ++Tries)
    pause(50);
  EXPECT_TRUE(Condition());
}

struct Process {
  int Pid;
  std::string Name;
};

/// This test's living descendants. It adopts orphans, so it sees them too.
std::vector<Process> descendants() {
  std::multimap<int, Process> Children;
  std::string List =
      must(runCommand({"ps", "-eo", "pid=,ppid=,state=,comm="})).Output;
  for (StringRef Line : split(List, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    if (Words.size() >= 4 && Words[2] != "Z" && Words[3] != "ps")
      Children.insert({std::stoi(Words[1].str()),
                       {std::stoi(Words[0].str()), Words[3].str()}});
  }
  std::vector<Process> Found = {{getpid(), ""}};
  for (size_t I = 0; I != Found.size(); ++I)
    append_range(Found, make_second_range(
                            make_range(Children.equal_range(Found[I].Pid))));
  Found.erase(Found.begin());
  return Found;
}

/// A command in the background.
class Running {
public:
  Running(const Scratch &Folder, std::vector<std::string> Command,
          StringRef Subcommand = "fuzz")
      : Output(Folder / "output"), Errors(Folder / "errors") {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Command.insert(Command.begin(), {programPath("rafuzz"), Subcommand.str(),
                                     "--jobs=1", "--out", Folder / "out"});
    if (Subcommand == "fuzz")
      Command.emplace_back("--time=1h");
    cantFail(writeFile(Output, ""));
    cantFail(writeFile(Errors, ""));
    Pid = sys::ExecuteNoWait(Command[0], to_vector_of<StringRef>(Command),
                             std::nullopt, {"", Output, Errors})
              .Pid;
  }

  /// Waits for a process whose name starts so.
  int find(StringRef Name, ByteSource &Bytes) const {
    for (unsigned Tries = 0; Tries != 6000; ++Tries, pause(50)) {
      std::vector<Process> Named = descendants();
      erase_if(Named, [&](Process &P) {
        return !StringRef(P.Name).starts_with(Name);
      });
      if (!Named.empty())
        return Bytes.pick(Named).Pid;
    }
    ADD_FAILURE() << "no " << Name.str() << " runs: " << must(readFile(Errors));
    return Pid;
  }

  /// Returns the wait status, once no process is left.
  int end(int Signal) const {
    int Status = 0;
    kill(Pid, Signal);
    waitpid(Pid, &Status, 0);
    for (unsigned Tries = 0; Tries != 400 && !descendants().empty(); ++Tries)
      pause(50);
    for (const Process &Left : descendants()) {
      ADD_FAILURE() << Left.Name << " outlives the driver";
      kill(Left.Pid, SIGKILL);
    }
    return Status;
  }

  std::string Output, Errors;
  int Pid;
};

TEST(Signals, EndACampaignWithItsSummary) {
  rafuzz({"build"});
  ByteSource Bytes(1, 0);
  for (auto [Signal, Engine, Awaited] : {std::tuple(SIGINT, "seeded", "worker"),
                                         {SIGTERM, "libfuzzer", "rafuzz-libf"},
                                         {SIGTERM, "afl", "rafuzz-afl"}}) {
    Scratch Folder;
    Running Campaign(Folder, {"--gen=bench", "--engine", Engine});
    Campaign.find(Awaited, Bytes);
    // A run that has checked nothing is an error.
    waitUntil(
        [&] { return !must(findFiles(Folder / "out", {".bin"})).empty(); });
    EXPECT_EQ(Campaign.end(Signal), 0) << must(readFile(Campaign.Errors));
    EXPECT_CONTAINS(must(readFile(Campaign.Output)), " cases in ");
    EXPECT_FALSE(must(loadRecords({Folder / "out"})).at(0).IsRunning);
  }
}

/// Sends Signal once a request is blocked for good, and returns the exit
/// status.
int interruptBlockedRequest(const Scratch &Directory, StringRef Subcommand,
                            std::vector<std::string> Arguments, int Signal) {
  std::string Patch = projectFile("tests/inputs/fails-by-name.patch");
  rafuzz({"build", "--jobs=1", "--variant", Patch});
  Arguments.push_back("--variant=" + Patch);
  Running Command(Directory, Arguments, Subcommand);
  ByteSource Bytes(1, 0);
  Command.find("blocked", Bytes);
  int WaitStatus = Command.end(Signal);
  return WIFEXITED(WaitStatus) ? WEXITSTATUS(WaitStatus) : -1;
}

TEST(Signals, CancelARequestThatNeverReturns) {
  Scratch Directory;
  EXPECT_EQ(interruptBlockedRequest(Directory, "fuzz", {"--gen=bench"}, SIGINT),
            2);
  EXPECT_CONTAINS(must(readFile(Directory / "errors")), "nothing was checked");
  EXPECT_CONTAINS(must(readFile(Directory / "output")), " cases in ");
  EXPECT_FALSE(must(loadRecords({Directory / "out"})).at(0).IsRunning);
}

TEST(Signals, ACancelledFileDoesNotPass) {
  Scratch Directory;
  std::string File =
      Directory.write("a.ll", "define i32 @main(i32 %x) {\n"
                              "  %y = mul i32 %x, %x\n  ret i32 %y\n}\n");
  EXPECT_EQ(interruptBlockedRequest(Directory, "check", {File}, SIGTERM), 2);
  EXPECT_CONTAINS(must(readFile(Directory / "errors")), "interrupted");
}

TEST(Signals, EndAReductionWithTheSmallestTestSoFar) {
  Scratch Directory;
  std::string File = Directory.write("a.mir", R"(# RUN: llc -mtriple=x86_64
---
name: main
tracksRegLiveness: true
body: |
  bb.0:
    %0:gr32 = MOV32ri 1
    $eax = COPY %0
...
---
name: padding
body: |
  bb.0:
...
)");
  ASSERT_EQ(interruptBlockedRequest(Directory, "reduce",
                                    {File, "-o", Directory / "small.mir"},
                                    SIGTERM),
            0);
  EXPECT_CONTAINS(must(readFile(Directory / "errors")), "stopped early");
  std::string Test = must(readFile(Directory / "small.mir"));
  EXPECT_CONTAINS(Test, "$eax = COPY %0");
  EXPECT_FALSE(Test.contains("padding"));
}

TEST(Signals, FromOutsideToAWorkersChildAreNoFinding) {
  Subject Stock;
  Request Batch = {.Generator = "bench", .Target = "x86_64", .KeepChild = true};
  for (int Signal : {SIGTERM, SIGSEGV}) {
    must(Stock.J.run(Batch));
    // The kept child is the last of the descendants, and takes the next
    // request.
    int Child = descendants().back().Pid;
    kill(Child, SIGSTOP);
    auto Trials = std::async(std::launch::async,
                             [&] { return must(Stock.J.run(Batch)); });
    kill(Child, Signal);
    kill(Child, SIGCONT);
    Outcome O = Trials.get().front().Subject;
    EXPECT_TRUE(O.Completed && O.Findings.empty()) << Signal;
  }
}

TEST(Signals, ALongCampaignReducesBeforeItIsTerminated) {
  Scratch Directory;
  Running Campaign(Directory, {"--variant=stage-restarts", "--gen=bench"});
  waitUntil([&] {
    return sys::fs::exists(Directory / "out/findings") &&
           !must(findFiles(Directory / "out/findings", {".md"})).empty();
  });
  Campaign.end(SIGTERM);
}

TEST(Signals, AStuckWorkerIsReplaced) {
  Subject Built;
  int Stuck = 0;
  for (const Process &P : descendants())
    Stuck = P.Pid;
  ASSERT_NE(Stuck, 0);
  kill(Stuck, SIGSTOP);
  EXPECT_TRUE(
      must(Built.J.runOnSubject({.Generator = "bench", .Target = "x86_64"}))
          .Completed);
  EXPECT_TRUE(
      none_of(descendants(), [&](const Process &P) { return P.Pid == Stuck; }));
}

// RAFUZZ_KILLS sets how many there are.
TEST(Kills, LoseNothingAndLeaveNothing) {
  unsigned Kills =
      std::stoi(sys::Process::GetEnv("RAFUZZ_KILLS").value_or("9"));
  // It has new findings at once, which are what a campaign reports as it runs.
  constexpr char Faulty[] = "tied-def-not-spilled";
  {
    Subject Stock, Built(Faulty);
  }
  Scratch Folder;
  ByteSource Bytes(1, 0);
  std::set<std::string> Reported;
  uint64_t Cases = 0;
  for (unsigned Round = 0; Round < divideCeil(Kills, 3); ++Round) {
    Running Campaign(Folder,
                     {"--variant", Faulty, "--gen=asm-mir,executable-mir",
                      "--target=x86_64", "--engine",
                      Bytes.pick({"seeded", "libfuzzer", "afl"})});
    for (StringRef Victim : {"qemu", "worker"}) {
      pause(Bytes.below(1200));
      kill(Campaign.find(Victim, Bytes), SIGKILL);
    }
    pause(Bytes.below(1500));
    int Status = Campaign.end(SIGKILL);
    std::string Said = must(readFile(Campaign.Errors));
    ASSERT_TRUE(WIFSIGNALED(Status)) << Said;

    for (StringRef Line : split(Said, '\n'))
      if (Line.consume_front("rafuzz: new finding in "))
        Reported.insert(Line.str());
    for (const std::string &Path : Reported)
      EXPECT_TRUE(sys::fs::exists(Path)) << Path;
    for (const std::string &Path : must(findFindingFolders(Folder / "out")))
      EXPECT_FALSE(StringRef(must(FindingFolder::load(Path)).What.Signature)
                       .contains("killed"));
    CampaignRecord Record = must(loadRecords({Folder / "out"})).at(0);
    EXPECT_GE(Record.Sum.Cases, Cases);
    Cases = Record.Sum.Cases;
  }
  EXPECT_FALSE(Reported.empty());
}

} // namespace
} // namespace rafuzz
