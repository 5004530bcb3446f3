#include "model/TargetSpec.h"
#include "support/Files.h"
#include "tests/Support.h"

namespace rafuzz {
namespace {

std::vector<std::string> targetNames() {
  std::vector<std::string> Names;
  for (const TargetSpec *Spec : allTargets())
    Names.emplace_back(Spec->Name);
  return Names;
}

/// Runs Batch in memory, and then each of its cases from its text.
void expectSameResultsFromText(Judge &J, const Request &Batch) {
  for (auto [I, T] : enumerate(must(J.run(Batch)))) {
    Case Text = must(J.describe(Batch.slice(I, 1)));
    SCOPED_TRACE(formatv("{0}, case {1}:\n{2}", Batch.Generator,
                         Batch.First + I, Text.Text)
                     .str());
    Text.Impatient = true;
    Outcome Parsed = must(J.runOnSubject({.Input = Text, .KeepChild = true}));
    ASSERT_EQ(T.Subject.Rejection + Parsed.Rejection, "");
    for (const Unjudged &U : Parsed.Unsupported)
      EXPECT_FALSE(U.Oracle == OracleKind::Verifier ||
                   StringRef(U.Reason).contains("does not fit"))
          << U.Reason;
    EXPECT_EQ(Parsed.InputHash, T.Subject.InputHash);
    EXPECT_EQ(Parsed.CodeHash, T.Subject.CodeHash);
    EXPECT_EQ(Parsed.Events.Values, T.Subject.Events.Values);
    EXPECT_EQ(Parsed.Failed.Values, T.Subject.Failed.Values);
  }
}

class EachTarget : public testing::TestWithParam<std::string> {};

// Only text is verified before allocation, so this is what shows that the
// generators are valid, and that a saved finding is the case that was run.
TEST_P(EachTarget, GeneratedCasesAreValidAndAllocateAsTheirText) {
  Subject Stock;
  for (const GeneratorInfo &G : Stock.J.catalogue()) {
    // Csmith is slow, and has tests of its own.
    if (!is_contained(G.Targets, GetParam()) || G.Name == "csmith")
      continue;
    expectSameResultsFromText(Stock.J,
                              {.Generator = G.Name,
                               .Target = GetParam(),
                               .Seed = 7,
                               .Count = std::min<uint64_t>(G.BatchSize, 100)});
  }
}

TEST_P(EachTarget, InlineAsmCasesReachEveryStageOfGreedy) {
  Subject Stock;
  EventCounts Events;
  for (const Trial &T : must(Stock.J.run(
           {.Generator = "asm-mir", .Target = GetParam(), .Count = 400})))
    Events += T.Subject.Events;
  for (Event E :
       {Event::Eviction, Event::Split, Event::Spill, Event::Recoloring})
    EXPECT_GT(Events[E], 0U) << EventNames[size_t(E)].str();
}

INSTANTIATE_TEST_SUITE_P(Targets, EachTarget, testing::ValuesIn(targetNames()),
                         nameOfParameter);

TEST(Generators, CasesThatDependOnUseListOrderReplayFromText) {
  Subject Stock;
  expectSameResultsFromText(
      Stock.J,
      {.Generator = "abi-ir", .Target = "ppc64le", .Seed = 7, .First = 54});
}

// A corpus file stores only the bytes that a generator draws, so a change to
// these digests invalidates every saved corpus. Csmith's text depends on the
// installed csmith and clang.
TEST(Generators, SeededCasesAreStable) {
  const StringMap<StringRef> ExpectedDigests = {
      {"asm-mir", "1cfbfbfb8bab00ae"},
      {"call-mir", "d3589bd738e3c368"},
      {"evict-mir", "70812400b594bbf9"},
      {"executable-mir", "d72e2e7740c818b0"},
      {"lane-mir", "d92160f193aeeb50"},
      {"ir", "c7210ca892708860"},
      {"abi-ir", "b0868473b7789304"},
      {"remat-plain", "075c4764d8e90a92"},
      {"remat-graph", "c49618c463004c50"},
      {"remat-executable", "f28e4131f336ce27"},
      {"licm", "f1ee0043cb907814"},
      {"gc", "791220dfdfa6e729"},
      {"bench", "872d1ccad7704b30"},
  };
  Subject Stock;
  for (const GeneratorInfo &G : Stock.J.catalogue()) {
    if (G.Name == "csmith")
      continue;
    std::string AllCases;
    for (const std::string &Target : G.Targets)
      for (const Trial &T : must(Stock.J.run({.What = Mode::Describe,
                                              .Generator = G.Name,
                                              .Target = Target,
                                              .Seed = 1,
                                              .Count = 32}))) {
        AllCases += join(T.Subject.Input.Flags, " ");
        for (StringRef Line : split(T.Subject.Input.Text, '\n'))
          if (!Line.contains("uselistorder"))
            AllCases += Line;
      }
    EXPECT_EQ(digest(AllCases), ExpectedDigests.lookup(G.Name).str()) << G.Name;
  }
}

TEST(Generators, InlineAsmCasesHaveEveryFeature) {
  Subject Stock;
  std::string All;
  unsigned Unsatisfiable = 0;
  for (const Trial &T : must(Stock.J.run({.What = Mode::Describe,
                                          .Generator = "asm-mir",
                                          .Target = "x86_64",
                                          .Count = 600}))) {
    const Case &C = T.Subject.Input;
    All += C.Text;
    Unsatisfiable += C.Unsatisfiable;
    EXPECT_EQ(C.Witness.empty(), C.Unsatisfiable);
  }
  EXPECT_GT(Unsatisfiable, 0U);
  for (StringRef Feature :
       {"tied-def", "def early-clobber", "def undef %", ".sub_16bit",
        " = COPY $", "csr_64", "INLINEASM_BR", "JCC_1", "bb.40"})
    EXPECT_TRUE(StringRef(All).contains(Feature)) << Feature.str();
}

TEST(Generators, TheBenchmarkWorkloadIsAsStated) {
  Subject Stock;
  constexpr uint64_t Count = 500;
  uint64_t Size = 0, Evictions = 0;
  for (const Trial &T : must(Stock.J.run(
           {.Generator = "bench", .Target = "x86_64", .Count = Count}))) {
    Size += T.Subject.Size;
    Evictions += T.Subject.Events[Event::Eviction];
  }
  EXPECT_NEAR(double(Size) / Count, 40, 2);
  EXPECT_GE(Evictions, 10 * Count);
}

TEST(Generators, CrowdedCasesEvictFarMoreThanOthers) {
  Subject Stock;
  auto Evictions = [&](const char *Generator) {
    uint64_t Sum = 0;
    for (const Trial &T : must(Stock.J.run(
             {.Generator = Generator, .Target = "x86_64", .Count = 100})))
      Sum += T.Subject.Events[Event::Eviction];
    return Sum;
  };
  EXPECT_GT(Evictions("evict-mir"), 3 * Evictions("asm-mir"));
}

TEST(DebugValues, MustNotChangeTheAllocation) {
  auto CountFindings = [](StringRef Spec) {
    Subject Allocator(Spec);
    OracleCounts Passed, Failed;
    for (const Trial &T : must(Allocator.J.run(
             {.Generator = "asm-mir", .Target = "x86_64", .Count = 400}))) {
      Passed += T.Subject.Passed;
      Failed += T.Subject.Failed;
    }
    EXPECT_GT(Passed[OracleKind::Differential] +
                  Failed[OracleKind::Differential],
              10U);
    return Failed[OracleKind::Differential];
  };
  EXPECT_EQ(CountFindings("stock"), 0U);
  EXPECT_GT(
      CountFindings(projectFile("tests/inputs/debug-info-reorders.patch")), 0U);
}

} // namespace
} // namespace rafuzz
