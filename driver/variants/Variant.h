#pragma once

#include "driver/variants/Patch.h"
#include "model/OracleKind.h"

namespace rafuzz {

/// What a variant's patches declare about it, compared with stock.
struct Expectation {
  bool IdenticalOutput = true;
  /// Each of these must catch the variant. If empty, none may.
  SmallVector<OracleKind> CaughtBy;

  std::string describe() const;
};

/// What the compiler adds to the allocator, beside its edge counters.
enum class Instrumentation { None, Address, Lines };

/// What asks for each in a variant's spec, and ends its key.
inline constexpr StringLiteral InstrumentationNames[] = {"", "+address",
                                                         "+lines"};

/// A .cpp file of LLVM outside the allocator that replaces its prebuilt object.
struct RecompiledFile {
  std::string Path;
  /// It is linked only if the program refers to it.
  bool IsOptional = false;
};

/// LLVM's source plus a list of patches.
struct Variant {
  /// As given to --variant.
  std::string Name = "stock";
  std::vector<Patch> Patches;
  Expectation Expect;
  /// What `matrix` tries it on. Empty means all.
  std::vector<std::string> Generators, Targets;
  Instrumentation Instrumented = Instrumentation::None;
  /// Compiled with assertions even if no patch changes them. A baseline gets
  /// its subject's SourceTree::RecompiledFiles, so that an assertion which
  /// stock fails is not attributed to the patch.
  std::vector<RecompiledFile> RecompiledFiles;

  /// Spec is shipped names or patch files, joined by commas. The name `fixes`
  /// stands for that whole shelf. Relative files are looked for in Folder.
  static Expected<Variant> resolve(StringRef Spec, StringRef Folder = "");

  /// One patch file, whose own declarations do not count.
  static Expected<Variant> ofPatch(StringRef File, bool IdenticalOutput);

  StringRef instrumentationName() const {
    return InstrumentationNames[size_t(Instrumented)];
  }

  /// Equal for variants with the same source, instrumentation and
  /// RecompiledFiles.
  std::string key() const;
};

enum class Shelf { Variants, Faults, Fixes };

inline constexpr Shelf Shelves[] = {Shelf::Variants, Shelf::Faults,
                                    Shelf::Fixes};

Expected<std::vector<std::string>> shippedVariants(Shelf Which);
bool isShipped(StringRef Name);

} // namespace rafuzz
