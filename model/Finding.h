#pragma once

#include "model/OracleKind.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/JSON.h"

namespace rafuzz {

/// The rule that a finding breaks. It depends on no wording, inlining, compiler
/// or address, so control flow and stored findings use it.
enum class FindingKind {
  Assertion,
  Unreachable,
  FatalError,
  Diagnostic,
  Signal,
  Sanitizer,
  Exit,
  VerifierError,
  TimeLimit,
  MemoryLimit,
  StepBudget,
  EvictionLoop,
  CascadeOrder,
  StageOrder,
  FixedRegister,
  DisconnectedInterval,
  UnitOverlap,
  StaleMatrix,
  WitnessFits,
  OutOfRegisters,
  MissingDiagnostic,
  WrongValue,
  WrongLane,
  ImplicitDefClobber,
  KillClobber,
  WidenedDefClobber,
  ArtificialCopy,
  BrokenConstraint,
  OutputDifference,
  Nondeterminism,
  DebugInfoDifference,
  RejectedByVariant,
  WrongResult,
  CalleeSavedChanged,
  NoReturn,
  Rematerialization,
  SpillCost,
};

/// The name in files and JSON, which never changes.
StringRef getKindName(FindingKind Kind);
std::optional<FindingKind> findKind(StringRef Name);
OracleKind getOracle(FindingKind Kind);
/// A miss of a heuristic. Any change to one wins some cases and loses others.
bool isHeuristicMiss(FindingKind Kind);

/// What is known about a finding's cause.
enum class CauseStatus {
  /// It is no entry of crashes/.
  New,
  Known,
  /// It may be an entry whose fix cannot be tried.
  Undecided,
  /// A stored finding that the present compiler does not have.
  Obsolete,
};

/// One broken rule in one case.
struct Finding {
  OracleKind Oracle = OracleKind::Crash;
  /// One line that groups findings for display. It holds no register numbers,
  /// addresses or line numbers, and proves nothing about the cause.
  std::string Signature;
  std::string Evidence;
  FindingKind Kind = FindingKind::Assertion;
  /// LLVM's own part of the identity: the text of an assertion, an error or the
  /// verifier, or a signal with its function.
  std::string Detail;
  /// The name of the source file of an assertion or an unreachable.
  std::string SourceFile;
  /// The pass at fault, by its llc name. Empty if it is not known.
  std::string Pass;
  /// The triple.
  std::string Target;
  /// The allocator had already failed, so this may be a mere consequence.
  bool IsAfterFailure = false;

  /// The llc flags that show it, if they are not the case's own.
  std::vector<std::string> Flags;

  /// The driver sets these two. Cause names an entry of crashes/, or says why
  /// the status is Undecided.
  CauseStatus Status = CauseStatus::New;
  std::string Cause;

  static Finding create(FindingKind Kind, const Twine &Signature,
                        const Twine &Evidence = "", StringRef Pass = "");
  void markAfterFailure();

  /// Holds across builds of rafuzz and of LLVM, unlike equal signatures.
  bool hasSameIdentity(const Finding &Other) const;
  /// Its pass is known, and takes no part in register allocation.
  bool isOutsideAllocation() const;
};

/// The JSON form has the identity and the signature, and no evidence.
json::Value toJSON(const Finding &F);
bool fromJSON(const json::Value &V, Finding &F, json::Path P);

} // namespace rafuzz
