#include "model/Finding.h"
#include "support/Text.h"

namespace rafuzz {

/// In the order of FindingKind.
static constexpr std::pair<StringLiteral, OracleKind> Kinds[] = {
    {"assertion", OracleKind::Crash},
    {"unreachable", OracleKind::Crash},
    {"fatal-error", OracleKind::Crash},
    {"diagnostic", OracleKind::Crash},
    {"signal", OracleKind::Crash},
    {"sanitizer", OracleKind::Crash},
    {"exit", OracleKind::Crash},
    {"verifier-error", OracleKind::Verifier},
    {"time-limit", OracleKind::Termination},
    {"memory-limit", OracleKind::Termination},
    {"step-budget", OracleKind::Termination},
    {"eviction-loop", OracleKind::Termination},
    {"cascade-order", OracleKind::Cascade},
    {"stage-order", OracleKind::Stage},
    {"fixed-register", OracleKind::FixedRegister},
    {"disconnected-interval", OracleKind::Connected},
    {"unit-overlap", OracleKind::Matrix},
    {"stale-matrix", OracleKind::Matrix},
    {"witness-fits", OracleKind::Exhaustion},
    {"out-of-registers", OracleKind::Exhaustion},
    {"missing-diagnostic", OracleKind::Exhaustion},
    {"wrong-value", OracleKind::Checker},
    {"wrong-lane", OracleKind::Checker},
    {"implicit-def-clobber", OracleKind::Checker},
    {"kill-clobber", OracleKind::Checker},
    {"widened-def-clobber", OracleKind::Checker},
    {"artificial-copy", OracleKind::Checker},
    {"broken-constraint", OracleKind::Checker},
    {"output-difference", OracleKind::Differential},
    {"nondeterminism", OracleKind::Differential},
    {"debug-info-difference", OracleKind::Differential},
    {"rejected-by-variant", OracleKind::Differential},
    {"wrong-result", OracleKind::Execution},
    {"callee-saved-changed", OracleKind::Execution},
    {"no-return", OracleKind::Execution},
    {"rematerialization", OracleKind::Remat},
    {"spill-cost", OracleKind::Quality},
};
static_assert(std::size(Kinds) == size_t(FindingKind::SpillCost) + 1);

/// From the end of SSA form to copy propagation, with their analyses.
static constexpr StringLiteral AllocationPasses[] = {
    "detect-dead-lanes",
    "init-undef",
    "processimpdefs",
    "livevars",
    "phi-node-elimination",
    "twoaddressinstruction",
    "slotindexes",
    "liveintervals",
    "register-coalescer",
    "rename-independent-subregs",
    "machine-scheduler",
    "livedebugvars",
    "livestacks",
    "virtregmap",
    "liveregmatrix",
    "rematerializer",
    "greedy",
    "regallocbasic",
    "regallocfast",
    "regallocpbqp",
    "virtregrewriter",
    "stack-slot-coloring",
    "machine-cp",
    "machinelicm"};

StringRef getKindName(FindingKind Kind) { return Kinds[size_t(Kind)].first; }

OracleKind getOracle(FindingKind Kind) { return Kinds[size_t(Kind)].second; }

std::optional<FindingKind> findKind(StringRef Name) {
  for (auto [Index, Entry] : enumerate(Kinds))
    if (Entry.first == Name)
      return FindingKind(Index);
  return std::nullopt;
}

bool isHeuristicMiss(FindingKind Kind) {
  return is_contained({FindingKind::WitnessFits, FindingKind::OutOfRegisters,
                       FindingKind::SpillCost},
                      Kind);
}

Finding Finding::create(FindingKind Kind, const Twine &Signature,
                        const Twine &Evidence, StringRef Pass) {
  return {.Oracle = getOracle(Kind),
          .Signature = Signature.str(),
          .Evidence = Evidence.str(),
          .Kind = Kind,
          .Pass = Pass.str()};
}

void Finding::markAfterFailure() {
  IsAfterFailure = true;
  Signature += " (after an allocation failure)";
}

bool Finding::hasSameIdentity(const Finding &Other) const {
  // A migrated finding has no target, and may lack the other fields too.
  bool IsPartial = Target.empty() || Other.Target.empty();
  auto Agrees = [&](StringRef A, StringRef B) {
    return A == B || (IsPartial && (A.empty() || B.empty()));
  };
  return Kind == Other.Kind && Agrees(Detail, Other.Detail) &&
         Agrees(SourceFile, Other.SourceFile) &&
         (Oracle != OracleKind::Crash || Agrees(Pass, Other.Pass));
}

bool Finding::isOutsideAllocation() const {
  return !Pass.empty() && !is_contained(AllocationPasses, Pass);
}

json::Value toJSON(const Finding &F) {
  json::Object Object{{"oracle", oracleName(F.Oracle)},
                      {"kind", getKindName(F.Kind)},
                      {"signature", asUTF8(F.Signature)},
                      {"pass", asUTF8(F.Pass)},
                      {"target", asUTF8(F.Target)}};
  if (!F.Detail.empty())
    Object["detail"] = asUTF8(F.Detail);
  if (!F.SourceFile.empty())
    Object["source_file"] = asUTF8(F.SourceFile);
  if (F.IsAfterFailure)
    Object["after_failure"] = true;
  return Object;
}

bool fromJSON(const json::Value &V, Finding &F, json::Path P) {
  json::ObjectMapper Object(V, P);
  std::string KindName;
  if (!Object || !Object.map("kind", KindName) ||
      !Object.map("signature", F.Signature) ||
      !Object.mapOptional("pass", F.Pass) ||
      !Object.mapOptional("target", F.Target) ||
      !Object.mapOptional("detail", F.Detail) ||
      !Object.mapOptional("source_file", F.SourceFile) ||
      !Object.mapOptional("after_failure", F.IsAfterFailure))
    return false;
  std::optional<FindingKind> Kind = findKind(KindName);
  if (!Kind) {
    P.field("kind").report("unknown kind of finding");
    return false;
  }
  F.Kind = *Kind;
  F.Oracle = getOracle(*Kind);
  return true;
}

} // namespace rafuzz
