#include "model/StatepointFlag.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

constexpr OracleKind Execution = OracleKind::Execution;

Request heapCases(Mode What, uint64_t Count) {
  return {.What = What, .Generator = "gc", .Target = "x86_64", .Count = Count};
}

/// Body runs with a new object in %object. It may call @rafuzz_gc_poll.
Outcome runWithObject(StringRef Body, uint64_t Expected) {
  Case Input = {.Name = "heap.ll",
                .Text = R"(
@__LLVM_StackMaps = external dso_local global i8
declare void @rafuzz_gc_start(ptr, ptr) "gc-leaf-function"
declare ptr addrspace(1) @rafuzz_gc_new(i64)
declare i64 @rafuzz_gc_poll(i64)
define i64 @main() gc "statepoint-example" {
  call void @rafuzz_gc_start(ptr @__LLVM_StackMaps, ptr null)
  %object = call ptr addrspace(1) @rafuzz_gc_new(i64 0)
)" + Body.str() + "}\n",
                .Flags = {"-mtriple=x86_64-unknown-linux-gnu",
                          StatepointFlag.str()},
                .Execute = true,
                .Expected = Expected};
  Subject Stock;
  return must(Stock.J.examine(Input));
}

TEST(Collector, MovesAnObjectWithItsContent) {
  Outcome O = runWithObject(R"(
  %field = getelementptr i64, ptr addrspace(1) %object, i64 3
  store i64 42, ptr addrspace(1) %field
  call i64 @rafuzz_gc_poll(i64 0)
  %content = load i64, ptr addrspace(1) %field
  ret i64 %content
)",
                            42);
  EXPECT_EQ(O.Passed[Execution], 1U) << O.Rejection;
}

TEST(Collector, PoisonsTheOldCopy) {
  Outcome O = runWithObject(R"(
  %hidden = call ptr asm sideeffect "", "=r,0"(ptr addrspace(1) %object) "gc-leaf-function"
  call i64 @rafuzz_gc_poll(i64 0)
  store i64 42, ptr addrspace(1) %object
  %stale = load volatile i64, ptr %hidden
  ret i64 %stale
)",
                            0xdeadbeefdeadbeef);
  EXPECT_EQ(O.Passed[Execution], 1U) << O.Rejection;
}

TEST(Statepoints, GeneratedProgramsSurviveTheMovingHeap) {
  Subject Stock;
  for (const Trial &T : must(Stock.J.run(heapCases(Mode::Judge, 200)))) {
    EXPECT_EQ(T.Subject.Passed[Execution], 1U);
    for (const Finding &F : T.Subject.Findings)
      ADD_FAILURE() << F.Signature << '\n' << F.Evidence;
  }
}

TEST(Statepoints, GeneratedProgramsHaveEveryFeature) {
  Subject Stock;
  std::string All;
  for (const Trial &T : must(Stock.J.run(heapCases(Mode::Describe, 40)))) {
    Case Input = T.Subject.Input;
    All += Input.Text;
    Input.Execute = false;
    Input.Flags.emplace_back("-stop-after=fixup-statepoint-caller-saved");
    All += must(Stock.J.examine(Input)).Output;
  }
  for (StringRef Feature :
       {"invoke token", "landingpad", ".base = phi", ".remat = getelementptr",
        "bitcast ptr addrspace(1)", "i32 1, ptr addrspace(1)", "(tied-def ",
        "volatile load store (s64) on %stack"})
    EXPECT_TRUE(StringRef(All).contains(Feature)) << Feature.str();
}

TEST(Statepoints, AnUnrelocatedBaseIsCaughtAndReplays) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"matrix", "--variant=unrelocated-base", "--cases=100"}, &Out);
  ASSERT_EQ(Run.column("findings", "oracle").at(0), "execution");
  std::string Finding = Run.column("findings", "path").at(0);
  EXPECT_EQ(rafuzzJSON({"replay", Finding}, nullptr).Status, 1);
  EXPECT_EQ(rafuzzJSON({"replay", Finding, "--variant=stock"}, nullptr).Status,
            0);
}

} // namespace
} // namespace rafuzz
