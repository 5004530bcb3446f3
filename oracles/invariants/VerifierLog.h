#pragma once

#include "model/Finding.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace rafuzz {

/// What the machine verifier prints: the function, and then its errors.
struct VerifierLog {
  static constexpr StringLiteral ErrorPrefix = "*** Bad machine code: ";

  std::string Text;

  StringRef function() const {
    return StringRef(Text).split(ErrorPrefix).first;
  }
  StringRef errors() const { return StringRef(Text).substr(function().size()); }
  std::string firstMessage() const {
    StringRef Error = errors().substr(ErrorPrefix.size()).split("\n\n").first;
    // Ties have their own paths through liveness, and so their own faults.
    bool IsTied =
        Error.starts_with("No live segment") &&
        Error.split("- operand ").second.split('\n').first.contains("tied-def");
    return (Error.split(" ***").first + (IsTied ? " of a tied operand" : ""))
        .str();
  }

  /// When is a phrase such as "after greedy".
  Finding createFinding(const Twine &When, StringRef Pass) const {
    Finding F = Finding::create(FindingKind::VerifierError,
                                firstMessage() + " (" + When + ")",
                                errors() + function(), Pass);
    F.Detail = firstMessage();
    return F;
  }
};

/// Nothing if the function verifies.
inline std::optional<VerifierLog> verifyWithIntervals(const MachineFunction &MF,
                                                      LiveIntervals &LIS) {
  VerifierLog Log;
  raw_string_ostream OS(Log.Text);
  if (MF.verify(&LIS, LIS.getSlotIndexes(), nullptr, &OS,
                /*AbortOnError=*/false))
    return std::nullopt;
  return Log;
}

} // namespace rafuzz
