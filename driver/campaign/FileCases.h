#pragma once

#include "driver/campaign/RequestSource.h"
#include <functional>

namespace rafuzz {

/// One request for each file that can be read. Its First is the file's index.
class FileCases : public RequestSource {
public:
  using Reader = std::function<Expected<Request>(StringRef, const Catalogue &)>;
  using ErrorHandler = std::function<void(StringRef File, StringRef Message)>;

  FileCases(ArrayRef<std::string> Files, Reader Read, ErrorHandler OnUnreadable)
      : Files(Files), Read(std::move(Read)),
        OnUnreadable(std::move(OnUnreadable)) {}

  Error prepare(const Catalogue &Generators) override;
  Expected<std::optional<Request>> next(uint64_t MaxCases) override;

  /// Fails if the campaign has ended before the last file.
  Error checkFinished() const;

private:
  ArrayRef<std::string> Files;
  Reader Read;
  ErrorHandler OnUnreadable;
  Catalogue Available;
  size_t NumTaken = 0;
};

} // namespace rafuzz
