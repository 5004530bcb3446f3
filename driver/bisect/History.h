#pragma once

#include "driver/campaign/Judge.h"

namespace rafuzz {

/// A row of allocators, oldest first.
class History {
public:
  virtual ~History() = default;

  virtual size_t size() const = 0;
  virtual std::string name(size_t Index) const = 0;
  /// An error means that this one is skipped.
  virtual Expected<Subjects> build(size_t Index) = 0;
  /// Whether to try them all, rather than search for one change.
  virtual bool triesAll() const { return false; }
};

std::unique_ptr<History> createProgramHistory(std::vector<std::string> Programs,
                                              unsigned Jobs);

/// Base, and then Base with ever more of the folder's patches, in name order.
Expected<std::unique_ptr<History>>
createPatchHistory(Variant Base, StringRef Folder, unsigned Jobs);

struct GitOptions {
  std::string Checkout;
  /// GOOD..BAD, or empty for HEAD alone.
  std::string Range;
  /// For commits that differ from stock in more than the allocator: a shell
  /// command that builds LLC, a path within a clone in Scratch.
  std::string BuildCommand, LLC, Scratch;
};

/// The first-parent commits of the range. The checkout is only read.
Expected<std::unique_ptr<History>> createGitHistory(GitOptions Options,
                                                    unsigned Jobs);

} // namespace rafuzz
