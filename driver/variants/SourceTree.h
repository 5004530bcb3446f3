#pragma once

#include "driver/variants/CodeChange.h"
#include "driver/variants/UserBuild.h"
#include "driver/variants/Variant.h"

namespace rafuzz {

/// What a variant has to build. Paths are from the root of llvm-project, or
/// from ours for one of our files.
struct SourceTree {
  struct Unit {
    enum Kind { Allocator, OtherLLVM, Ours };

    std::string Path;
    Kind Is = Allocator;
    /// It may hold one of the changed lines.
    bool IsAffected = false;
    /// It only includes what has changed, and is linked only if it is needed.
    bool IsOptional = false;
    /// It has assertions only if they keep the ABI of the prebuilt libraries.
    bool NeedsABICheck = false;
  };

  std::vector<Unit> Units;
  /// The headers that take the place of stock's.
  std::vector<std::string> Headers;
  std::vector<ChangedLine> ChangedLines;
  /// More than comments, indentation and debug output has changed.
  bool ChangesCode = false;

  /// The files of stock whose prebuilt objects lack assertions, and which this
  /// variant compiles although they are outside the allocator.
  std::vector<RecompiledFile> RecompiledFiles;
  /// The units that fail their ABI check. build() sets it.
  std::vector<std::string> FilesWithoutAssertions;

  /// These two occur only with --llvm-build.
  std::vector<TableGenStep> Steps;
  /// Our own worker library includes a header that has changed.
  bool NeedsOwnLibrary = false;

  /// Puts the units, and the headers that differ from stock's or lead to such,
  /// into Folder. It is an error if the result would not link soundly.
  static Expected<SourceTree> prepare(const Variant &V, StringRef Folder);
};

/// Succeeds if stock has the file, and any change to it can be mixed with the
/// prebuilt libraries. Owner names the change in the message.
Error checkMixable(StringRef Path, StringRef Owner);

} // namespace rafuzz
