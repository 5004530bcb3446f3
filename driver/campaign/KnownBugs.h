#pragma once

#include "driver/campaign/FindingFolder.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

/// One directory of crashes/ that has a known.json: a symptom of a bug in stock
/// LLVM, and what tells its cause from others. docs/findings.md has the format.
struct KnownBug {
  std::string Name;
  FindingFolder Reproducer;
  /// The fix whose Mends line names it, if there is one.
  std::optional<Patch> Fix;

  /// The conditions of known.json. An empty one always holds.
  std::vector<std::string> Versions, Targets, Options;
  std::string EvidencePattern, InputPattern;
  /// For an entry with a fix: the kinds or details of its other symptoms.
  std::vector<std::string> Symptoms;

  bool hasSymptom(const Finding &F) const;
  /// Whether F meets all conditions that need no more than the finding.
  bool matchesFinding(const Finding &F) const;
  bool needsCase() const { return !Options.empty() || !InputPattern.empty(); }
  bool matchesCase(const Case &Input) const;
  /// Whether other causes have F's symptom too, so that the fix must decide.
  bool needsFix(const Finding &F) const;
};

/// The entries at or below Directory that were shown on the LLVM under test.
Expected<std::vector<KnownBug>> loadKnownBugs(StringRef Directory);

/// Those of crashes/, read once.
Expected<ArrayRef<KnownBug>> getKnownBugs();

} // namespace rafuzz
