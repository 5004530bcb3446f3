#pragma once

#include "support/Errors.h"
#include "worker/Protocol.h"

namespace rafuzz {

/// Where a campaign's cases come from.
class RequestSource {
public:
  virtual ~RequestSource() = default;

  /// Called once, before the others.
  virtual Error prepare(const Catalogue &Available) = 0;
  /// A request for at most MaxCases, or nothing at the end.
  virtual Expected<std::optional<Request>> next(uint64_t MaxCases) = 0;
  /// What a coverage-guided engine may draw its cases from.
  virtual std::vector<Request> choicesOfEngine() const { return {}; }
};

} // namespace rafuzz
