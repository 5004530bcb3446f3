#pragma once

#include "driver/campaign/Tally.h"

namespace rafuzz {

/// A campaign's progress, on one line of standard error if that is a terminal.
class StatusLine {
public:
  void show(StringRef Subject, const Tally &Sum, double Seconds);
  /// A line that stays, on any standard error.
  void announce(const Twine &Message);
  void erase();

private:
  std::optional<double> ShownAt;
};

} // namespace rafuzz
