#include "driver/variants/Variant.h"
#include "driver/InputLimits.h"
#include "driver/variants/UpstreamRemat.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

std::string Expectation::describe() const {
  if (!CaughtBy.empty())
    return "caught by " + join(map_range(CaughtBy, oracleName), ", ");
  return IdenticalOutput ? "identical" : "same behaviour";
}

static std::string folderOf(Shelf Which) {
  static constexpr StringLiteral Names[] = {"variants", "faults", "fixes"};
  return formatv("{0}/allocator/{1}", paths::Project, Names[size_t(Which)]);
}

Expected<std::vector<std::string>> shippedVariants(Shelf Which) {
  auto Files = findFiles(folderOf(Which), {".patch"});
  if (Files)
    for (std::string &File : *Files)
      File = sys::path::stem(File).str();
  return Files;
}

static std::optional<std::string> findShipped(StringRef Name) {
  for (Shelf Which : Shelves) {
    std::string Path = formatv("{0}/{1}.patch", folderOf(Which), Name);
    if (!Name.contains('/') && sys::fs::exists(Path))
      return Path;
  }
  return std::nullopt;
}

bool isShipped(StringRef Name) { return findShipped(Name).has_value(); }

static Error addDeclarations(Variant &V, const Patch &P) {
  StringRef Declared = P.field("Expect");
  V.Expect.IdenticalOutput &= Declared == "identical";
  if (Declared.consume_front("finding ")) {
    std::optional<OracleKind> Oracle = findOracle(Declared);
    if (!Oracle)
      return makeError("{0}: there is no oracle '{1}'", P.Name, Declared);
    // The output is what the differential oracle has to find fault with.
    if (*Oracle == OracleKind::Differential && V.Patches.empty())
      V.Expect.IdenticalOutput = true;
    V.Expect.CaughtBy.push_back(*Oracle);
  } else if (!is_contained({"", "identical", "same-behaviour"}, Declared)) {
    return makeError("{0}: Expect must be identical, same-behaviour or "
                     "finding ORACLE",
                     P.Name);
  }
  for (auto [Key, List] : {std::pair("Generators", &V.Generators),
                           std::pair("Targets", &V.Targets)}) {
    SmallVector<StringRef> Words;
    SplitString(P.field(Key), Words, ", ");
    List->insert(List->end(), Words.begin(), Words.end());
  }
  return Error::success();
}

static Error addPatch(Variant &V, StringRef Name, StringRef Text) {
  Expected<Patch> P = Patch::parse(Name, Text);
  if (!P)
    return P.takeError();
  if (P->Diffs.empty())
    return makeError("{0}: no unified diff of a file in LLVM's lib or include",
                     Name);
  if (Error E = addDeclarations(V, *P))
    return E;
  V.Patches.push_back(std::move(*P));
  return Error::success();
}

Expected<Variant> Variant::ofPatch(StringRef File, bool IdenticalOutput) {
  Expected<std::string> Text = readWithSizeLimit(File);
  if (!Text)
    return Text.takeError();
  // An error must have the line numbers of File, without the lines added below.
  if (Error E = Patch::parse(File, *Text).takeError())
    return E;
  // The first of each declaration counts, also in a finding's copy.
  StringRef Body = *Text;
  Body.consume_front(ByteOrderMark);
  Variant V = {.Name = File.str()};
  if (Error E = addPatch(
          V, File,
          formatv("Expect: {0}\nGenerators:\nTargets:\n\n{1}",
                  IdenticalOutput ? "identical" : "same-behaviour", Body)
              .str()))
    return E;
  return V;
}

static Expected<std::vector<std::string>> namesIn(StringRef Spec) {
  std::vector<std::string> Names;
  for (StringRef Name : split(Spec, ',')) {
    if (Name != "fixes") {
      Names.emplace_back(Name);
      continue;
    }
    auto Fixes = shippedVariants(Shelf::Fixes);
    if (!Fixes)
      return Fixes.takeError();
    append_range(Names, *Fixes);
  }
  return Names;
}

Expected<Variant> Variant::resolve(StringRef Spec, StringRef Folder) {
  Expected<std::vector<std::string>> Names = namesIn(Spec);
  if (!Names)
    return Names.takeError();
  Variant V;
  V.Name = Spec;
  for (StringRef Name : *Names) {
    if (Name == "stock")
      continue;
    if (const auto *Found = find(InstrumentationNames, Name);
        !Name.empty() && Found != std::end(InstrumentationNames)) {
      V.Instrumented = Instrumentation(Found - InstrumentationNames);
      continue;
    }
    SmallString<128> Path(findShipped(Name).value_or(Name.str()));
    if (!Folder.empty())
      sys::path::make_absolute(Folder, Path);
    if (Name.empty() || !sys::fs::exists(Path))
      return makeError("'{0}' is neither a variant nor a patch file; `rafuzz "
                       "matrix --list` names the variants",
                       Name);
    Expected<std::string> Text = sys::fs::is_directory(Path)
                                     ? patchForUpstreamRemat(Path)
                                     : readWithSizeLimit(Path);
    if (!Text)
      return Text.takeError();
    if (Error E = addPatch(V, Name, *Text))
      return E;
  }
  return V;
}

std::string Variant::key() const {
  std::string Changes;
  for (const Patch &P : Patches)
    for (const Patch::FileDiff &D : P.Diffs)
      Changes += D.Path + "\n" + D.Hunks;
  for (const RecompiledFile &File : RecompiledFiles)
    Changes +=
        (File.IsOptional ? "optional " : "recompiled ") + File.Path + "\n";
  return (Changes.empty() ? "stock" : digest(Changes)) +
         instrumentationName().str();
}

} // namespace rafuzz
