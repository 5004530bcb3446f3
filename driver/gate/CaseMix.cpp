#include "driver/gate/CaseMix.h"

namespace rafuzz {

Error CaseMix::prepare(const Catalogue &Available) {
  Expected<Schedule> Turns = Schedule::create(Available, Wanted, {});
  if (!Turns)
    return Turns.takeError();
  Wheel.emplace(Turns->sources(), Wanted.Seed);
  return Error::success();
}

Expected<std::optional<Request>> CaseMix::next(uint64_t MaxCases) {
  if (Files.isAmongKnown())
    return Files.next();
  if (!GeneratedLeft)
    return std::nullopt;
  if (FilesDue) {
    --FilesDue;
    if (auto File = Files.next(); !File || *File)
      return File;
  }
  Request R = Wheel->next(Suspects);
  R.Count = std::min({R.Count, GeneratedLeft, MaxCases});
  GeneratedLeft -= R.Count;
  Mutants += R.Bytes.has_value();
  FilesDue = R.Bytes ? 0 : Wheel->hasSurveyed() ? 2 : 1;
  return R;
}

} // namespace rafuzz
