#include "oracles/checker/Shortcuts.h"

namespace rafuzz::checker {
namespace {

/// The blocks after Gate, up to and including Last.
struct Row {
  uint32_t Gate = 0, Last = 0;
};

} // namespace

/// Known has the rows of the blocks before this one.
static Row findRow(ArrayRef<Block> Blocks, ArrayRef<Row> Known) {
  uint32_t Start = Known.size();
  Row R = {Start - 1, Start - 1};
  auto TakePredecessors = [&](uint32_t Of) {
    for (Edge E : Blocks[Of].Predecessors)
      R = {std::min(R.Gate, E.From), std::max(R.Last, E.From)};
  };
  TakePredecessors(Start);
  for (uint32_t Down = Start - 1, Up = Start; Down > R.Gate || Up < R.Last;) {
    if (Up < R.Last) {
      TakePredecessors(++Up);
      continue;
    }
    R = {std::min(R.Gate, Known[Down].Gate),
         std::max(R.Last, Known[Down].Last)};
    Down = Known[Down].Gate;
  }
  return R;
}

std::vector<std::array<Shortcut, 2>> findShortcuts(ArrayRef<Block> Blocks) {
  std::vector<Time> FirstExits(Blocks.size(), UINT32_MAX);
  for (const Block &B : Blocks)
    for (Edge E : B.Predecessors)
      FirstExits[E.From] = std::min(FirstExits[E.From], E.Exit);

  std::vector<std::array<Shortcut, 2>> All(Blocks.size());
  // The entry is the root, so no row may contain it.
  if (!Blocks[0].Predecessors.empty())
    return All;
  std::vector<Row> Rows(1);
  std::vector<uint32_t> Depths(Blocks.size());
  for (uint32_t I = 1; I != Blocks.size(); ++I) {
    Rows.push_back(findRow(Blocks, Rows));
    auto [Gate, Last] = Rows.back();
    Depths[I] = Depths[Gate] + 1;
    auto &[Long, Short] = All[I];
    Long = Short = {Gate, std::min(FirstExits[Gate], Blocks[Gate].End),
                    Blocks[Last].End};
    Shortcut First = All[Gate][0], Second = All[First.To][0];
    if (First.To &&
        Depths[Gate] - Depths[First.To] == Depths[First.To] - Depths[Second.To])
      Long = {Second.To, Second.Begin,
              std::max({Short.End, First.End, Second.End})};
  }
  return All;
}

} // namespace rafuzz::checker
