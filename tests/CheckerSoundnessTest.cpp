// Whenever damage to a correct allocation changes what the program does, the
// checker refutes it. RAFUZZ_DAMAGES sets the number of damaged allocations.

#include "driver/Table.h"
#include "tests/Support.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace rafuzz {
namespace {

struct Counts {
  uint64_t Damaged = 0, Refuted = 0, RefutedAndRun = 0, RefutedAndWrong = 0,
           OthersRun = 0, Missed = 0;
};

bool runsWrongly(const Outcome &O) { return O.Failed[OracleKind::Execution]; }

class CheckerSoundness : public testing::Test {
protected:
  std::vector<Outcome> run(const Request &R) { return must(Stock->run(R)); }

  void count(Request One, const Outcome &O, Counts &Sum) {
    ++Sum.Damaged;
    if (O.Failed[OracleKind::Checker]) {
      ++Sum.Refuted;
      Sum.RefutedAndRun += O.Executed;
      Sum.RefutedAndWrong += runsWrongly(O);
      return;
    }
    Sum.OthersRun += O.Executed;
    // LLVM has faults after allocation too, which need no damage.
    One.What = Mode::Judge;
    if (!runsWrongly(O) || runsWrongly(run(One)[0]))
      return;
    ++Sum.Missed;
    ADD_FAILURE() << "missed " << O.Trace[0] << " in case " << One.First
                  << " of " << One.Generator << " for " << One.Target;
  }

  std::unique_ptr<Worker> Stock =
      must(Worker::start(Subject().Built.SubjectProgram));
};

TEST_F(CheckerSoundness, RefutesAllDamageThatChangesTheResult) {
  const char *Setting = getenv("RAFUZZ_DAMAGES");
  uint64_t Wanted = 3000, Done = 0;
  ASSERT_TRUE(!Setting || to_integer(Setting, Wanted));
  std::map<std::string, Counts> ByKind;
  for (uint64_t Round = 0; Done < Wanted; ++Round) {
    ASSERT_LE(Round, 8 + Done / 8) << "hardly any case is damaged";
    // IR adds floating point and more folding, but takes far longer.
    bool IsIR = Round % 8 >= 6;
    Request R = {.What = Mode::Damage,
                 .Generator = IsIR ? "ir" : "executable-mir",
                 .Target = Round % 2 ? "ppc64le" : "x86_64",
                 .Seed = 1,
                 .First = Round * 256,
                 .Count = IsIR ? 48U : 256U};
    for (auto [Offset, O] : enumerate(run(R)))
      if (!O.Trace.empty()) {
        ++Done;
        count(R.slice(Offset, 1), O, ByKind[O.Trace[0]]);
      }
  }

  EXPECT_EQ(ByKind.size(), 10U) << "a kind of damage never applies";
  Table Result = {"lrrrrrrr",
                  {{"damage", "cases", "refuted", "run", "wrong", "not refuted",
                    "run", "missed"}}};
  uint64_t SeenToHarm = 0;
  for (const auto &[Kind, C] : ByKind) {
    Result.Rows.push_back({Kind});
    for (uint64_t N : {C.Damaged, C.Refuted, C.RefutedAndRun, C.RefutedAndWrong,
                       C.Damaged - C.Refuted, C.OthersRun, C.Missed})
      Result.Rows.back().push_back(formatCount(N));
    EXPECT_GT(C.Refuted, 0U) << Kind;
    SeenToHarm += C.RefutedAndWrong;
  }
  Result.print(outs());
  EXPECT_GT(SeenToHarm, 0U) << "execution never notices damage";
}

// Execution cannot show these: empty inline assembly runs with any registers.
TEST_F(CheckerSoundness, EnforcesWhatAnInstructionAsksOfItsRegisters) {
  StringSet<> Signatures;
  for (uint64_t Round : {0, 1, 2})
    for (const Outcome &O : run({.What = Mode::Damage,
                                 .Generator = "asm-mir",
                                 .Target = "x86_64",
                                 .First = Round * Request::MaxCount,
                                 .Count = Request::MaxCount}))
      for (const Finding &F : O.Findings)
        Signatures.insert(F.Signature);
  for (StringRef Rule :
       {"tied operands have different registers",
        "two results share a register",
        "a register is not of its operand's class",
        "a use shares a register with an early-clobber result",
        "a use reads a register that a call clobbers", "a use is marked undef",
        "an access leaves its spill slot"})
    EXPECT_TRUE(Signatures.contains(Rule)) << Rule.str();
}

} // namespace
} // namespace rafuzz
