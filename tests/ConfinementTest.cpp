// The processes that run programs, as /proc shows them.

#include "model/Native.h"
#include "tests/Support.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <csignal>
#include <filesystem>
#include <future>
#include <thread>

namespace rafuzz {
namespace {

namespace fs = std::filesystem;

fs::path entry(pid_t Process, const char *Name) {
  return formatv("/proc/{0}/{1}", Process, Name).str();
}

/// Empty once the process is gone.
std::string read(const fs::path &File) {
  auto Buffer = MemoryBuffer::getFileAsStream(File.string());
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// The letter that ps shows, and Z for a process that is gone.
char stateOf(pid_t Process) {
  std::string Fields = read(entry(Process, "stat"));
  return Fields.empty() ? 'Z' : Fields[Fields.rfind(')') + 2];
}

pid_t parentOf(pid_t Process) {
  std::string Fields = read(entry(Process, "status"));
  pid_t Parent = 0;
  StringRef(Fields).split("PPid:\t").second.consumeInteger(10, Parent);
  return Parent;
}

/// The live runner below this test, or zero.
pid_t findRunner() {
  for (const fs::path &Folder : fs::directory_iterator("/proc")) {
    pid_t Process = 0;
    if (!to_integer(Folder.filename().string(), Process) ||
        !StringRef(read(Folder / "cmdline")).contains("/runner-"))
      continue;
    for (pid_t Above = Process; Above; Above = parentOf(Above))
      if (Above == getpid())
        return Process;
  }
  return 0;
}

bool eventually(function_ref<bool()> Condition) {
  for (unsigned Tries = 6000; Tries--; usleep(10000))
    if (Condition())
      return true;
  return false;
}

/// Its main returns zero after the x86-64 assembly.
Request running(StringRef Assembly) {
  return {
      .Input = {.Name = "main.ll",
                .Text = ("define i32 @main() {\ncall void asm sideeffect \"" +
                         Assembly + "\", \"\"()\nret i32 0\n}")
                            .str(),
                .Flags = {"-mtriple=x86_64-linux-gnu"},
                .Execute = true,
                .Expected = 0}};
}

/// Sleeps in pause(), so that no timer and no closed channel ends it.
constexpr StringLiteral Sleep = "mov $$34, %eax; syscall";
/// Switches its timer off, and spins.
constexpr StringLiteral Spin =
    "push $$0; push $$0; push $$0; push $$0; mov $$38, %eax; mov $$2, %edi; "
    "mov %rsp, %rsi; xor %edx, %edx; syscall; 1: jmp 1b";

class Runner : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (GetParam() == "native")
      setenv(NativeVariable, "1", /*replace=*/1);
    Stock.emplace();
    Request Harmless = running("nop");
    Harmless.What = Mode::WarmUp;
    must(Stock->J.run(Harmless));
    Process = findRunner();
    ASSERT_NE(Process, 0);
  }
  void TearDown() override { unsetenv(NativeVariable); }

  bool passes(StringRef Assembly) {
    Outcome O = must(Stock->J.runOnSubject(running(Assembly)));
    EXPECT_TRUE(O.Findings.empty()) << O.Findings.front().Evidence;
    return O.Passed[OracleKind::Execution];
  }

  /// Waits until the runner has been sent a program.
  void awaitProgram(const std::string &IdleCounters) const {
    ASSERT_TRUE(
        eventually([&] { return read(entry(Process, "io")) != IdleCounters; }));
  }

  std::optional<Subject> Stock;
  pid_t Process = 0;
};

TEST_P(Runner, IsConfined) {
  EXPECT_EQ(StringRef(read(entry(Process, "cmdline"))).contains("qemu-x86_64"),
            GetParam() == "qemu");
  EXPECT_EQ(read(entry(Process, "environ")), "");
  EXPECT_CONTAINS(fs::read_symlink(entry(Process, "cwd")), "(deleted)");
  for (const fs::path &Open : fs::directory_iterator(entry(Process, "fd")))
    EXPECT_EQ(fs::read_symlink(Open), fs::read_symlink(entry(Process, "fd/0")));
  std::string Limits = read(entry(Process, "limits"));
  for (const char *Limit : {"open files +0 +0", "file size +0 +0",
                            "processes +0 +0", "data size +[0-9]+ +[0-9]+"})
    EXPECT_TRUE(Regex(Limit).match(Limits)) << Limit;
}

TEST_P(Runner, CannotCreateAFile) {
  Scratch Folder;
  std::string File = Folder / "left";
  EXPECT_TRUE(
      passes(formatv(R"(jmp 2f; 1: .asciz \22{0}\22; 2: lea 1b(%rip), %rdi; )"
                     "mov $$0600, %esi; mov $$85, %eax; syscall",
                     File)
                 .str()));
  EXPECT_FALSE(fs::exists(File));
}

TEST_P(Runner, IsReplacedWhenKilledBetweenPrograms) {
  kill(Process, SIGKILL);
  EXPECT_TRUE(passes("nop"));
}

TEST_P(Runner, IsReplacedWhenKilledDuringAProgram) {
  // It sleeps in this runner alone, which it knows by its process id.
  std::string Assembly = formatv(
      "mov $$39, %eax; syscall; cmp $${0}, %eax; jne 1f; {1}; 1:", Process,
      Sleep);
  std::string Idle = read(entry(Process, "io"));
  auto Passes =
      std::async(std::launch::async, [&] { return passes(Assembly); });
  awaitProgram(Idle);
  kill(Process, SIGKILL);
  EXPECT_TRUE(Passes.get());
}

TEST_P(Runner, IsReplacedWhenStuck) {
  kill(Process, SIGSTOP);
  Request R = running("nop");
  R.Input.Impatient = true;
  EXPECT_EQ(must(Stock->J.runOnSubject(R)).Passed[OracleKind::Execution], 1U);
  EXPECT_TRUE(eventually([&] { return stateOf(Process) == 'Z'; }));
}

TEST_P(Runner, ThatEndsSilentlyGivesNoVerdict) {
  EXPECT_FALSE(passes("mov $$231, %eax; syscall"));
}

TEST_P(Runner, DiesWithItsWorkerWhileAProgramSpins) {
  // The driver asks a new worker again, whose runner has another process id.
  std::string Assembly = formatv(
      "mov $$39, %eax; syscall; cmp $${0}, %eax; jne 2f; {1}; 2:", Process,
      Spin);
  std::string Idle = read(entry(Process, "io"));
  auto Passes =
      std::async(std::launch::async, [&] { return passes(Assembly); });
  awaitProgram(Idle);
  kill(parentOf(Process), SIGKILL);
  EXPECT_TRUE(eventually([&] { return stateOf(Process) == 'Z'; }));
  EXPECT_TRUE(Passes.get());
}

INSTANTIATE_TEST_SUITE_P(Confinement, Runner, testing::Values("qemu", "native"),
                         nameOfParameter);

} // namespace
} // namespace rafuzz
