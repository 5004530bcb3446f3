#include "driver/campaign/Migration.h"

namespace rafuzz {

namespace {
struct StoredSignature {
  FindingKind Kind;
  /// An empty one matches the rest of its oracle's signatures.
  StringRef Prefix;
};
} // namespace

using enum FindingKind;

static constexpr StoredSignature StoredSignatures[] = {
    {Assertion, "assertion "},
    {Unreachable, "unreachable"},
    {FatalError, "fatal error "},
    {Diagnostic, "error "},
    {Signal, "SIG"},
    {Signal, "a signal"},
    {Signal, "killed by signal"},
    {Exit, "exit with status"},
    {Sanitizer, ""},
    {VerifierError, ""},
    {TimeLimit, "the time limit"},
    {MemoryLimit, "the memory limit"},
    {StepBudget, "the allocator exceeds"},
    {EvictionLoop, ""},
    {CascadeOrder, ""},
    {StageOrder, ""},
    {FixedRegister, ""},
    {DisconnectedInterval, ""},
    {UnitOverlap, "two registers overlap"},
    {StaleMatrix, ""},
    {MissingDiagnostic, "no diagnostic"},
    {WitnessFits, ""},
    {WrongLane, "a use reads another value, from a lane"},
    {ImplicitDefClobber, "a use reads a register that an IMPLICIT_DEF"},
    {KillClobber, "a use reads a register that a KILL"},
    {WidenedDefClobber, "a use reads a register that an implicit def"},
    {WrongValue, "a use "},
    {ArtificialCopy, "an artificial register"},
    {BrokenConstraint, ""},
    {Nondeterminism, "two runs"},
    {DebugInfoDifference, "debug information"},
    {RejectedByVariant, "only the baseline"},
    {OutputDifference, ""},
    {CalleeSavedChanged, "a callee-saved"},
    {NoReturn, "the program does not"},
    {WrongResult, ""},
    {Rematerialization, ""},
    {SpillCost, ""},
};

Finding migrateFinding(OracleKind Oracle, StringRef Signature) {
  const auto *Entry = find_if(StoredSignatures, [&](const StoredSignature &S) {
    return getOracle(S.Kind) == Oracle && Signature.starts_with(S.Prefix);
  });
  Finding F = Finding::create(Entry->Kind, Signature);
  StringRef Rest = Signature.drop_front(Entry->Prefix.size());
  F.IsAfterFailure = Rest.consume_back(" (after an allocation failure)");
  // A function follows " in ", and is no part of the identity.
  if (F.Kind == Assertion)
    F.Detail = Rest.rsplit(" in ").first;
  else if (F.Kind == Unreachable)
    F.Detail = Rest.split('"').second.rsplit('"').first;
  else if (F.Kind == VerifierError)
    F.Detail = Rest.rsplit(" (after ").first;
  return F;
}

} // namespace rafuzz
