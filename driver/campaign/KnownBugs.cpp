#include "driver/campaign/KnownBugs.h"
#include "driver/InputLimits.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <mutex>

namespace rafuzz {

static bool fromJSON(const json::Value &V, KnownBug &Bug, json::Path P) {
  json::ObjectMapper Object(V, P);
  return Object && Object.map("llvm", Bug.Versions) &&
         Object.mapOptional("targets", Bug.Targets) &&
         Object.mapOptional("options", Bug.Options) &&
         Object.mapOptional("evidence", Bug.EvidencePattern) &&
         Object.mapOptional("symptoms", Bug.Symptoms) &&
         Object.mapOptional("input", Bug.InputPattern);
}

static bool matchesPattern(StringRef Pattern, StringRef Text) {
  return Pattern.empty() || Regex(Pattern, Regex::Newline).match(Text);
}

/// An assertion in a header is the same for every bug that misuses its class.
static bool hasSpecificMessage(const Finding &F) {
  return F.SourceFile.ends_with(".cpp");
}

static bool isRecordedSymptom(const Finding &F, const Finding &Recorded) {
  return F.hasSameIdentity(Recorded) &&
         (F.Pass.empty() || F.Pass == Recorded.Pass);
}

bool KnownBug::hasSymptom(const Finding &F) const {
  return isRecordedSymptom(F, Reproducer.What) ||
         (Fix &&
          is_contained(Symptoms, F.Detail.empty() ? getKindName(F.Kind)
                                                  : StringRef(F.Detail)));
}

bool KnownBug::matchesFinding(const Finding &F) const {
  auto IsTarget = [&](StringRef Prefix) {
    return F.Target.starts_with(Prefix);
  };
  // A verifier's first paragraph has the instruction and its operand.
  return hasSymptom(F) &&
         (F.IsAfterFailure || !Reproducer.What.IsAfterFailure) &&
         (Targets.empty() || any_of(Targets, IsTarget)) &&
         matchesPattern(EvidencePattern,
                        StringRef(F.Evidence).split("\n\n").first);
}

bool KnownBug::matchesCase(const Case &Input) const {
  auto HasOption = [&](StringRef Prefix) {
    return any_of(Input.Flags,
                  [&](StringRef Flag) { return Flag.starts_with(Prefix); });
  };
  return all_of(Options, HasOption) && matchesPattern(InputPattern, Input.Text);
}

bool KnownBug::needsFix(const Finding &F) const {
  return Fix &&
         !(hasSpecificMessage(F) && isRecordedSymptom(F, Reproducer.What));
}

/// A symptom alone would excuse every other bug that has it.
static bool identifiesCause(const KnownBug &Bug) {
  const Finding &Recorded = Bug.Reproducer.What;
  return Bug.Fix || hasSpecificMessage(Recorded) ||
         isHeuristicMiss(Recorded.Kind) || Recorded.IsAfterFailure ||
         !Bug.Targets.empty() || Bug.needsCase();
}

static Expected<KnownBug> loadKnownBug(const std::string &File,
                                       ArrayRef<Patch> Fixes) {
  Expected<std::string> Text = readInput(File);
  if (!Text)
    return Text.takeError();
  Expected<KnownBug> Bug = json::parse<KnownBug>(*Text, "known");
  if (!Bug)
    return createFileError(File, Bug.takeError());
  StringRef Directory = sys::path::parent_path(File);
  Bug->Name = sys::path::filename(Directory);
  if (Error E = FindingFolder::load(Directory).moveInto(Bug->Reproducer))
    return E;
  for (const Patch &Fix : Fixes)
    if (is_contained(split(Fix.field("Mends"), ' '), Bug->Name))
      Bug->Fix = Fix;

  for (const std::string &Pattern : {Bug->EvidencePattern, Bug->InputPattern})
    if (std::string Problem;
        !Pattern.empty() && !Regex(Pattern).isValid(Problem))
      return makeError("{0}: invalid pattern '{1}': {2}", File, Pattern,
                       Problem);
  if (!identifiesCause(*Bug))
    return makeError(
        "{0}: this symptom has many causes; name the entry in a fix's Mends "
        "line, or give \"targets\", \"options\" or \"input\"",
        File);
  return Bug;
}

Expected<std::vector<KnownBug>> loadKnownBugs(StringRef Directory) {
  Expected<Variant> Fixes = Variant::resolve("fixes");
  if (!Fixes)
    return Fixes.takeError();
  Expected<std::vector<std::string>> Files = findFiles(Directory, {".json"});
  if (!Files)
    return Files.takeError();
  std::vector<KnownBug> Bugs;
  for (const std::string &File : *Files) {
    if (sys::path::filename(File) != "known.json")
      continue;
    Expected<KnownBug> Bug = loadKnownBug(File, Fixes->Patches);
    if (!Bug)
      return Bug.takeError();
    if (is_contained(Bug->Versions, paths::LLVMVersion))
      Bugs.push_back(std::move(*Bug));
  }
  // Those that need no second compilation are tried first.
  std::ranges::stable_partition(Bugs, [](const KnownBug &Bug) {
    return !Bug.needsFix(Bug.Reproducer.What);
  });
  return Bugs;
}

Expected<ArrayRef<KnownBug>> getKnownBugs() {
  static std::mutex Mutex;
  static std::optional<std::vector<KnownBug>> Bugs;
  std::lock_guard Guard(Mutex);
  if (!Bugs)
    if (Error E = loadKnownBugs(paths::Project + "/crashes").moveInto(Bugs))
      return E;
  return *Bugs;
}

} // namespace rafuzz
