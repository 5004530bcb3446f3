#pragma once

#include "model/TargetSpec.h"
#include <vector>

namespace rafuzz {

/// One target's instructions, sorted by what a rematerializer makes of them.
/// Each is a Snippet in which {0} stands for the result and {1} and {2} for the
/// operands; all three can be a Word, or one of the Parts of a Tuple.
struct Vocabulary {
  StringRef Target;
  /// Register classes.
  StringRef Word, Tuple;
  std::vector<StringRef> Parts;

  /// The target can repeat these; the first kind reads no register.
  std::vector<StringRef> Constants, Derived;
  std::vector<StringRef> Unrepeatable;
  /// These have no result.
  std::vector<StringRef> Consumers;
};

/// Null if the target has none.
const Vocabulary *findVocabulary(const TargetSpec &Spec);

} // namespace rafuzz
