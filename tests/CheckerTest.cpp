#include "driver/InputFile.h"
#include "driver/campaign/FindingFolder.h"
#include "fuzzers/ByteSource.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

Outcome check(Subject &S, StringRef Path, ArrayRef<std::string> Flags = {}) {
  return must(S.J.runOnSubject(
      {.Input = must(readInputFile(Path, Flags, /*Execute=*/false))}));
}

/// The evidence of all refutations.
std::string refutations(const Outcome &O) {
  std::string Text;
  for (const Finding &F : O.Findings)
    if (F.Oracle == OracleKind::Checker)
      Text += F.Signature + '\n' + F.Evidence;
  return Text;
}

uint64_t proved(const Outcome &O) { return O.Passed[OracleKind::Checker]; }

class CheckerOnLLVMTests : public testing::TestWithParam<std::string> {};

TEST_P(CheckerOnLLVMTests, ProvesASample) {
  Subject Stock;
  std::vector<std::string> Files =
      must(findFiles(llvmTest(GetParam()), {".ll", ".mir"}));
  ByteSource Bytes(1, 0);
  llvm::shuffle(Files.begin(), Files.end(), [&] { return Bytes.bits(4); });
  uint64_t Proved = 0, Reached = 0;
  for (const std::string &File : ArrayRef(Files).take_front(100)) {
    if (must(readFile(File)).size() > 200000)
      continue;
    Outcome O = check(Stock, File);
    Proved += proved(O);
    Reached += O.Events[Event::Function];
    EXPECT_EQ(refutations(O), "") << File;
    EXPECT_EQ(refutations(check(Stock, File, {"-stress-regalloc=7"})), "")
        << File;
  }
  EXPECT_GT(Reached, 200U);
  EXPECT_GE(Proved, Reached * 0.99);
}

INSTANTIATE_TEST_SUITE_P(Targets, CheckerOnLLVMTests,
                         testing::Values("X86", "PowerPC", "AArch64", "RISCV",
                                         "SystemZ", "ARM", "AMDGPU"),
                         nameOfParameter);

TEST(Checker, ProvesWhatASampleMayMiss) {
  Subject Stock;
  for (auto [Feature, File] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"folded operands", "X86/stack-folding-fp-avx1.ll"},
           {"folded deopt values", "X86/statepoint-regs.ll"},
           {"relocation on an unwind edge",
            "X86/statepoint-invoke-ra-hoist-copies.mir"},
           {"asm goto", "X86/callbr-asm-outputs.ll"},
           {"tile registers", "X86/AMX/amx-spill.ll"},
           {"slot-to-slot copies", "SystemZ/spill-01.ll"},
           {"slots of an earlier run", "RISCV/rvv/remat.ll"},
           {"copy bundles", "AMDGPU/splitkit-copy-bundle.mir"},
           {"a spilled stack pointer", "AMDGPU/sgpr-spill-wrong-stack-id.mir"},
           {"lanes that the coalescer left undefined",
            "AMDGPU/undefined-subreg-liverange.ll"}}) {
    Outcome O = check(Stock, llvmTest(File));
    EXPECT_GT(proved(O), 0U) << Feature.str();
    EXPECT_EQ(proved(O), O.Events[Event::Function]) << Feature.str() << '\n'
                                                    << refutations(O);
  }
}

TEST(Checker, RefutesGeneratedCasesOnlyForKnownFaults) {
  Subject Stock;
  std::vector<std::string> Known;
  for (const std::string &Path :
       must(findFindingFolders(projectFile("crashes"))))
    Known.push_back(must(FindingFolder::load(Path)).What.Signature);
  uint64_t Proved = 0, Refuted = 0;
  for (const GeneratorInfo &G : Stock.J.catalogue())
    for (const std::string &Target : G.Targets)
      for (const Trial &T :
           must(Stock.J.run({.Generator = G.Name,
                             .Target = Target,
                             .Seed = 3,
                             .Count = std::min<uint64_t>(G.BatchSize, 200)}))) {
        Proved += proved(T.Subject);
        Refuted += T.Subject.Failed[OracleKind::Checker];
        for (const Finding &F : T.Subject.Findings)
          EXPECT_TRUE(F.Oracle != OracleKind::Checker ||
                      is_contained(Known, F.Signature))
              << G.Name << ' ' << Target << '\n'
              << F.Evidence;
        for (const Unjudged &U : T.Subject.Unsupported)
          EXPECT_TRUE(U.Oracle != OracleKind::Checker ||
                      U.Reason == "the allocation failed")
              << G.Name << ' ' << Target << ": " << U.Reason;
      }
  EXPECT_GT(Proved, 2000U);
  EXPECT_LE(Refuted, Proved / 500);
}

/// The refutation of a fault on a file that stock gets right.
std::string refutationOf(StringRef Fault, StringRef Path) {
  Subject Stock, Faulty(Fault);
  Outcome Right = check(Stock, Path);
  EXPECT_EQ(proved(Right), Right.Events[Event::Function]);
  return refutations(check(Faulty, Path));
}

TEST(Checker, TellsHowAHoistedSpillLostALane) {
  std::string Text =
      refutationOf("hoist-dead-lanes",
                   projectFile("tests/inputs/amdgcn-hoists-dead-lane.mir"));
  for (StringRef Line :
       {"In f, a use of %0 can read the wrong value",
        "expects %0.lo16 in $vgpr0_lo16",
        "bb.5: $vgpr0_vgpr1 = SI_SPILL_V64_RESTORE %stack.0",
        "bb.1: SI_SPILL_V64_SAVE $vgpr0_vgpr1, %stack.0",
        "was  bb.1: S_NOP 0, implicit-def %1", "puts %1 in $vgpr0_lo16",
        "The path: bb.1 -> bb.3 -> bb.5"})
    EXPECT_CONTAINS(Text, Line);
}

// The test that came with LLVM's fix pins where the spill is. The fault moves
// it, but the one lane that is reloaded is still intact there.
TEST(Checker, ProvesAHoistedSpillWhoseDeadLanesAreNeverRead) {
  Subject Stock, Faulty("hoist-dead-lanes");
  std::string File = llvmTest("RISCV/pr176001.ll");
  Outcome Hoisted = check(Faulty, File);
  EXPECT_NE(Hoisted.OutputHash, check(Stock, File).OutputHash);
  EXPECT_EQ(proved(Hoisted), 1U);
}

TEST(Checker, ProvesUnusualSpillCode) {
  Subject Stock;
  for (StringRef File : {"x86-amx-remat.mir", "x86-folded-bank-move.mir",
                         "systemz-half-slot-copy.mir"})
    EXPECT_EQ(proved(check(Stock, projectFile("tests/inputs/" + File))), 1U)
        << File.str();
}

void expectProved(StringRef Input) {
  Subject Stock;
  Outcome O = check(Stock, projectFile("tests/inputs/" + Input));
  EXPECT_GT(proved(O), 0U);
  EXPECT_EQ(refutations(O), "");
}

TEST(Checker, ProvesASpillOnTheWayToAnotherAsmGotosTarget) {
  expectProved("systemz-shared-asm-target.ll");
}

TEST(Checker, ProvesALaneThatOnePathToAJoinLeavesUndefined) {
  expectProved("amdgcn-lane-dead-on-one-path.ll");
}

TEST(Checker, ProvesAVectorMoveThatIsFoldedAway) {
  expectProved("x86-folded-vector-move.mir");
}

TEST(Checker, ProvesMovesThatOnlyTheFoldTablesIdentify) {
  expectProved("x86-folded-evex-moves.mir");
}

TEST(Checker, ProvesAnIdentityCopyWhoseResultIsNotStoredAgain) {
  expectProved("riscv-identity-copy.mir");
  expectProved("x86-identity-copy.mir");
}

TEST(Checker, ProvesACalleeSavedRegisterWithAliasedParts) {
  expectProved("ve-call.ll");
}

TEST(Checker, RefutesAValueThatAnAliasedPartClobbers) {
  EXPECT_CONTAINS(
      refutationOf("ignores-precoloured",
                   projectFile("tests/inputs/ve-aliased-parts.mir")),
      "undefined");
}

TEST(Checker, RefutesASpillThatTheUnwindEdgeSkips) {
  EXPECT_CONTAINS(
      refutationOf("splits-after-exit", llvmTest("X86/hoist-spill-lpad.ll")),
      "nothing on this path puts it in");
}

TEST(Checker, RefutesADeoptValueThatTheCallClobbers) {
  EXPECT_CONTAINS(
      refutationOf("deopt-live-through", llvmTest("X86/statepoint-regs.ll")),
      "a use is not preserved during its statepoint");
}

} // namespace
} // namespace rafuzz
