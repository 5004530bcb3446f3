#include "allocator/remat/Regions.h"

namespace rafuzz {

void Regions::add(Iterator Begin, Iterator End) {
  Ranges.emplace_back(Begin, End);
  Blocks.push_back(Begin->getParent());
}

iterator_range<Regions::Iterator> Regions::withBoundary(unsigned Region) const {
  auto [Begin, End] = Ranges[Region];
  return {Begin, End == block(Region).end() ? End : std::next(End)};
}

std::optional<unsigned> Regions::find(const MachineInstr &MI) const {
  for (auto [Region, Block] : enumerate(Blocks))
    if (Block == MI.getParent() &&
        any_of(withBoundary(Region), [&](auto &Own) { return &Own == &MI; }))
      return Region;
  return std::nullopt;
}

void Regions::noteInserted(Position At) {
  if (Iterator &Begin = Ranges[At.Region].first; Begin == At.Before)
    --Begin;
}

void Regions::noteLeaving(MachineInstr &MI) {
  for (auto &[Begin, End] : Ranges)
    if (Begin == Iterator(MI))
      ++Begin;
}

} // namespace rafuzz
