#include "fuzzers/ByteSource.h"
#include "oracles/checker/Prover.h"
#include "oracles/checker/Shortcuts.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include <gtest/gtest.h>

namespace rafuzz::checker {
namespace {

constexpr Span R0 = {0, 0, 64}, R1 = {1, 0, 64}, X = {2, 0, 64}, Y = {3, 0, 64},
               Slot = {4, 0, 64};

/// Builds a Program an instruction at a time.
class CheckerProver : public testing::Test {
protected:
  CheckerProver() { block({}); }

  /// Ends the block, and begins one with these predecessors.
  void block(ArrayRef<uint32_t> Predecessors) {
    P.Blocks.push_back({.Begin = Now + 1, .End = Now + 1});
    for (uint32_t From : Predecessors)
      P.Blocks.back().Predecessors.push_back({From});
  }
  void define(Span Value, Span Location) {
    Span Result = {tick(), 0, uint16_t(Value.size())};
    P.Before.push_back({Now, Effect::Result, Value, Result});
    P.After.push_back({Now, Effect::Result, Location, Result});
  }
  void undefine(Span Value) {
    P.Before.push_back({tick(), Effect::Erase, Value});
  }
  void copy(Span To, Span From) {
    P.Before.push_back({tick(), Effect::Move, To, From});
  }
  void move(Span To, Span From, Format ToFormat = {}, Format FromFormat = {}) {
    P.After.push_back({tick(), Effect::Move, To, From, ToFormat, FromFormat});
  }
  void call(ArrayRef<uint16_t> PreservedBits) {
    P.Clobbers.push_back({PreservedBits, {tick()}});
  }

  /// Whether a use at the end of the last block would read its value.
  bool holds(Span Value, Span Location) {
    for (Block &B : P.Blocks)
      for (Edge &E : B.Predecessors)
        E.Exit = P.Blocks[E.From].End;
    P.Demands = {{{Value, Location}, Now + 1, uint32_t(P.Blocks.size() - 1)}};
    return !findCounterexample(P, [](auto &&...) { return false; });
  }

private:
  Time tick() {
    P.Blocks.back().End = ++Now + 1;
    return Now;
  }

  Program P = {.NumUnits = 2, .NumPlaces = 5};
  Time Now = 0;
};

TEST_F(CheckerProver, AMoveFromNothingEmptiesItsDestination) {
  define(X, R0);
  EXPECT_TRUE(holds(X, R0));
  move(R0, R1);
  EXPECT_FALSE(holds(X, R0));
}

TEST_F(CheckerProver, ARedefinitionMakesEveryCopyStale) {
  define(X, R0);
  copy(Y, X);
  move(R1, R0);
  define(X, R0);
  EXPECT_FALSE(holds(X, R1));
  EXPECT_TRUE(holds(Y, R1));
}

TEST_F(CheckerProver, LanesAreLostOneAtATime) {
  define(X, R0);
  define(Y.slice(0, 32), R0.slice(32, 32));
  EXPECT_TRUE(holds(X.slice(0, 32), R0.slice(0, 32)));
  EXPECT_FALSE(holds(X, R0));
  undefine(X.slice(32, 32));
  EXPECT_TRUE(holds(X, R0));
}

TEST_F(CheckerProver, ACallMayPreserveAPartOfARegister) {
  static constexpr uint16_t Preserved[] = {32, 0};
  define(X, R0);
  call(Preserved);
  EXPECT_TRUE(holds(X.slice(0, 32), R0.slice(0, 32)));
  EXPECT_FALSE(holds(X, R0));
}

TEST_F(CheckerProver, AReloadMustHaveTheFormatOfTheStore) {
  constexpr Format Plain = {64}, Swapped = {64, true};
  define(X, R0);
  move(Slot, R0, Swapped);
  move(R1, Slot, {}, Swapped);
  EXPECT_TRUE(holds(X, R1));
  move(R1, Slot, {}, Plain);
  EXPECT_FALSE(holds(X, R1));
}

TEST_F(CheckerProver, OnlyPathsThatDefineAValueMustCarryIt) {
  block({0});
  define(X, R0);
  block({0});
  define(Y, R0);
  block({1, 2});
  EXPECT_TRUE(holds(X, R0));
  EXPECT_FALSE(holds(X, R1));
}

TEST_F(CheckerProver, ALoopsSecondTripCounts) {
  define(X, R0);
  block({0, 1});
  move(R1, R0);
  define(Y, R0);
  block({1});
  EXPECT_FALSE(holds(X, R1));
}

TEST(CheckerShortcuts, EveryPathBackStaysWithinTheirTimes) {
  unsigned LongOnes = 0;
  for (uint64_t Seed : seq(500)) {
    ByteSource Bytes(Seed, 0);
    std::vector<Block> Blocks(Bytes.between(2, 60));
    for (uint32_t I : seq<uint32_t>(Blocks.size())) {
      Blocks[I] = {.Begin = I + 1, .End = I + 2};
      for (unsigned N = I ? Bytes.pick({1, 1, 1, 2}) : 0; N--;) {
        uint32_t From = std::clamp<int>(
            I + Bytes.pick({-1, -1, -1, -2, -5, 0, 3}), 0, Blocks.size() - 1);
        Blocks[I].Predecessors.push_back({From, From + 2});
      }
    }
    for (auto [Start, Ways] : enumerate(findShortcuts(Blocks)))
      for (Shortcut Way : ArrayRef(Ways).take_front(Start ? 2 : 0)) {
        LongOnes += Way.To != Ways[1].To;
        BitVector Seen(Blocks.size());
        auto Work = Blocks[Start].Predecessors;
        while (!Work.empty()) {
          uint32_t From = Work.pop_back_val().From;
          if (From == Way.To || Seen[From])
            continue;
          Seen.set(From);
          ASSERT_TRUE(Way.Begin <= Blocks[From].Begin &&
                      Blocks[From].End <= Way.End)
              << "seed " << Seed << ", block " << Start;
          append_range(Work, Blocks[From].Predecessors);
        }
      }
  }
  EXPECT_GT(LongOnes, 100U);
}

} // namespace
} // namespace rafuzz::checker
