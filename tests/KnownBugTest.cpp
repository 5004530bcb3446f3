#include "driver/campaign/CauseResolver.h"
#include "model/CrashFinding.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "tests/Support.h"

namespace rafuzz {

namespace {

using Strings = std::vector<std::string>;

TEST(Identity, HasNoAddressNumberOrFrame) {
  EXPECT_EQ(normalizeErrorMessage(
                "Cannot select: 0x55d0c8a1b2f0: v4i32 = add t12, t7\nmore"),
            "Cannot select: ADDRESS: v4i32 = add tN, tN");
  Scratch Out;
  Invocation Run = rafuzzJSON(
      {"check", projectFile("crashes/stress-order-limit/input.mir")}, &Out);
  EXPECT_EQ(Run.column("findings", "signature"),
            Strings{"assertion OrderLimit <= Order.size() at "
                    "AllocationOrder.h, in greedy"});
  EXPECT_EQ(Run.column("findings", "kind"), Strings{"assertion"});
  EXPECT_EQ(Run.column("findings", "target"),
            Strings{"armv7-unknown-linux-gnueabihf"});
  EXPECT_EQ(Run.column("findings", "cause"), Strings{"stress-order-limit"});
}

TEST(Identity, ASignalNamesItsFunctionWhetherOrNotThatIsInlined) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"matrix", "--variant",
                               getTestInput("faults-in-inlined-function.patch"),
                               "--gen=bench", "--cases=1"},
                              &Out);
  EXPECT_EQ(Run.column("findings", "signature"),
            Strings{"SIGSEGV in readNull, in greedy"});
}

TEST(KnownBugs, EachEntryIsKnownByItsOwnCause) {
  for (const KnownBug &Bug : must(getKnownBugs())) {
    if (Bug.Fix)
      continue;
    Subject Stock(Bug.Reproducer.Variant);
    Outcome O = must(Stock.J.examine(Bug.Reproducer.Input));
    cantFail(CauseResolver(Stock.J, must(getKnownBugs()), 2)
                 .resolve(Bug.Reproducer.Input, O));
    const Finding *F = O.findByIdentity(Bug.Reproducer.What);
    ASSERT_TRUE(F) << Bug.Name;
    EXPECT_EQ(F->Cause, Bug.Name);
  }
}

TEST(KnownBugs, AVerifierMessageOfAnotherTargetExcusesNothing) {
  Scratch Out;
  Invocation Run =
      rafuzzJSON({"check", getTestInput("thumb2-reload-class.mir")}, &Out);
  EXPECT_EQ(Run.column("findings", "status"), Strings{"new"});
}

TEST(KnownBugs, BelongToTheirVersionAndNeedMoreThanASymptom) {
  Scratch Directory;
  cantFail(runChecked({"cp", "-r", projectFile("crashes/ppc-nor0-spill"),
                       Directory / "entry"}));
  auto Load = [&](const Twine &Conditions) {
    Directory.write("entry/known.json", Conditions.str());
    return loadKnownBugs(Directory.Path);
  };
  std::string Current = formatv(R"("llvm": ["{0}"])", paths::LLVMVersion);
  EXPECT_EQ(must(Load("{" + Current + R"(, "targets": ["powerpc"]})")).size(),
            1U);
  EXPECT_EQ(
      must(Load(R"({"llvm": ["21.1.0"], "targets": ["powerpc"]})")).size(), 0U);
  EXPECT_CONTAINS(toString(Load("{" + Current + "}").takeError()),
                  "many causes");
}

TEST(KnownBugs, ExcuseNothingInAnExternalLLC) {
  Scratch Out;
  std::string LLC = writeScript(
      Out, "llc", R"(exec timeout 60 llc-22 "$@" -stress-regalloc=1)");
  Invocation Run =
      rafuzzJSON({"fuzz", "--llc", LLC, "--gen=bench", "--cases=4"}, &Out);
  EXPECT_EQ(Run.Status, 1) << Run.Errors;
  EXPECT_FALSE(is_contained(Run.column("findings", "known"), "true"));
}

TEST(KnownBugs, ACauseIsUndecidedWhereItsFixDoesNotApply) {
  Scratch Out;
  Invocation Run = rafuzzJSON({"check", "--variant",
                               getTestInput("rewriter-erases-kill.patch"),
                               getTestInput("no-virtual-register.mir")},
                              &Out);
  EXPECT_EQ(Run.column("findings", "status"), Strings{"undecided"})
      << Run.Output;
}

} // namespace

} // namespace rafuzz
