#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace rafuzz {

/// A MIR file as LLVM prints it, cut into the pieces that can be left out.
struct MIRText {
  struct Entry {
    std::string Key;
    /// With the key and all that is indented below it.
    std::string Text;
  };
  using Function = std::vector<Entry>;

  /// The document with the IR module, or nothing.
  std::string Module;
  std::vector<Function> Functions;

  static MIRText parse(StringRef Text);
  std::string print() const;

  /// Takes the code from Edited, and nothing that has been left out here.
  void takeCodeFrom(const MIRText &Edited);

  /// Numbers the virtual registers without gaps, in their present order.
  void compactRegisters();
  /// Replaces the list of registers with a class at each one's first mention.
  void inlineClasses();
};

} // namespace rafuzz
