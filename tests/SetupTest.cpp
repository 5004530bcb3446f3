#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"
#include <future>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace rafuzz {
namespace {

/// A directory whose programs hide those on the PATH.
class Shell {
public:
  void addProgram(StringRef Name, const Twine &Script) const {
    std::string Path =
        Directory.write("bin/" + Name, ("#!/bin/sh\n" + Script).str());
    ASSERT_FALSE(sys::fs::setPermissions(Path, sys::fs::all_all));
  }

  /// Script runs in the directory, with rafuzz's source directory in $project.
  CommandResult run(const Twine &Script) const {
    return must(runCommand({"env", "-C", Directory.Path, "-u", "CXX",
                            "project=" + paths::Project,
                            "XDG_CACHE_HOME=" + Directory / "cache", "bash",
                            "-c", ("PATH=$PWD/bin:$PATH; " + Script).str()}));
  }

  Scratch Directory;
};

TEST(Setup, NamesATooOldCMakeOrGCC) {
  for (auto [Name, Script, Message] :
       {std::tuple("cmake", "echo cmake version 3.25.1",
                   "CMake 4.4 or later, but cmake is version 3.25.1"),
        std::tuple("g++", "echo gcc version 9.5.0 >&2",
                   "GCC 16 or later, but g++ is version 9.5.0")}) {
    Shell Sh;
    Sh.addProgram(Name, Script);
    CommandResult Run = Sh.run(R"("$project"/scripts/rafuzz matrix)");
    EXPECT_EQ(Run.Status, 2);
    EXPECT_CONTAINS(Run.Errors, Message);
  }
}

TEST(Setup, AnErrorUnderStepStopsGitBisect) {
  Shell Sh;
  auto GetStatus = [&](StringRef Arguments) {
    return Sh.run(R"("$project"/scripts/rafuzz bisect f.ll )" + Arguments)
        .Status;
  };
  EXPECT_EQ(GetStatus("--llvm-build missing --step"), 128);
  EXPECT_EQ(GetStatus("--llvm-build missing -- --step"), 2);
  Sh.addProgram("mkdir", "exit 1");
  EXPECT_EQ(GetStatus("--step"), 128);
  EXPECT_EQ(GetStatus(""), 2);
}

/// Fetches with an apt-get that has one repository, and prints its arguments.
CommandResult fetchSource(StringRef Suite, StringRef Version = "1:22.1-1+b1") {
  Shell Sh;
  Sh.addProgram("dpkg-query",
                R"(echo "$3" | sed 's/${Version}/1:22.1-1+b1/
                   s/${source:Package}/llvm-src/; s/${source:Version}/1:22.1-1/')");
  Sh.addProgram("apt-get", "[ $1 != indextargets ] || exec echo deb-src "
                           "file:/missing " +
                               Suite + " main\necho \"$*.\"; exit 100");
  return Sh.run(R"("$project"/scripts/fetch-llvm-source "$PWD/llvm" )" +
                Version);
}

TEST(Setup, FetchesTheSourceVersionOfABinNMUFromAnyDistribution) {
  for (StringRef Suite : {"stable-security", "llvm-toolchain-trixie-22"}) {
    CommandResult Run = fetchSource(Suite);
    EXPECT_EQ(Run.Status, 2);
    EXPECT_CONTAINS(Run.Errors, "--download-only llvm-src=1:22.1-1.");
  }
}

TEST(Setup, SaysWhyTheSourceCannotBeFetched) {
  CommandResult Run = fetchSource("unrelated");
  EXPECT_EQ(Run.Status, 2);
  EXPECT_CONTAINS(Run.Errors, "no configured apt repository");
  EXPECT_CONTAINS(Run.Errors, "RAFUZZ_LLVM_SOURCE");
  EXPECT_CONTAINS(fetchSource("stable", "1:22.0-1").Errors,
                  "but 1:22.1-1+b1 is installed");
}

TEST(Setup, RebuildsAfterAHeaderChangesWithoutItsTimeStamp) {
  Shell Sh;
  auto Build = [&](StringRef Header) {
    Sh.Directory.write("include/a.h", Header);
    Sh.Directory.write("rules.ninja", "rule copy\n  command = cp $in $out\n"
                                      "build a.o: copy ../include/a.h\n");
    CommandResult Run = Sh.run(R"(set -e
      source "$project"/scripts/setup.sh
      touch -d 2020-01-01 include/a.h
      mkdir -p build
      clean_if_changed build include
      cp rules.ninja build/build.ninja
      ninja -C build)");
    EXPECT_EQ(Run.Status, 0) << Run.Errors;
    EXPECT_EQ(must(readFile(Sh.Directory / "build/a.o")), Header);
    return Run.Output;
  };
  Build("old");
  std::string Worker = Sh.Directory.write("build/variants/stock/worker", "");
  EXPECT_CONTAINS(Build("old"), "no work to do");
  EXPECT_TRUE(sys::fs::exists(Worker));
  Build("new");
  EXPECT_FALSE(sys::fs::exists(Worker));
}

/// Makes flock fail as on NFS without a lock daemon, in this thread and its
/// child processes.
void disableFlock() {
  sock_filter Filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOLCK),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  sock_fprog Program = {std::size(Filter), Filter};
  ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Program), 0);
}

TEST(Setup, ACacheWithoutFlockIsAnError) {
  std::async(std::launch::async, [] {
    disableFlock();
    for (const CommandResult &Run :
         {CommandResult(rafuzz({"build"})),
          Shell().run(R"("$project"/scripts/fetch-llvm-source llvm 1)")}) {
      EXPECT_EQ(Run.Status, 2);
      EXPECT_CONTAINS(Run.Errors, "supports flock");
    }
  }).get();
}

} // namespace
} // namespace rafuzz
