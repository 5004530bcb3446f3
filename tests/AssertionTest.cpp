#include "driver/variants/Build.h"
#include "support/Files.h"
#include "tests/Support.h"
#include "llvm/Support/Path.h"

namespace rafuzz {
namespace {

TEST(Assertions, FireInAFileOutsideTheAllocator) {
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"check", projectFile("corpus/outer-loop-reloads.ll"), "--variant",
       projectFile("tests/inputs/failing-assertion.patch")},
      &Out);
  EXPECT_EQ(Run.Status, 1) << Run.Errors;
  EXPECT_CONTAINS(Run.Output, "fires on every spill");
}

TEST(Assertions, AreEnabledInTheBaselineForTheSameFiles) {
  BuiltProgram Patched =
      must(build(must(Variant::resolve(
                     projectFile("tests/inputs/failing-assertion.patch"))),
                 Program::Worker, 1));
  EXPECT_TRUE(Patched.Source.FilesWithoutAssertions.empty());
  Variant Baseline = {.RecompiledFiles = Patched.Source.RecompiledFiles};
  EXPECT_NE(Baseline.key(), "stock");
  // An assertion embeds the signature of its function.
  auto HasAssertion = [](const Variant &V) {
    return must(readFile(must(buildProgram(V, Program::Worker, 1))))
        .contains("LiveStacks::getOrCreateInterval(int");
  };
  EXPECT_TRUE(HasAssertion(Baseline));
  EXPECT_FALSE(HasAssertion(Variant()));
}

TEST(Assertions, LeaveTheBaselineOfAnAllocatorPatchAsStock) {
  Scratch Directory;
  SourceTree Tree = must(
      SourceTree::prepare(must(Variant::resolve("fixes")), Directory.Path));
  EXPECT_EQ(Variant{.RecompiledFiles = Tree.RecompiledFiles}.key(), "stock");
}

TEST(Assertions, AreEnabledInAFileThatOnlyIncludesAnIncompatibleClass) {
  // RewriteStatepointsForGC.cpp sees OverflowTracking, which depends on NDEBUG.
  BuiltProgram Built = must(
      build(must(Variant::resolve("unrelocated-base")), Program::Worker, 1));
  EXPECT_EQ(Built.Source.RecompiledFiles.size(), 1U);
  EXPECT_TRUE(Built.Source.FilesWithoutAssertions.empty());
}

TEST(Assertions, AreDisabledAndListedWhereTheyBreakTheABI) {
  Scratch Directory;
  // The first file uses ScheduleDAG, and the second a debug-only function.
  std::vector<std::string> Paths = {"llvm/lib/CodeGen/LatencyPriorityQueue.cpp",
                                    "llvm/lib/CodeGen/New.cpp"};
  std::string Text = formatv("--- a/{0}\n+++ b/{0}\n@@ -0,0 +1 @@\n+// A\n"
                             "--- /dev/null\n+++ b/{1}\n@@ -0,0 +1,3 @@\n"
                             "+#include \"llvm/Pass.h\"\n+#include <cassert>\n"
                             "+void f() {{ assert(llvm::to_string("
                             "llvm::ThinOrFullLTOPhase::None)); }\n",
                             Paths[0], Paths[1]);
  BuiltProgram Built =
      must(build(must(Variant::resolve(Directory.write("p.patch", Text))),
                 Program::Worker, 1));
  EXPECT_EQ(Built.Source.FilesWithoutAssertions, Paths);
  auto ReadConflicts = [&](StringRef Path) {
    return must(readFile(sys::path::parent_path(Built.Path) + "/" + Path +
                         ".conflicts.abi"));
  };
  EXPECT_CONTAINS(ReadConflicts(Paths[0]), "layout of class llvm::ScheduleDAG");
  EXPECT_CONTAINS(ReadConflicts(Paths[1]), "lack _ZN4llvm9to_string");
}

} // namespace
} // namespace rafuzz
