#include "driver/campaign/FindingFolder.h"
#include "model/TargetSpec.h"
#include "tests/Support.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {
namespace {

/// Assembly that changes one register, or traps.
struct Misdeeds {
  std::vector<StringRef> CalleeSaved;
  StringRef Volatile, Trap;
  /// A volatile register of each kind, as a constraint and a type.
  std::vector<std::pair<StringRef, StringRef>> Scratch;
};

const Misdeeds PowerPC = {
    {"li 31, 0", "fmr 14, 1", "vxor 31, 31, 31", "crnot 16, 16"},
    "li 11, 0",
    "trap",
    {{"r11", "i32"}, {"f13", "double"}, {"v19", "<4 x i32>"}}};

const std::map<std::string, Misdeeds> MisdeedsOf = {
    {"x86_64",
     {{"incq %r13"},
      "incq %r11",
      "ud2",
      {{"r11", "i64"}, {"xmm15", "double"}}}},
    {"i386",
     {{"incl %esi"}, "incl %ecx", "ud2", {{"ecx", "i32"}, {"xmm7", "double"}}}},
    {"ppc64le", PowerPC},
    {"ppc64", PowerPC},
    {"ppc", PowerPC},
    {"aarch64",
     {{"mov x28, 0", "fmov d8, x0"},
      "mov v8.d[1], x0",
      "udf 0",
      {{"x18", "i64"}, {"d31", "double"}}}},
    {"riscv64",
     {{"li s11, 0", "fmv.d.x fs3, a0"},
      "li t6, 0",
      "unimp",
      {{"x31", "i64"}, {"f31", "double"}, {"v31", "<vscale x 2 x i32>"}}}}};

/// A main that should return 5.
Case program(StringRef Target, const Twine &Body) {
  const TargetSpec &Spec = *findTarget(Target);
  return {.Name = "main.ll",
          .Text = ("declare i64 @rafuzz_mix(i64, i64)\ndefine i32 @main() {\n" +
                   Body + "\n}")
                      .str(),
          .Flags = {("-mtriple=" + Spec.Triple).str(),
                    ("-mcpu=" + Spec.CPU).str(),
                    ("-mattr=" + Spec.Features).str()},
          .Execute = true,
          .Expected = 5,
          .Impatient = true};
}

Case assembly(StringRef Target, StringRef Text) {
  return program(Target, "call void asm sideeffect \"" + Text +
                             "\", \"\"()\nret i32 5");
}

std::string verdict(Judge &J, const Case &Input) {
  Outcome O = must(J.runOnSubject({.Input = Input, .KeepChild = true}));
  if (O.Passed[OracleKind::Execution])
    return "pass";
  if (!O.Findings.empty())
    return O.Findings.back().Signature + O.Findings.back().Evidence;
  return O.Unsupported.empty() ? O.Rejection : O.Unsupported.back().Reason;
}

bool plantedFaultIsCaught(StringRef Generator, StringRef Target) {
  Subject Stock, Faulty("tied-def-not-spilled");
  for (uint64_t I = 0; I != 1500; ++I) {
    Request One = {.Generator = Generator.str(),
                   .Target = Target.str(),
                   .First = I,
                   .KeepChild = true};
    Outcome O = must(Faulty.J.runOnSubject(One));
    if (O.Failed[OracleKind::Execution] && !O.Failed[OracleKind::Verifier] &&
        must(Stock.J.runOnSubject(One)).Passed[OracleKind::Execution])
      return true;
  }
  return false;
}

class RunnableTarget : public testing::TestWithParam<std::string> {};

TEST_P(RunnableTarget, ASilentMiscompileIsCaught) {
  EXPECT_TRUE(plantedFaultIsCaught("ir", GetParam()));
}

TEST_P(RunnableTarget, NearlyAllGeneratedIRRunsAndIsRight) {
  Subject Stock;
  unsigned Passed = 0;
  for (const Trial &T : must(Stock.J.run(
           {.Generator = "ir", .Target = GetParam(), .Count = 40}))) {
    EXPECT_EQ(T.Subject.Rejection, "");
    EXPECT_EQ(T.Subject.Failed[OracleKind::Execution], 0U);
    Passed += T.Subject.Passed[OracleKind::Execution];
  }
  EXPECT_GE(Passed, 36U);
}

TEST_P(RunnableTarget, TellsTheWaysInWhichAProgramMisbehaves) {
  Subject Stock;
  const Misdeeds &Do = MisdeedsOf.at(GetParam());
  auto Verdict = [&](StringRef Text) {
    return verdict(Stock.J, assembly(GetParam(), Text));
  };
  for (StringRef Damage : Do.CalleeSaved)
    EXPECT_CONTAINS(Verdict(Damage), "callee-saved");
  EXPECT_CONTAINS(Verdict(Do.Trap), "traps with signal");
  EXPECT_EQ(Verdict(Do.Volatile), "pass");
}

TEST_P(RunnableTarget, TheStubOverwritesVolatileRegisters) {
  Subject Stock;
  for (auto [Register, Type] : MisdeedsOf.at(GetParam()).Scratch) {
    // The empty statements write a register, and read what is left in it.
    auto Survives = [&](StringRef Between) {
      return verdict(
          Stock.J,
          program(
              GetParam(),
              formatv("%cell = alloca {1}\n"
                      "call void asm sideeffect \"\", \"{{{0}}\"({1} "
                      "zeroinitializer)\n"
                      "{2}\n"
                      "%left = call {1} asm sideeffect \"\", \"={{{0}}\"()\n"
                      "store volatile {1} %left, ptr %cell\n"
                      "%word = load volatile i32, ptr %cell\n"
                      "%sum = add i32 %word, 5\nret i32 %sum",
                      Register, Type, Between)));
    };
    EXPECT_EQ(Survives(""), "pass") << Register.str();
    EXPECT_CONTAINS(Survives("call i64 @rafuzz_mix(i64 0, i64 0)"),
                    "the result is wrong")
        << Register.str();
  }
}

TEST_P(RunnableTarget, TheRunnersFunctionsAreRight) {
  Subject Stock;
  constexpr int64_t A = -0x123456789abcdef, B = 0x1fedcba98;
  constexpr uint64_t Mixed =
      31 * uint64_t(A / B) + A % B + uint64_t(A) / B + uint64_t(A) % B;
  EXPECT_EQ(
      verdict(Stock.J, program(GetParam(), formatv(R"(
      %a = call i64 @rafuzz_mix(i64 0, i64 {0})
      %b = call i64 @rafuzz_mix(i64 0, i64 {1})
      %q = sdiv i64 %a, %b
      %r = srem i64 %a, %b
      %uq = udiv i64 %a, %b
      %ur = urem i64 %a, %b
      %s = add i64 %r, %uq
      %t = add i64 %s, %ur
      %all = call i64 @rafuzz_mix(i64 %q, i64 %t)
      %right = icmp eq i64 %all, {2}
      %result = select i1 %right, i32 5, i32 0
      ret i32 %result)",
                                                   A, B, int64_t(Mixed)))),
      "pass");
}

TEST_P(RunnableTarget, GlobalsAreLinked) {
  Subject Stock;
  Case Input = program(GetParam(), R"(
      %narrow = load volatile i32, ptr @global
      %wide = sext i32 %narrow to i64
      %same = call i64 @rafuzz_mix(i64 0, i64 %wide)
      %right = icmp eq i64 %same, -7
      %result = select i1 %right, i32 5, i32 0
      ret i32 %result)");
  Input.Text +=
      "\n@global = internal global [2 x i32] [i32 -7, i32 1], align 8";
  EXPECT_EQ(verdict(Stock.J, Input), "pass");
}

INSTANTIATE_TEST_SUITE_P(
    Targets, RunnableTarget,
    testing::ValuesIn(to_vector_of<std::string>(make_first_range(MisdeedsOf))),
    nameOfParameter);

TEST(Execution, ASilentMiscompileIsCaughtFromMIR) {
  EXPECT_TRUE(plantedFaultIsCaught("executable-mir", "x86_64"));
  EXPECT_TRUE(plantedFaultIsCaught("executable-mir", "ppc64le"));
}

TEST(Execution, RunsAccumulatorsPairsGroupsAndTuples) {
  Subject Stock;
  const std::map<std::string, std::vector<StringRef>> Wanted = {
      {"ppc64le", {"xvi16ger2pp", "xvf64gerpp", "lxvp"}},
      {"riscv64", {"vs2r.v", "vs4r.v", "vs8r.v", "vlseg3e32.v", "vsseg2e32.v"}},
      {"aarch64", {"ld4", "st3"}}};
  for (auto [Target, Missing] : Wanted) {
    for (uint64_t I = 0; I != 300 && !Missing.empty(); ++I) {
      Request One = {.Generator = "ir", .Target = Target, .First = I};
      Case Text = must(Stock.J.describe(One));
      Text.Execute = false;
      std::string Assembly = must(Stock.J.examine(Text)).Output;
      auto IsThere = [&](StringRef Opcode) {
        return StringRef(Assembly).contains(Opcode);
      };
      if (any_of(Missing, IsThere) &&
          must(Stock.J.runOnSubject(One)).Passed[OracleKind::Execution])
        erase_if(Missing, IsThere);
    }
    EXPECT_EQ(join(Missing, " "), "") << Target;
  }
}

TEST(Execution, AnEndlessProgramIsStopped) {
  Subject Stock;
  EXPECT_CONTAINS(verdict(Stock.J, assembly("x86_64", "1: jmp 1b")),
                  "runs for more than");
}

TEST(Execution, AUsersCodeRunsOnlyOnRequest) {
  Scratch Folder;
  std::string File =
      Folder.write("main.ll", R"(target triple = "x86_64-unknown-linux-gnu"
define i32 @main() {
  ret i32 3
})");
  EXPECT_EQ(rafuzzJSON({"check", File}, &Folder).number("executed"), 0);
  Invocation Run = rafuzzJSON({"check", "--execute", File}, &Folder);
  EXPECT_EQ(Run.number("executed"), 1);
  EXPECT_EQ(Run.Status, 0);
}

TEST(Execution, WhatCannotRunIsNotAPass) {
  Subject Stock;
  EXPECT_EQ(verdict(Stock.J, assembly("x86_64", "call printf")),
            "the runner has no function printf");
  EXPECT_EQ(verdict(Stock.J, assembly("ppc", "bl printf")),
            "the runner has no function printf");
}

TEST(Execution, ACopyThatCannotBeEmittedIsOnlyTheCheckersFinding) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"check", "--execute",
                  projectFile("tests/inputs/aarch64-copies-artificial.mir")},
                 &Out);
  EXPECT_EQ(Run.column("findings", "oracle"),
            std::vector<std::string>{"checker"});
  EXPECT_CONTAINS(Run.Output, "the code cannot be emitted");
}

TEST(Native, RunsX86CodeAndCatchesAMiscompile) {
  for (const char *Target : {"x86_64", "i386"}) {
    Scratch Out;
    Invocation Run =
        rafuzzJSON({"matrix", "--native", "--variant=tied-def-not-spilled",
                    "--gen=ir", "--target", Target, "--cases=200"},
                   &Out);
    EXPECT_EQ(Run.Status, 0) << Run.Output << Run.Errors;
    EXPECT_GT(Run.number("executed"), 0);
  }
}

TEST(Native, AFindingThatNeedsAVX512ReplaysOrSaysWhyNot) {
  Subject Stock;
  Scratch Out;
  Case Input = assembly("x86_64", "kmovw %k1, %r13d");
  Input.Flags.emplace_back("-mattr=+avx512f");
  FindingFolder F = {Finding::create(FindingKind::CalleeSavedChanged,
                                     "a callee-saved register is changed"),
                     Input};
  std::string Folder = must(F.save(Out.Path, Stock.Built)).Path;

  for (const char *Command : {"replay", "reduce"}) {
    std::vector<std::string> Words = {Command, Folder};
    if (Words[0] == "reduce")
      Words.insert(Words.end(), {"-o", Out / "small.ll"});
    Invocation Emulated = rafuzz(Words);
    EXPECT_EQ(Emulated.Status, 2);
    EXPECT_CONTAINS(Emulated.Errors,
                    "needs AVX-512, which QEMU lacks; use --native");
  }
  Invocation Native = rafuzz({"replay", "--native", Folder});
  bool HostHasIt = __builtin_cpu_supports("x86-64-v4");
  EXPECT_EQ(Native.Status, HostHasIt ? 1 : 2);
  EXPECT_CONTAINS(Native.Output + Native.Errors,
                  HostHasIt ? ": reproduced"
                            : "needs AVX-512, which this host lacks");
}

TEST(Execution, Power10CallsALocalFunctionThatIsNotTheFirst) {
  Scratch Folder;
  std::string File = Folder.write("local.ll", R"(
target triple = "powerpc64le-unknown-linux-gnu"
define i64 @main() {
  %r = call i64 @twice(i64 21)
  ret i64 %r
}
define internal i64 @twice(i64 %x) {
  %r = add i64 %x, %x
  ret i64 %r
}
)");
  Invocation Run =
      rafuzzJSON({"check", "--execute", File, "--", "-mcpu=pwr10"}, &Folder);
  EXPECT_EQ(Run.number("executed"), 1) << Run.Output;
  EXPECT_EQ(Run.Status, 0);
}

} // namespace
} // namespace rafuzz
