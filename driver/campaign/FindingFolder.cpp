#include "driver/campaign/FindingFolder.h"
#include "driver/InputFile.h"
#include "driver/InputLimits.h"
#include "driver/Table.h"
#include "driver/campaign/Migration.h"
#include "driver/campaign/Trust.h"
#include "model/StatepointFlag.h"
#include "oracles/differential/Differential.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

constexpr StringLiteral Manifest = "finding.json";

std::string reducedFolderOf(StringRef Folder) {
  return (Folder + "/reduced").str();
}

bool isReduced(StringRef Folder) {
  return sys::fs::exists(reducedFolderOf(Folder));
}

static bool fromJSON(const json::Value &V, FindingFolder &F, json::Path P) {
  json::ObjectMapper O(V, P);
  int Format = 0;
  std::string Oracle;
  if (!O || !O.map("format", Format))
    return false;
  if (Format != FindingFolder::FormatVersion) {
    P.field("format").report("a format that this rafuzz does not know");
    return false;
  }
  std::string Cause;
  if (!O.map("oracle", Oracle) || !O.map("signature", F.What.Signature) ||
      !O.map("case", F.Input) || !O.map("variant", F.Variant) ||
      !O.mapOptional("against", F.Against) || !O.mapOptional("llc", F.LLC) ||
      !O.mapOptional("reproduced", F.Reproduced) ||
      !O.mapOptional("cause", Cause))
    return false;
  if (!findOracle(Oracle)) {
    P.field("oracle").report("an unknown oracle");
    return false;
  }
  if (!V.getAsObject()->get("kind"))
    F.What = migrateFinding(*findOracle(Oracle), F.What.Signature);
  else if (!fromJSON(V, F.What, P))
    return false;
  F.What.Status = Cause.empty() ? CauseStatus::New : CauseStatus::Known;
  F.What.Cause = Cause;
  return true;
}

Expected<FindingFolder> FindingFolder::load(StringRef Path) {
  std::string File = (Path + "/" + Manifest).str();
  Expected<std::string> Text = readInput(File);
  if (!Text)
    return Text.takeError();
  Expected<FindingFolder> F = json::parse<FindingFolder>(*Text, "finding");
  if (!F)
    return createFileError(File, F.takeError());
  F->Input.Name = (Path + "/" + sys::path::filename(F->Input.Name)).str();
  if (Error E = readInput(F->Input.Name).moveInto(F->Input.Text))
    return E;
  if (StringRef(F->Input.Text).trim().empty())
    return makeError("{0}: the file is empty", F->Input.Name);
  for (const std::string &Flag : removeUnsafeFlags(F->Input.Flags))
    warn(Twine(File) + ": ignoring " + Flag +
         ", which could access a file or start a program");
  if (std::string Trace = (Path + "/trace.txt").str(); sys::fs::exists(Trace))
    if (Error E = readInput(Trace).moveInto(F->Trace))
      return E;
  return F;
}

void FindingFolder::setTrace(ArrayRef<std::string> Events) {
  Trace = join(Events.take_back(2000), "\n");
}

using Contents = std::map<std::string, std::string>;

/// A user's patch may change or vanish, so the finding keeps a copy.
static std::string specWithCopies(const Variant &V, Contents &Files) {
  SmallVector<std::string> Names;
  for (const Patch &P : V.Patches) {
    Names.push_back(isShipped(P.Name) ? P.Name
                                      : digest(P.Text).substr(0, 8) + ".patch");
    if (!isShipped(P.Name))
      Files[Names.back()] = P.Text;
  }
  if (V.Instrumented == Instrumentation::Address)
    Names.emplace_back(V.instrumentationName());
  return Names.empty() ? "stock" : join(Names, ",");
}

static std::string commandsFor(const Case &Input, StringRef Variant) {
  std::string Replay = "# In this folder, with all oracles:\nrafuzz replay .\n";
  // llc has neither a rematerializer nor RewriteStatepointsForGC.
  if (Input.RematSeed || is_contained(Input.Flags, StatepointFlag))
    return Replay;
  return Replay + formatv("\n# In a plain llc with assertions:\n"
                          "\"$(rafuzz build --program llc --variant {0})\" {1} "
                          "-verify-machineinstrs {2} -o -\n",
                          shellQuote(Variant),
                          join(map_range(Input.Flags, shellQuote), " "),
                          Input.Name)
                      .str();
}

Expected<SavedFinding> FindingFolder::save(StringRef Out, const Subjects &Of,
                                           bool Exactly) const {
  Case Stored = Input;
  Stored.Name = Input.isMIR() ? "input.mir" : "input.ll";
  Contents Files;
  std::string Spec = specWithCopies(Of.Subject, Files);
  json::Object Fields = *toJSON(What).getAsObject();
  Fields["format"] = FormatVersion;
  Fields["variant"] = Spec;
  Fields["reproduced"] = Reproduced;
  Fields["case"] = Stored;
  if (What.Status == CauseStatus::Known)
    Fields["cause"] = What.Cause;
  if (!Of.LLC.empty())
    Fields["llc"] = Of.LLC;
  if (!Draft.empty())
    Files["report.md"] = Draft;
  if (!Trace.empty())
    Files["trace.txt"] = Trace + '\n';
  if (Of.Baseline)
    Fields["against"] = specWithCopies(*Of.Baseline, Files);
  std::string Json = formatv("{0:2}\n", json::Value(std::move(Fields)));
  Files[Stored.Name] = Input.Text;
  Files["command.txt"] = commandsFor(Stored, Spec);
  Files["evidence.txt"] =
      formatv("{0}: {1}\n\n{2}\n", oracleName(What.Oracle), What.Signature,
              StringRef(What.Evidence).rtrim());

  std::string Folder =
      formatv("{0}/findings/{1}-{2}-{3}", Out, oracleName(What.Oracle),
              digest(What.Signature).substr(0, 6),
              digest(Json + Input.Text).substr(0, 8));
  if (Exactly)
    Folder = Out;
  std::string ManifestPath = (Folder + "/" + Manifest).str();
  if (sys::fs::exists(ManifestPath))
    return SavedFinding{Folder, false};
  // The folder appears whole or not at all.
  SmallString<128> Partial;
  sys::fs::createUniquePath(PartialPrefix + Twine("-%%%%%%%%"), Partial,
                            /*MakeAbsolute=*/false);
  Partial = (sys::path::parent_path(Folder) + "/" + Partial).str();
  scope_exit Tidy([&] { (void)sys::fs::remove_directories(Partial); });
  Files[Manifest.str()] = Json;
  for (const auto &[Name, Content] : Files)
    if (Error E = writeFile(Partial + "/" + Name, Content))
      return E;
  if (Stored.Execute || any_of(make_first_range(Files), [](StringRef Name) {
        return Name.ends_with(".patch");
      }))
    recordOwnFinding(Partial);
  if (std::error_code EC = sys::fs::rename(Partial, Folder)) {
    // Another run has just saved the same finding.
    if (sys::fs::exists(ManifestPath))
      return SavedFinding{Folder, false};
    return createFileError(Folder, EC);
  }
  return SavedFinding{Folder, true};
}

Expected<std::vector<std::string>> findFindingFolders(StringRef Path) {
  if (sys::fs::is_regular_file(Path)) {
    SmallString<128> Folder(Path);
    if (std::error_code EC = sys::fs::make_absolute(Folder))
      return createFileError(Path, EC);
    return std::vector{sys::path::parent_path(Folder).str()};
  }
  auto Files = findFiles(Path, {".json"});
  if (!Files)
    return Files;
  std::vector<std::string> Folders;
  for (const std::string &File : *Files)
    if (sys::path::filename(File) == Manifest &&
        (Folders.empty() ||
         File != reducedFolderOf(Folders.back()) + "/" + Manifest.str()))
      Folders.emplace_back(sys::path::parent_path(File));
  return Folders;
}

} // namespace rafuzz
