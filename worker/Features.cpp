#include "worker/Features.h"
#include "llvm/CodeGen/LiveInterval.h"
#include <sys/mman.h>

namespace rafuzz {

// The linker gathers the counters of all instrumented objects here.
extern uint8_t FirstCounter[] asm("__start___sancov_cntrs");
extern uint8_t EndOfCounters[] asm("__stop___sancov_cntrs");

using Word = uint64_t;
/// A byte for each place.
static MutableArrayRef<uint8_t> Counts, Seen;

unsigned numEdges() { return EndOfCounters - FirstCounter; }

void shareFeatures() {
  size_t Size = alignTo(Feature::NumStates + numEdges(), sizeof(Word));
  void *Block = mmap(nullptr, 2 * Size, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Block == MAP_FAILED)
    reportFatalUsageError("cannot map shared memory");
  Counts = {static_cast<uint8_t *>(Block), Size};
  Seen = {Counts.end(), Size};
}

void beginFeatures() {
  std::fill(FirstCounter, EndOfCounters, 0);
  std::fill_n(Counts.begin(), Feature::NumStates, 0);
}

void endFeatures() {
  std::copy(FirstCounter, EndOfCounters, &Counts[Feature::NumStates]);
}

std::vector<Feature> takeFeatures(bool All) {
  std::vector<Feature> Found;
  auto WordAt = [](const uint8_t &First) {
    return support::endian::read64le(&First);
  };
  for (uint32_t Start = 0; Start != Counts.size(); Start += sizeof(Word)) {
    Word Wanted =
        WordAt(Counts[Start]) & (All ? ~Word() : ~WordAt(Seen[Start]));
    while (Wanted) {
      unsigned Byte = countr_zero(Wanted) / 8;
      Wanted &= ~(Word(0xff) << 8 * Byte);
      Seen[Start + Byte] = 0xff;
      Found.push_back({Start + Byte, Counts[Start + Byte]});
    }
  }
  return Found;
}

namespace {

class StateCounter : public Observer {
public:
  void beginAllocation(const Allocation &) override { Registers.clear(); }

  void beginSelect(const Allocation &A, Register Reg, unsigned Depth) override {
    unsigned Stage = A.state(Reg).Stage;
    count(StageChange, std::exchange(Registers[Reg].Stage, Stage), Stage);
    count(SelectionDepth, Depth, Stage);
  }

  void endSelect(const Allocation &, Register, unsigned Depth,
                 const Selection &S) override {
    count(SelectionEnd, Depth, S.Phys.isValid() + 2 * S.Failed + 4 * S.CutOff);
  }

  void evict(const Allocation &A, const LiveInterval &Evictor,
             const LiveInterval &Victim) override {
    unsigned Length = Registers[Evictor.reg()].Chain + 1;
    Registers[Victim.reg()].Chain = Length;
    count(ChainLength, Length, A.state(Victim.reg()).Stage);
    count(EvictionStages, A.state(Evictor.reg()).Stage,
          A.state(Victim.reg()).Stage);
  }

  void edited(const Allocation &, EditKind Kind, Register Parent,
              ArrayRef<Register> Touched) override {
    unsigned Generation = Registers[Parent].Generation;
    count(Kind == EditKind::Split ? SplitGeneration : SpillGeneration,
          Generation, Log2_32(Touched.size() + 1));
    for (Register Reg : Touched)
      Registers.try_emplace(Reg, History{.Generation = Generation + 1});
  }

private:
  /// Each is a table of counters.
  enum Aspect {
    StageChange,
    SelectionDepth,
    SelectionEnd,
    ChainLength,
    EvictionStages,
    SplitGeneration,
    SpillGeneration,
    NumAspects
  };
  static constexpr unsigned Rows = 16, Columns = 8;
  static_assert(NumAspects * Rows * Columns <= Feature::NumStates);

  static void count(Aspect Which, unsigned Row, unsigned Column) {
    ++Counts[(Which * Rows + std::min(Row, Rows - 1)) * Columns +
             std::min(Column, Columns - 1)];
  }

  struct History {
    unsigned Stage = 0, Chain = 0, Generation = 0;
  };
  DenseMap<Register, History> Registers;
};

} // namespace

std::unique_ptr<Observer> createStateCounter() {
  return std::make_unique<StateCounter>();
}

} // namespace rafuzz
