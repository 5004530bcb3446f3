#include "driver/campaign/FileCases.h"
#include "driver/Interrupts.h"

namespace rafuzz {

Error FileCases::prepare(const Catalogue &Generators) {
  Available = Generators;
  return Error::success();
}

Expected<std::optional<Request>> FileCases::next(uint64_t /*MaxCases*/) {
  while (NumTaken != Files.size()) {
    size_t Index = NumTaken++;
    Expected<Request> R = Read(Files[Index], Available);
    if (R) {
      R->First = Index;
      return std::move(*R);
    }
    OnUnreadable(Files[Index], toString(R.takeError()));
  }
  return std::nullopt;
}

Error FileCases::checkFinished() const {
  // An interrupt may cancel the request of a file that has been taken.
  if (NumTaken == Files.size() && !wasInterrupted())
    return Error::success();
  return makeError("interrupted before all {0} files were checked",
                   Files.size());
}

} // namespace rafuzz
