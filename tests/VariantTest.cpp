#include "driver/InputFile.h"
#include "driver/variants/Build.h"
#include "driver/variants/Seal.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"
#include <future>

namespace rafuzz {
namespace {

class ShippedPatch : public testing::TestWithParam<std::string> {};

TEST_P(ShippedPatch, MeetsItsDeclaration) {
  Scratch Out;
  bool IsFault = !must(Variant::resolve(GetParam())).Expect.CaughtBy.empty();
  Invocation Run = rafuzzJSON({"matrix", "--variant", GetParam(), "--cases",
                               IsFault ? "100000" : "1000"},
                              &Out);
  EXPECT_EQ(Run.Status, 0) << Run.Errors << Run.Output;
}

INSTANTIATE_TEST_SUITE_P(
    Variants, ShippedPatch,
    testing::ValuesIn(must(shippedVariants(Shelf::Variants))), nameOfParameter);
INSTANTIATE_TEST_SUITE_P(
    Faults, ShippedPatch,
    testing::ValuesIn(must(shippedVariants(Shelf::Faults))), nameOfParameter);

TEST(Faults, CoverEveryOracle) {
  SmallVector<OracleKind> Planted;
  for (const std::string &Name : must(shippedVariants(Shelf::Faults)))
    append_range(Planted, must(Variant::resolve(Name)).Expect.CaughtBy);
  for (StringRef Name : OracleNames)
    EXPECT_TRUE(is_contained(Planted, *findOracle(Name))) << Name.str();
}

TEST(Stock, WritesTheSameAssemblyAsTheInstalledLLC) {
  Subject Stock;
  unsigned Compared = 0;
  for (StringRef Target : {"X86", "PowerPC", "AArch64", "RISCV"}) {
    std::vector<std::string> Files = must(findFiles(llvmTest(Target), {".ll"}));
    for (size_t I = 0; I < Files.size(); I += Files.size() / 40) {
      Case Input = must(readInputFile(Files[I], {}, /*Execute=*/false));
      if (Input.Text.size() > 60000 || any_of(Input.Flags, choosesEnd))
        continue;
      std::string LLC = paths::LLVMTools + std::string("/llc");
      SmallVector<StringRef> Command = {"timeout", "60", LLC,
                                        Files[I],  "-o", "-"};
      append_range(Command, Input.Flags);
      CommandResult Installed = must(runCommand(Command));
      if (Installed.Status)
        continue;
      EXPECT_EQ(must(Stock.J.examine(Input)).Output, Installed.Output)
          << Files[I];
      ++Compared;
    }
  }
  EXPECT_GE(Compared, 100U);
  outs() << Compared << " files compared\n";
}

TEST(Stock, EveryProbeFires) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"fuzz", "--gen=mir", "--target=x86_64", "--cases=600"}, &Out);
  for (StringRef Name : EventNames)
    if (Name != "rollbacks") {
      EXPECT_GT(Run.Result.getObject("events")->getInteger(Name), 0)
          << Name.str();
    }
}

TEST(Variants, CombineAndAreCachedByContent) {
  Scratch Folder;
  std::string Copy = Folder.write(
      "my change.diff",
      must(readFile(projectFile("allocator/faults/lost-live-ins.patch"))));
  Variant Both = must(Variant::resolve("no-recolor-fix," + Copy));
  EXPECT_EQ(Both.key(),
            must(Variant::resolve("no-recolor-fix,lost-live-ins")).key());

  Invocation Run =
      rafuzzJSON({"matrix", "--variant", Both.Name, "--cases=20000"}, &Folder);
  EXPECT_EQ(Run.Status, 0) << Run.Errors;
  std::vector<std::string> Oracles = Run.column("findings", "oracle");
  EXPECT_TRUE(is_contained(Oracles, "fixed-register") &&
              is_contained(Oracles, "verifier"));

  // A finding keeps its own copy of the patch.
  (void)sys::fs::remove(Copy);
  Invocation Again =
      rafuzzJSON({"replay", Run.column("findings", "path").at(0)}, nullptr);
  EXPECT_EQ(Again.column("replays", "reproduced"),
            std::vector<std::string>{"true"});
}

TEST(Variants, ABadPatchIsNamedAndIsNoFinding) {
  Scratch Folder;
  auto Refusal = [&](StringRef Text) {
    Invocation Run = rafuzzJSON(
        {"fuzz", "--cases=1", "--variant", Folder.write("bad.patch", Text)},
        &Folder);
    EXPECT_EQ(Run.Status, 2);
    return Run.Errors;
  };
  auto Diff = [](StringRef File, StringRef Hunk) {
    return formatv("--- a/llvm/{0}\n+++ b/llvm/{0}\n{1}", File, Hunk).str();
  };
  EXPECT_CONTAINS(Refusal("just words\n"), "no unified diff");
  EXPECT_CONTAINS(Refusal(Diff("lib/CodeGen/SplitKit.cpp",
                               "@@ -1 +1 @@\n-not there\n+x\n")),
                  "does not apply");
  EXPECT_CONTAINS(
      Refusal(Diff("lib/CodeGen/SplitKit.cpp", "@@ -1,3 +1,3 @@\n-cut\n")),
      "announces");
  EXPECT_CONTAINS(Refusal(Diff("lib/CodeGen/AllocationOrder.cpp",
                               "@@ -0,0 +1 @@\n+#error on purpose\n")),
                  "on purpose");
  EXPECT_CONTAINS(Refusal(Diff("include/llvm/CodeGen/MachineInstr.h",
                               "@@ -0,0 +1 @@\n+int X;\n")),
                  "--llvm-build");
  EXPECT_CONTAINS(Refusal(Diff("lib/Target/X86/X86RegisterInfo.cpp",
                               "@@ -0,0 +1 @@\n+int X;\n")),
                  "--llvm-build");
}

TEST(Variants, ADamagedCacheIsBuiltAgainWhileRunsShareIt) {
  // No other test has this variant.
  Variant V = must(Variant::resolve("lost-live-ins,no-remat-rollback"));
  std::string Worker = must(buildProgram(V, Program::Worker, 2));
  std::string Folder = sys::path::parent_path(Worker).str();
  for (StringRef File :
       {"/llvm/lib/CodeGen/VirtRegMap.cpp.o", "/worker", "/seal.txt"}) {
    cantFail(writeFile(Folder + File, ""));
    auto Run = [&] {
      Scratch Out;
      return rafuzzJSON({"matrix", "--variant", V.Name, "--cases=2000"}, &Out);
    };
    std::future<Invocation> Other = std::async(std::launch::async, Run);
    for (const Invocation &Result : {Run(), Other.get()})
      EXPECT_EQ(Result.Status, 0) << File.str() << Result.Errors;
  }
}

TEST(Variants, AProgramThatWasLinkedAfterTheSealIsDiscarded) {
  Scratch Folder;
  std::string Sealed = Folder.write("variant/llc", "checked");
  cantFail(seal(Folder / "variant"));
  std::string Later = Folder.write("variant/worker", "never checked");
  discardUnsealed(Folder / "variant");
  EXPECT_TRUE(sys::fs::exists(Sealed));
  EXPECT_FALSE(sys::fs::exists(Later));
}

TEST(Variants, OnlyNewPlainFunctionsLeaveAHeaderSoundForPrebuiltCode) {
  Scratch Folder;
  auto IsSound = [&](StringRef InClass, StringRef InBody = "") {
    const char *Header =
        "namespace llvm {{\nclass A : public B {{\npublic:\n{0}\n"
        "  int f() const {{ // }\n{1}\n    return X;\n  }\n  int X;\n};\n}\n";
    return must(CodeChange::between(formatv(Header, "", "").str(),
                                    formatv(Header, InClass, InBody).str(),
                                    "A.h", Folder.Path))
        .OnlyAddsFunctions;
  };
  EXPECT_TRUE(IsSound("/* int Y;\n */"));
  EXPECT_TRUE(IsSound("LLVM_ABI void g(int N = 0,\n bool B = true);"));
  EXPECT_TRUE(
      IsSound("const int *g() const {\n if (X) { return &X; }\n return 0;\n}"));
  for (StringRef Added :
       {"int Y;", "int Y = g();", "virtual void g();", "void g() override;",
        "std::function<void()> F;", "void (*F)(int);", "A(const A &);",
        "explicit A(const A &);", "~A();", "#define X Y"})
    EXPECT_FALSE(IsSound(Added)) << Added.str();
  EXPECT_FALSE(IsSound("", "Guard G(X);"));
}

TEST(Patches, AreFoundUnderAnyPrefixAndTheRestIsLeftOut) {
  auto PlaceOf = [](StringRef Path) {
    Patch P = must(Patch::parse(
        "p", formatv("--- {0}\n+++ {0}\n@@ -1 +1 @@\n-a\n+b\n", Path).str()));
    return P.Diffs.empty() ? "" : P.Diffs[0].Path;
  };
  for (StringRef Prefix : {"../llvm/lib/", "/home/test/src/llvm/lib/",
                           "/var/lib/CI/x/lib/", "old/"})
    EXPECT_EQ(PlaceOf(Prefix.str() + "CodeGen/SplitKit.h"),
              "llvm/lib/CodeGen/SplitKit.h")
        << Prefix.str();
  for (StringRef Path :
       {"b/llvm/lib/CodeGen/CMakeLists.txt", "b/clang/lib/CodeGen/CGCall.cpp",
        "b/llvm/unittests/CodeGen/SplitKit.cpp", "b/llvm/test/tools/lib/X/x.h",
        "b/llvm/docs/CodeGenerator.rst", "b/llvm/lib/CodeGen/../../../x.cpp"})
    EXPECT_EQ(PlaceOf(Path), "") << Path.str();
}

TEST(Patches, ReadTheSameHoweverTheyWereSaved) {
  std::string Hunk = "@@ -5,3 +5,3 @@\n a\n-b\n+c\n \n";
  for (StringRef Text :
       {"--- a/llvm/lib/CodeGen/SplitKit.cpp\n+++ "
        "b/llvm/lib/CodeGen/SplitKit.cpp\n@@ -5,3 +5,3 @@\n a\n-b\n+c\n \n-- "
        "\n2.39\n",
        "\xEF\xBB\xBF--- lib/CodeGen/SplitKit.cpp\r\n+++ "
        "lib/CodeGen/SplitKit.cpp\r\n@@ -5,3 +5,3 @@\r\n a\r\n-b\r\n+c\r\n\r\n",
        "--- SplitKit.cpp.orig\t2026-01-01\n+++ SplitKit.cpp\t2026-01-02\n@@ "
        "-5,3 +5,3 @@\n a\n-b\n+c\n\n"
        "--- a/llvm/test/x.ll\n+++ b/llvm/test/x.ll\n@@ -1 +1 @@\n--- x\n+++ "
        "y\n"}) {
    Patch P = must(Patch::parse("p", Text));
    ASSERT_EQ(P.Diffs.size(), 1U) << Text.str();
    EXPECT_EQ(P.Diffs[0].Path, "llvm/lib/CodeGen/SplitKit.cpp");
    EXPECT_EQ(P.Diffs[0].Hunks, Hunk);
  }
}

} // namespace
} // namespace rafuzz
