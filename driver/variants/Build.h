#pragma once

#include "driver/variants/SourceTree.h"

namespace rafuzz {

enum class Program { Worker, LLC, ISelFuzzer };

struct BuiltProgram {
  std::string Path;
  SourceTree Source;
};

/// Brings one of the variant's programs up to date. Several runs may share the
/// cache, and a damaged one is built again.
Expected<BuiltProgram> build(const Variant &V, Program Which, unsigned Jobs);

/// The same, for the path alone.
Expected<std::string> buildProgram(const Variant &V, Program Which,
                                   unsigned Jobs);

} // namespace rafuzz
