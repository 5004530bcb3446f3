#include "driver/gate/Steering.h"
#include "driver/gate/Ledger.h"
#include "fuzzers/ByteSource.h"
#include "model/ChangedLines.h"
#include <cmath>

namespace rafuzz {

/// A goal is rare if fewer than one case in this many meets it.
constexpr uint64_t Rarity = 50;
constexpr size_t ParentsKept = 64;

Steering::Steering(ArrayRef<Request> Turns, uint64_t Seed) : Random(Seed) {
  for (const Request &Turn : Turns)
    Arms.push_back({Turn});
}

Request Steering::fresh(size_t ArmIndex, uint64_t Fraction) {
  Request R = Arms[ArmIndex].Turn;
  R.Count = divideCeil(R.Count, Fraction);
  R.First = std::exchange(NextIndex, NextIndex + R.Count);
  return R;
}

Request Steering::mutant(const Parent &Of) {
  Request R = Of.Origin;
  R.KeepChild = true;
  if (!R.Bytes)
    R.Bytes = ByteSource::seededBytes(R.Seed, R.First, Of.NumBytes);
  for (size_t Edits = 1 + below(4); Edits--;)
    (*R.Bytes)[below(R.Bytes->size())] = Random();
  return R;
}

/// Hits in a full turn. Turns take about equally long.
std::vector<double> Steering::yieldsFor(const Goal &G) const {
  std::vector<double> Yields;
  for (auto [Hits, A] : zip(G.Hits, Arms))
    Yields.push_back(Hits ? double(Hits) * A.Turn.Count / A.Cases : 0);
  return Yields;
}

const Steering::Goal *
Steering::pickGoal(ArrayRef<const FindingGroup *> Suspects) {
  auto AnyLine = [&] {
    return &std::next(Lines.begin(), below(Lines.size()))->second;
  };
  SmallVector<const Goal *> Choices;
  if (!Lines.empty()) {
    // Of a few lines the rarest, since the common ones run anyway.
    std::array Some = {AnyLine(), AnyLine(), AnyLine()};
    Choices.push_back(*min_element(
        Some, [](auto *A, auto *B) { return A->Total < B->Total; }));
  }
  if (!Difference.Parents.empty())
    Choices.push_back(&Difference);
  // The stronger a suspicion, the more it is pursued.
  for (const FindingGroup *G : Suspects)
    if (auto Seen = Signatures.find({G->Oracle, G->Signature});
        Seen != Signatures.end())
      Choices.append(
          std::min<size_t>(G->OnlySubject / (1 + G->OnlyBaseline), 8),
          &Seen->second);
  return Choices.empty() ? nullptr : Choices[below(Choices.size())];
}

Request Steering::next(ArrayRef<const FindingGroup *> Suspects) {
  if (MutantsLeft) {
    --MutantsLeft;
    return mutant(Breeding->Parents[below(Breeding->Parents.size())]);
  }
  // A fifth of the time goes to all arms alike, so no goal stays unseen.
  const Goal *G = hasSurveyed() && below(5) ? pickGoal(Suspects) : nullptr;
  if (!G) {
    uint64_t Fraction = hasSurveyed() ? 2 : 16;
    return fresh(NumExplored++ % Arms.size(), Fraction);
  }
  if (!G->Parents.empty() && G->Total * Rarity < NumCases &&
      (!G->Total || below(2))) {
    Breeding = G;
    MutantsLeft = 50;
    return next(Suspects);
  }
  // The root keeps an arm that was lucky at first from starving the others.
  std::vector<double> Yields = yieldsFor(*G);
  for (double &Yield : Yields)
    Yield = std::sqrt(Yield);
  return fresh(
      std::discrete_distribution<size_t>(Yields.begin(), Yields.end())(Random),
      2);
}

void Steering::learn(const Request &R, const Trial &T) {
  size_t ArmIndex = find_if(Arms,
                            [&](const Arm &A) {
                              return A.Turn.Generator == R.Generator &&
                                     A.Turn.Target == R.Target;
                            }) -
                    Arms.begin();
  bool IsFresh = !R.Bytes;
  Arms[ArmIndex].Cases += IsFresh;
  NumCases += IsFresh;

  auto Meet = [&](Goal &G, bool Breeds) {
    G.Hits.resize(Arms.size());
    G.Hits[ArmIndex] += IsFresh;
    G.Total += IsFresh;
    // A mutant breeds only where fresh cases fail, lest one family take over.
    if (!Breeds || (IsFresh ? G.Parents.size() == ParentsKept &&
                                  G.Total * Rarity >= NumCases
                            : G.Total != 0))
      return;
    G.Parents.push_back(
        {R.slice(T.Offset, 1),
         std::max<uint64_t>({T.Subject.BytesUsed, T.Baseline->BytesUsed, 1})});
    if (G.Parents.size() > ParentsKept)
      G.Parents.pop_front();
  };
  for (auto [Index, State] : enumerate(T.Subject.Lines))
    if (LineState(State) == LineState::Run)
      Meet(Lines[Index], /*Breeds=*/true);
  if (outputsDiffer(T))
    Meet(Difference, /*Breeds=*/true);
  // Its mutants would have the finding again, which proves nothing more.
  for (const Finding &F : T.Subject.Findings)
    if (IsFresh && !findCounterpart(F, T.Subject, *T.Baseline))
      Meet(Signatures[{F.Oracle, F.Signature}], /*Breeds=*/false);
}

const Request &Steering::busiest() const {
  std::vector<double> Sums(Arms.size());
  for (const Goal &G : make_second_range(Lines))
    for (auto [Sum, Yield] : zip(Sums, yieldsFor(G)))
      Sum += Yield;
  return Arms[max_element(Sums) - Sums.begin()].Turn;
}

} // namespace rafuzz
