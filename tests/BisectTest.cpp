#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

using Strings = std::vector<std::string>;

const std::string Releases = "--llc=llc-13,llc-14,llc-15,llc-16,llc-19,llc-22";

Strings outcomesOnReleases(const std::string &File) {
  return rafuzzJSON({"bisect", File, Releases}, nullptr)
      .column("results", "outcome");
}

TEST(BisectReleases, ShowsEveryResultOfAHistoryThatIsNotMonotonic) {
  EXPECT_EQ(
      outcomesOnReleases(projectFile("tests/inputs/x86-loops-since-19.ll")),
      (Strings{"good", "good", "good", "good", "good", "bad"}));
  EXPECT_EQ(
      outcomesOnReleases(projectFile("tests/inputs/x86-loops-unreduced.ll")),
      (Strings{"bad", "bad", "good", "bad", "bad", "bad"}));
  EXPECT_EQ(outcomesOnReleases(llvmTest("X86/early-clobber.mir")),
            (Strings{"bad", "bad", "bad", "bad", "bad", "good"}));
}

TEST(BisectReleases, SkipsWhatAReleaseCannotReadOrIgnores) {
  Scratch Folder;
  auto Outcomes = [&](StringRef Text) {
    return rafuzzJSON(
               {"bisect", Folder.write("f.ll", Text), "--llc=llc-13,llc-22"},
               nullptr)
        .column("results", "outcome");
  };
  EXPECT_EQ(
      Outcomes(
          "define i8 @f(i8 %a) {\n  %b = or disjoint i8 %a, 1\n  ret i8 %b\n}"),
      (Strings{"skipped", "good"}));
  EXPECT_EQ(Outcomes("; RUN: llc -mtriple=x86_64 -mattr=+egpr\ndefine void "
                     "@f() {\n  ret void\n}"),
            (Strings{"skipped", "good"}));
}

TEST(BisectReleases, CarriesPointersKeysAndClassNumbersBack) {
  Scratch Folder;
  Subject Stock;
  Case Input = must(Stock.J.describe(
      {.Input = {.Name = "f.mir",
                 .Text = R"(--- |
  define void @f(ptr %p) { ret void }
...
---
name: f
tracksRegLiveness: true
stack:
  - { id: 0, size: 4 }
body: |
  bb.0:
    RET 0
...
)",
                 .Flags = {"-mtriple=x86_64", "-run-pass=none"}}}));
  EXPECT_CONTAINS(Input.Text, "noPhis");
  Case Classed =
      must(Stock.J.describe({.Generator = "bench", .Target = "x86_64"}));
  for (const char *Name : {"llc-14", "llc-16"}) {
    std::string LLC = must(findProgram(Name));
    EXPECT_EQ(
        must(Stock.J.runOnSubject({.Input = Input, .LLC = LLC})).Rejection, "")
        << Name;
    Classed.Flags = Input.Flags;
    Outcome Printed = must(Stock.J.runOnSubject(
        {.What = Mode::Explain, .Input = Classed, .LLC = LLC}));
    for (StringRef Class :
         {":GR64 ", ":GR32 ", ":GR16 ", ":GR8 ", ":GR64_ABCD ", ":GR32_NOREX "})
      EXPECT_EQ(StringRef(Printed.Output).count(Class),
                StringRef(Classed.Text).count(Class))
          << Name << Class.str() << Printed.Rejection;
  }
}

TEST(OutsideSubject, CheckAndFuzzJudgeAnyLLC) {
  Scratch Out;
  Invocation Checked =
      rafuzzJSON({"check", "--llc=llc-22",
                  projectFile("tests/inputs/x86-loops-since-19.ll")},
                 &Out);
  EXPECT_EQ(Checked.column("findings", "oracle"), Strings{"termination"});

  std::string Faulty = StringRef(rafuzz({"build", "--program=llc",
                                         "--variant=tied-def-not-spilled"})
                                     .Output)
                           .trim()
                           .str();
  Invocation Fuzzed =
      rafuzzJSON({"fuzz", "--llc", Faulty, "--gen=executable-mir",
                  "--target=x86_64", "--cases=60"},
                 &Out);
  EXPECT_TRUE(is_contained(Fuzzed.column("findings", "oracle"), "execution"))
      << Fuzzed.Errors << Fuzzed.Output;
}

TEST(BisectPatches, NamesThePatchAndBisectsBothInputs) {
  Scratch Folder;
  auto Shipped = [](const Twine &Name) {
    return must(readFile(projectFile("allocator/" + Name + ".patch")));
  };
  Folder.write("series/0000-cover.patch", "Subject: words\n");
  Folder.write("series/0001-fault.patch", Shipped("variants/no-recolor-fix"));
  Folder.write("series/0002-other.patch", Shipped("faults/lost-live-ins"));
  for (StringRef File : {"finding.json", "input.mir"})
    for (StringRef Place : {"finding/", "finding/reduced/"})
      Folder.write(
          Place + File,
          must(readFile(projectFile("crashes/evicts-fixed-register/" + File))));
  Invocation Run = rafuzzJSON(
      {"bisect", Folder / "finding", "--patches", Folder / "series"}, nullptr);
  EXPECT_EQ(Run.Result.getString("first_bad"), "0001-fault.patch")
      << Run.Errors;
  EXPECT_EQ(Run.Result.getBoolean("disagree"), false);

  Folder.write("finding/reduced/input.mir",
               "---\nname: f\nbody: |\n  bb.0:\n...\n");
  Run = rafuzzJSON(
      {"bisect", Folder / "finding", "--patches", Folder / "series"}, nullptr);
  EXPECT_EQ(Run.Result.getBoolean("disagree"), true);
}

/// Thirty-two commits to the allocator. Commit 21 plants a fault, and the two
/// that bisection tries first do not build.
class Repository {
public:
  explicit Repository(bool TouchesATarget) {
    Folder.write(File, must(readFile(paths::LLVMSource + ("/" + File))));
    shell("git init -q . && git config user.name rafuzz && git config "
          "user.email rafuzz@localhost");
    commit("base");
    for (unsigned N = 1; N <= 32; ++N) {
      if (N == 21)
        shell("patch -p1 <" +
              shellQuote(projectFile("allocator/faults/lost-live-ins.patch")));
      if (N == 16)
        shell("sed -i '1i #error broken' " + File);
      if (N == 18)
        shell("sed -i 1d " + File);
      if (N == 3 && TouchesATarget)
        Folder.write("llvm/lib/Target/X86/Note.cpp",
                     "// A file that cannot be recompiled alone.\n");
      // Each commit differs, but only in a comment, which ccache sees through.
      shell(formatv("echo '// {0}' >>{1}", N, File));
      commit(formatv("change {0}", N));
    }
    Folder.write(File, "uncommitted work\n");
  }

  std::string shell(const Twine &Command) {
    CommandResult Result =
        must(runCommand({"env", "-C", Folder.Path, "sh", "-c", Command.str()}));
    EXPECT_EQ(Result.Status, 0)
        << Command.str() << Result.Errors << Result.Output;
    return Result.Output;
  }

  Scratch Folder;
  const std::string File = "llvm/lib/CodeGen/VirtRegMap.cpp";

private:
  void commit(const Twine &Subject) {
    shell("git add . && git commit -qm '" + Subject + "'");
  }
};

std::string findLostLiveIns(const Scratch &Out) {
  return rafuzzJSON({"matrix", "--variant=lost-live-ins", "--target=ppc64le",
                     "--cases=500"},
                    &Out)
      .column("findings", "path")
      .at(0);
}

void expectCommit21(const Invocation &Run, Repository &Repo) {
  EXPECT_CONTAINS(Run.Result.getString("first_bad").value_or("").str(),
                  " change 21")
      << Run.Errors << Run.Output;
  EXPECT_EQ(count(Run.column("results", "outcome"), "skipped"), 2);
  EXPECT_EQ(Repo.shell("cat " + Repo.File + "; git log -1 --format=%s"),
            "uncommitted work\nchange 32\n");
}

TEST(BisectGit, RecompilesTheAllocatorAlone) {
  Scratch Out;
  Repository Repo(/*TouchesATarget=*/false);
  std::string Finding = findLostLiveIns(Out);
  expectCommit21(rafuzzJSON({"bisect", Finding, "--git", Repo.Folder / "",
                             "HEAD~32..HEAD"},
                            &Out),
                 Repo);

  EXPECT_CONTAINS(Repo.shell(formatv(
                      "git checkout -qf . && git bisect start HEAD HEAD~32 && "
                      "git bisect run {0}/bin/rafuzz bisect {1} --git . --step "
                      "&& git bisect log",
                      shellQuote(paths::Build), Finding)),
                  "] change 21\n");
}

TEST(BisectGit, UsesTheBuildCommandWhereThatIsNotEnough) {
  Scratch Out;
  Repository Repo(/*TouchesATarget=*/true);
  Strings Arguments = {"bisect", findLostLiveIns(Out), "--git",
                       Repo.Folder / "", "HEAD~32..HEAD"};
  Invocation Refused = rafuzzJSON(Arguments, &Out);
  EXPECT_EQ(Refused.Status, 2);
  EXPECT_CONTAINS(Refused.Errors, "--build-command");

  // A real build of the clone's source, without the hour that all of llc takes.
  Arguments.insert(
      Arguments.end(),
      {"--llc=my-llc", "--build-command",
       formatv("diff -u {0}/{1} {1} >clone.patch; llc=$({2}/bin/rafuzz build "
               "--program llc --variant clone.patch ||"
               " {{ test ! -s clone.patch && {2}/bin/rafuzz build --program "
               "llc; }) && ln -sf \"$llc\" my-llc",
               shellQuote(paths::LLVMSource), Repo.File,
               shellQuote(paths::Build))});
  expectCommit21(rafuzzJSON(Arguments, &Out), Repo);
}

} // namespace
} // namespace rafuzz
