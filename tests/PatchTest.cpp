#include "driver/coverage/DebugLines.h"
#include "driver/variants/CodeChange.h"
#include "driver/variants/StockPath.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

const std::string FileHeader = "--- a/llvm/lib/CodeGen/SplitKit.cpp\n"
                               "+++ b/llvm/lib/CodeGen/SplitKit.cpp\n";
const std::string FirstDiff = FileHeader + "@@ -1 +1 @@\n-a\n+b\n";

TEST(PatchParser, KeepsAHunkAfterABlankLine) {
  Variant V = must(Variant::ofPatch(
      projectFile("tests/inputs/blank-between-hunks.patch"), true));
  EXPECT_CONTAINS(V.Patches.at(0).Diffs.at(0).Hunks, "+    /* dropped */;\n");
}

TEST(PatchParser, NamesTheLineOfAChangeThatItWouldLose) {
  Scratch Directory;
  for (auto [Tail, LineNumber] : std::vector<std::pair<std::string, int>>{
           {"text\n@@ -5 +5 @@\n-c\n+d\n", 7},
           {"+c\n", 6},
           {" context\n\n-c\n", 8},
           {"@@ -5 +5\n-c\n+d\n", 6},
           {"  @@ -5 +5 @@\n  -c\n  +d\n", 6},
           {"diff --git a/x b/x\n+++ b/x\n@@ -5 +5 @@\n-c\n+d\n", 8},
           {"diff -c a b\n*** a\n--- b\n***************\n", 9},
           {"diff a b\n5c5\n< c\n---\n> d\n", 7},
           {FileHeader, 7},
           {"Only in b/llvm/lib/CodeGen: New.cpp\n", 6},
           {"Binary files a/SplitKit.h and b/SplitKit.h differ\n", 6},
           {"diff --git a/SplitKit.h b/SplitKit.h\nGIT binary patch\n", 7},
           {"rename to llvm/lib/CodeGen/New.cpp\n", 6}}) {
    Expected<Variant> V =
        Variant::ofPatch(Directory.write("p.patch", FirstDiff + Tail), false);
    EXPECT_CONTAINS(toString(V.takeError()),
                    formatv("line {0}: ", LineNumber).str())
        << Tail;
  }
}

TEST(PatchParser, AcceptsTheTextBetweenCommits) {
  for (StringRef Separator :
       {"-- \n2.39\n\n", "\nFrom 0123456789abcdef Mon Sep 17\n",
        "\ncommit 0123456789abcdef\n"}) {
    std::string Text = formatv("{0}{1}- item\n+ item\n---\n x | 2 +-\n\n{0}",
                               FirstDiff, Separator);
    EXPECT_EQ(must(Patch::parse("p", Text)).Diffs.size(), 2U) << Text;
  }
}

Patch parseDiffOf(StringRef Path) {
  return must(Patch::parse(
      "p", formatv("--- {0}\n+++ {0}\n@@ -1 +1 @@\n-a\n+b\n", Path).str()));
}

TEST(PatchParser, LeavesOutAForeignFileWithTheNameOfOneInCodeGen) {
  for (std::string Path :
       {"b/mlir/include/mlir/Transforms/Passes.h",
        "include/mlir/Transforms/Passes.h", "b/llvm/include/llvm-c/Analysis.h",
        "b/llvm/examples/Bye/Analysis.cpp", "b/offload/src/Analysis.cpp",
        "b/mlir/test/lib/Transforms/Passes.h", "old/unittests/CodeGen/X.cpp"})
    EXPECT_EQ(parseDiffOf(Path).LeftOut, std::vector{Path});
}

TEST(PatchParser, MapsADiffThatWasMadeInsideLib) {
  for (std::string Path : {"CodeGen/GlobalISel/Utils.cpp", "CodeGen/New.cpp",
                           "Analysis/Analysis.cpp", "Target/X86/X86.td"})
    EXPECT_EQ(parseDiffOf("b/" + Path).Diffs.at(0).Path, "llvm/lib/" + Path);
}

/// The patched file, or the error message.
std::string applyHunks(StringRef Text, const std::string &Hunks) {
  Scratch Root;
  std::string File = Root.write("llvm/lib/CodeGen/SplitKit.cpp", Text);
  if (Error E = must(Patch::parse("p", FileHeader + Hunks)).applyIn(Root.Path))
    return toString(std::move(E));
  return must(readFile(File));
}

TEST(HunkPosition, IsRefusedOnlyIfMovedAndAmbiguous) {
  StringRef Text = "f\nx\ng\nh\nx\ni\n";
  EXPECT_EQ(applyHunks(Text, "@@ -5 +5 @@\n-x\n+y\n"), "f\nx\ng\nh\ny\ni\n");
  EXPECT_EQ(applyHunks(Text, "@@ -1 +1 @@\n-h\n+y\n"), "f\nx\ng\ny\nx\ni\n");
  for (const char *Hunks :
       {"@@ -3 +3 @@\n-x\n+y\n", "@@ -2 +2 @@\n-g\n+y\n@@ -5 +5 @@\n-x\n+y\n",
        "@@ -2 +2 @@\n-g\n+y\n@@ -4,0 +5 @@\n+y\n"})
    EXPECT_CONTAINS(applyHunks(Text, Hunks), "its context matches at") << Hunks;
}

/// Returns the error message, if any.
std::string applyToStock(ArrayRef<Patch> Patches, const Scratch &Root) {
  for (const Patch &P : Patches)
    for (const Patch::FileDiff &D : P.Diffs)
      Root.write(D.Path, must(readFile(stockPath(D.Path))));
  for (const Patch &P : Patches)
    if (Error E = P.applyIn(Root.Path))
      return toString(std::move(E));
  return "";
}

TEST(HunkPosition, FollowsTheLinesThatAnEarlierPatchHasMoved) {
  Scratch Alone, Shifted;
  std::string Padding = join(std::vector<std::string>(200, "// pad\n"), "");
  for (const std::string &Name : must(shippedVariants(Shelf::Fixes))) {
    Patch Fix = must(Variant::resolve(Name)).Patches.at(0);
    std::string Path = Fix.Diffs.at(0).Path;
    Patch Shift = {.Diffs = {{Path, "@@ -0,0 +1,200 @@\n"}}};
    for (int I = 0; I != 200; ++I)
      Shift.Diffs[0].Hunks += "+// pad\n";
    EXPECT_EQ(applyToStock({Fix}, Alone), "");
    EXPECT_EQ(applyToStock({Shift, Fix}, Shifted), "");
    EXPECT_TRUE(must(readFile(Shifted / Path)) ==
                Padding + must(readFile(Alone / Path)))
        << Name;
  }
}

TEST(HunkPosition, IsUnambiguousInShippedCombinations) {
  Scratch Root;
  std::vector<Patch> Fixes = must(Variant::resolve("fixes")).Patches;
  EXPECT_EQ(applyToStock(Fixes, Root), "");
  for (Shelf Category : Shelves)
    for (const std::string &Name : must(shippedVariants(Category))) {
      Patch First = must(Variant::resolve(Name)).Patches.at(0);
      EXPECT_EQ(applyToStock({First}, Root), "");
      // Patches that change the same lines conflict, which is another error.
      for (const Patch &Fix : Fixes)
        if (Fix.Name != Name && any_of(First.Diffs, [&](const auto &D) {
              return D.Path == Fix.Diffs[0].Path;
            })) {
          std::string Message = applyToStock({First, Fix}, Root);
          EXPECT_FALSE(Message.contains("matches at")) << Name << Message;
        }
    }
}

CodeChange compareBodies(StringRef Old, StringRef New) {
  Scratch Directory;
  const char *Function = "void f() {{\n{0}\n  g();\n}\n";
  return must(CodeChange::between(formatv(Function, Old).str(),
                                  formatv(Function, New).str(), "f.cpp",
                                  Directory.Path));
}

TEST(DebugOutput, IsNoChangedCode) {
  for (StringRef Added : {"LLVM_DEBUG(dbgs() << \":)\"\n << X\n << ')');",
                          "LLVM_DEBUG({\n  for (int X : Y)\n    dump(X);\n});",
                          "DEBUG_WITH_TYPE(\"a\",\n dump());"})
    EXPECT_TRUE(compareBodies("", Added).IsEmpty) << Added.str();
  CodeChange Mixed = compareBodies("", "LLVM_DEBUG(a(\n));\nh();");
  ASSERT_EQ(Mixed.Lines.size(), 1U);
  EXPECT_EQ(Mixed.Lines[0].Number, 4U);
}

TEST(DebugOutput, HidesNoChangeToOtherCode) {
  for (auto [Old, New] : std::vector<std::pair<StringRef, StringRef>>{
           {"", "LLVM_DEBUG(a()); h();"},
           {"h();", "LLVM_DEBUG(h());"},
           {"if (X)\n  LLVM_DEBUG(a());", "if (X)"},
           {"LLVM_DEBUG(a(1'000));\nh();", "LLVM_DEBUG(a(1'000));\ni();"},
           {"", "MY_LLVM_DEBUG(h());"},
           {"h(\"LLVM_DEBUG(a)\");", "h(\"LLVM_DEBUG(b)\");"}})
    EXPECT_FALSE(compareBodies(Old, New).IsEmpty) << New.str();
}

TEST(DebugOutput, IsExcludedFromCoverage) {
  BitVector Lines = findDebugLines("a();\nLLVM_DEBUG(b(\"(\",\n  c));\nd();\n"
                                   "void X::dump() {\n  e();\n}\nf();");
  EXPECT_EQ(to_vector(Lines.set_bits()),
            (SmallVector<unsigned>{2, 3, 5, 6, 7}));
}

} // namespace
} // namespace rafuzz
