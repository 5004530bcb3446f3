#pragma once

#include "driver/campaign/FindingFolder.h"

namespace rafuzz {

/// The inputs that every patch meets: crashes/, corpus/, and LLVM's own tests
/// of the allocator, in that order.
class FixedInputs {
public:
  struct Entry {
    std::string Path;
    /// For one of LLVM's tests, the folder of its target.
    std::string Suite;
    /// For a folder of crashes/.
    std::optional<FindingFolder> Known;
  };

  static Expected<FixedInputs> load();

  /// Nothing at the end. The request's First is the entry's index.
  Expected<std::optional<Request>> next();

  const Entry &entryOf(const Request &R) const { return Entries[R.First]; }
  bool isAmongKnown() const { return NumTaken < NumKnown; }

  size_t numTaken() const { return NumTaken; }
  /// LLVM's tests are looked for only once they are needed, or here.
  Expected<size_t> size();

private:
  Error addTests();

  std::vector<Entry> Entries;
  size_t NumKnown = 0, NumTaken = 0;
  bool HasTests = false;
};

} // namespace rafuzz
