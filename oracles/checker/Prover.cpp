#include "oracles/checker/Prover.h"
#include "oracles/checker/Shortcuts.h"
#include "oracles/checker/Timeline.h"
#include "llvm/ADT/DenseSet.h"

namespace rafuzz::checker {
namespace {

constexpr uint32_t None = UINT32_MAX;

/// A demand, and where it came from: the index of the use's demand or, while
/// tracing, of the last hop.
struct Task : Demand {
  uint32_t Source = None;
};

/// Many lists that share one allocation.
template <typename T> class Lists {
public:
  explicit Lists(size_t Count) : Heads(Count, None) {}

  bool empty(uint32_t List) const { return Heads[List] == None; }
  void push(uint32_t List, const T &Value) {
    Nodes.push_back({Value, std::exchange(Heads[List], Nodes.size())});
  }
  T pop(uint32_t List) {
    const Node &N = Nodes[Heads[List]];
    Heads[List] = N.Next;
    return N.Value;
  }
  bool contains(uint32_t List, const T &Value) const {
    for (uint32_t I = Heads[List]; I != None; I = Nodes[I].Next)
      if (Nodes[I].Value == Value)
        return true;
    return false;
  }
  /// Used names every list that is not empty.
  void clear(ArrayRef<uint32_t> Used) {
    for (uint32_t List : Used)
      Heads[List] = None;
    Nodes.clear();
  }

private:
  struct Node {
    T Value;
    uint32_t Next;
  };
  std::vector<uint32_t> Heads;
  SmallVector<Node, 32> Nodes;
};

/// Leaping may demand too much in unreachable code. Tracing costs memory.
enum class Manner { Leaping, Walking, Tracing };

/// With fewer blocks, shortcuts cost more than they save.
constexpr size_t MinBlocksToLeap = 32;

class Prover {
public:
  Prover(const Program &P, RecomputeJudge Judge, Manner How)
      : P(P), Judge(Judge), Tracing(How == Manner::Tracing),
        Before(P, P.Before), After(P, P.After), Waiting(P.NumPlaces),
        Visited(P.Blocks.size()) {
    if (How == Manner::Leaping && P.Blocks.size() >= MinBlocksToLeap)
      Shortcuts = findShortcuts(P.Blocks);
  }

  /// The Source of a task that fails, if there is one.
  std::optional<uint32_t> run(ArrayRef<Demand> Demands);
  std::vector<Hop> pathTo(uint32_t Last) const;

private:
  bool drain();
  bool walk(Task T);
  void narrow(Task &T, Span Bits, Span Written);
  bool meetsResult(const Task &T, const Effect &Definition,
                   const Effect *Write);
  void reachBlockStart(const Task &T);
  void enterPredecessors(const Task &T);
  bool leap(const Task &T);
  void trace(Task &T, const Effect *InBefore, const Effect *InAfter);

  const Program &P;
  RecomputeJudge Judge;
  bool Tracing;
  Timeline Before, After;
  std::vector<std::array<Shortcut, 2>> Shortcuts;
  SmallVector<Task, 16> Stack;
  uint32_t Failure = None;

  /// Claims cross blocks for one register at a time, so that only its visits
  /// need remembering. The others wait at the start of their block.
  Place Current = None;
  Lists<Task> Waiting;
  SmallVector<Place, 32> Queue;
  Lists<Claim> Visited;
  SmallVector<uint32_t, 32> VisitedBlocks;
  /// Claims that a copy has passed to another register. Copies form cycles.
  DenseSet<std::tuple<uint64_t, uint64_t, uint64_t, uint32_t>> Passed;

  std::vector<std::pair<Hop, uint32_t>> Hops;
};

} // namespace

/// The bits that an effect reads in order to write Bits.
static Span sourceOf(const Effect &E, Span Bits) {
  return E.From.slice(Bits.Begin - E.To.Begin, Bits.size());
}

static void lose(Claim &C) {
  C = {.Value = C.Value, .AsOf = C.AsOf, .State = Claim::Lost};
}

static void carryLocation(Claim &C, const Effect &E) {
  if (E.What == Effect::Result || E.What == Effect::Erase ||
      !C.Form.agreesWith(E.ToFormat))
    return lose(C);
  C.Location = sourceOf(E, C.Location);
  C.Form = E.FromFormat;
  if (E.What == Effect::Recompute)
    C.State = Claim::Recomputed;
}

static void carryValue(Claim &C, const Effect &Move) {
  C.Value = sourceOf(Move, C.Value);
  // A copy may be older than the last run of the definition, whose inputs are
  // the ones that get checked.
  if (C.State == Claim::Recomputed)
    lose(C);
}

void Prover::trace(Task &T, const Effect *InBefore, const Effect *InAfter) {
  Hop H{T.Block, T.Needs};
  if (InBefore)
    H.Before = *InBefore;
  if (InAfter)
    H.After = *InAfter;
  Hops.emplace_back(H, std::exchange(T.Source, Hops.size()));
}

std::vector<Hop> Prover::pathTo(uint32_t Last) const {
  std::vector<Hop> Path;
  for (uint32_t I = Last; I != None; I = Hops[I].second)
    Path.push_back(Hops[I].first);
  std::reverse(Path.begin(), Path.end());
  return Path;
}

/// Leaves for later the parts of the claim whose Bits are not Written.
void Prover::narrow(Task &T, Span Bits, Span Written) {
  if (Written.Begin <= Bits.Begin && Bits.End <= Written.End)
    return;
  auto Slice = [&](unsigned Begin, unsigned End) {
    Task Part = T;
    Claim &C = Part.Needs;
    C.Value = C.Value.slice(Begin - Bits.Begin, End - Begin);
    if (C.State != Claim::Lost)
      C.Location = C.Location.slice(Begin - Bits.Begin, End - Begin);
    return Part;
  };
  if (Bits.Begin < Written.Begin)
    Stack.push_back(Slice(Bits.Begin, Written.Begin));
  if (Written.End < Bits.End)
    Stack.push_back(Slice(Written.End, Bits.End));
  T = Slice(std::max(Bits.Begin, Written.Begin),
            std::min(Bits.End, Written.End));
}

bool Prover::meetsResult(const Task &T, const Effect &Definition,
                         const Effect *Write) {
  const Claim &C = T.Needs;
  Span Wanted = sourceOf(Definition, C.Value);
  if (C.State != Claim::Recomputed)
    return Write && Write->What == Effect::Result &&
           sourceOf(*Write, C.Location) == Wanted &&
           C.Form.agreesWith(Write->ToFormat);
  SmallVector<Demand, 4> Inputs;
  if (!Judge(C.Location, Wanted, Definition.When, Inputs))
    return false;
  for (const Demand &Input : Inputs)
    Stack.push_back({Input, T.Source});
  return true;
}

/// Carries a claim to its definition or to the start of its block.
bool Prover::walk(Task T) {
  Claim &C = T.Needs;
  Time Begin = P.Blocks[T.Block].Begin;
  while (true) {
    const Effect *InBefore =
        C.AsOf ? nullptr : Before.lastWrite(C.Value, Begin, T.When);
    Time When = InBefore ? InBefore->When : 0;
    if (C.AsOf >= Begin && C.AsOf < T.When)
      When = C.AsOf;
    const Effect *InAfter =
        C.State == Claim::Held
            ? After.lastWrite(C.Location, std::max(Begin, When), T.When)
            : nullptr;
    if (InAfter && InAfter->When > When) {
      When = InAfter->When;
      InBefore = nullptr;
    }
    if (!When) {
      reachBlockStart(T);
      return true;
    }

    if (InBefore) {
      narrow(T, C.Value, InBefore->To);
      if (InBefore->What == Effect::Erase)
        return true;
      // What is left of the claim may have another last write.
      if (InAfter && !InAfter->To.overlaps(C.Location))
        continue;
    }
    if (InAfter)
      narrow(T, C.Location, InAfter->To);
    if (Tracing && (InBefore || InAfter))
      trace(T, InBefore, InAfter);

    if (InBefore && InBefore->What == Effect::Result) {
      Failure = T.Source;
      return meetsResult(T, *InBefore, InAfter);
    }
    if (InBefore)
      carryValue(C, *InBefore);
    if (InAfter)
      carryLocation(C, *InAfter);
    if (C.AsOf == When)
      C.AsOf = 0;
    T.When = When;
  }
}

void Prover::reachBlockStart(const Task &T) {
  const Claim &C = T.Needs;
  if (C.Value.In == Current)
    return enterPredecessors(T);
  if (Current != None &&
      !Passed
           .insert({bit_cast<uint64_t>(C.Value), bit_cast<uint64_t>(C.Location),
                    uint64_t(C.AsOf) << 32 | T.Block,
                    bit_cast<uint16_t>(C.Form) << 8 | C.State})
           .second)
    return;
  if (Waiting.empty(C.Value.In))
    Queue.push_back(C.Value.In);
  Waiting.push(C.Value.In, T);
}

bool Prover::leap(const Task &T) {
  const Claim &C = T.Needs;
  for (Shortcut Way : Shortcuts[T.Block]) {
    if (!Way.End ||
        (C.AsOf
             ? Way.Begin <= C.AsOf && C.AsOf < Way.End
             : Before.lastWrite({C.Value.In}, Way.Begin, Way.End) != nullptr) ||
        (C.State == Claim::Held &&
         After.lastWrite(C.Location, Way.Begin, Way.End)))
      continue;
    Stack.push_back({{C, P.Blocks[Way.To].End, Way.To}, T.Source});
    return true;
  }
  return false;
}

void Prover::enterPredecessors(const Task &T) {
  if (Visited.empty(T.Block))
    VisitedBlocks.push_back(T.Block);
  else if (Visited.contains(T.Block, T.Needs))
    return;
  Visited.push(T.Block, T.Needs);
  if (!Shortcuts.empty() && leap(T))
    return;

  for (Edge E : P.Blocks[T.Block].Predecessors) {
    // LLVM's rule: a register that is defined after the call or asm goto is
    // undefined on the edge that leaves there.
    Time End = P.Blocks[E.From].End;
    if (E.Exit != End && !T.Needs.AsOf &&
        Before.lastWrite({T.Needs.Value.In}, E.Exit, End))
      continue;
    Stack.push_back({{T.Needs, E.Exit, E.From}, T.Source});
    if (Tracing)
      trace(Stack.back(), nullptr, nullptr);
  }
}

bool Prover::drain() {
  while (!Stack.empty())
    if (!walk(Stack.pop_back_val()))
      return false;
  return true;
}

std::optional<uint32_t> Prover::run(ArrayRef<Demand> Demands) {
  for (uint32_t I = 0; I != Demands.size(); ++I)
    if (!walk({Demands[I], Tracing ? None : I}) || !drain())
      return Failure;

  // A copy's destination is mostly used later than its source, and is best
  // done first: the source then has all its claims when its turn comes.
  std::reverse(Queue.begin(), Queue.end());
  for (size_t I = 0; I != Queue.size(); ++I) {
    Current = Queue[I];
    while (!Waiting.empty(Current))
      enterPredecessors(Waiting.pop(Current));
    if (!drain())
      return Failure;
    Visited.clear(VisitedBlocks);
    VisitedBlocks.clear();
  }
  return std::nullopt;
}

std::optional<Counterexample> findCounterexample(const Program &P,
                                                 RecomputeJudge Judge) {
  if (!Prover(P, Judge, Manner::Leaping).run(P.Demands))
    return std::nullopt;
  std::optional<uint32_t> Failed =
      Prover(P, Judge, Manner::Walking).run(P.Demands);
  if (!Failed)
    return std::nullopt;
  Prover Tracer(P, Judge, Manner::Tracing);
  return Counterexample{*Failed,
                        Tracer.pathTo(*Tracer.run(P.Demands[*Failed]))};
}

} // namespace rafuzz::checker
