#include "driver/variants/SourceTree.h"
#include "driver/variants/IncludeGraph.h"
#include "driver/variants/StockPath.h"
#include "driver/variants/UpstreamRemat.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

/// Every variant compiles these, with assertions.
static constexpr StringLiteral AllocatorUnits[] = {
    "RegAllocGreedy",
    "InlineSpiller",
    "SplitKit",
    "AllocationOrder",
    "CalcSpillWeights",
    "InterferenceCache",
    "LiveInterval",
    "LiveIntervalCalc",
    "LiveIntervalUnion",
    "LiveIntervals",
    "LiveRangeCalc",
    "LiveRangeEdit",
    "LiveRegMatrix",
    "MLRegAllocEvictAdvisor",
    "MLRegAllocPriorityAdvisor",
    "RegAllocBase",
    "RegAllocBasic",
    "RegAllocEvictionAdvisor",
    "RegAllocPriorityAdvisor",
    "RegisterClassInfo",
    "SpillPlacement",
    "StackSlotColoring",
    "VirtRegMap",
};

/// The public headers whose classes no code outside lib/CodeGen holds or looks
/// into, except the new pass manager's, which a worker never runs.
static constexpr StringLiteral AllocatorHeaders[] = {
    "CalcSpillWeights.h",        "LiveIntervalCalc.h",
    "LiveRangeCalc.h",           "LiveRangeEdit.h",
    "RegAllocEvictionAdvisor.h", "RegAllocPriorityAdvisor.h",
    "SpillPlacement.h",          "Spiller.h",
};

/// Our one file that uses the classes of such a header, beside the probes.
constexpr char CalcUser[] = "oracles/remat/FreshLiveness.cpp";

static bool hasUserBuild() { return *paths::LLVMBuild; }
static bool isUnit(StringRef Path) { return Path.ends_with(".cpp"); }
static bool isPublic(StringRef Path) {
  return Path.starts_with("llvm/include/");
}

static bool isInStock(StringRef Path) {
  return sys::fs::exists(stockPath(Path));
}

/// Whether all code that depends on the file can be compiled again.
static bool isMixable(StringRef Path) {
  if (Path.consume_front("llvm/include/llvm/CodeGen/"))
    return is_contained(AllocatorHeaders, Path);
  return Path.starts_with("llvm/lib/CodeGen/") ||
         (isUnit(Path) &&
          (isOurs(Path) || Path.starts_with("llvm/lib/Transforms/Scalar/")));
}

static Error refuse(StringRef Path, StringRef Owner) {
  if (isOurs(Path))
    return makeError("{0} changes {1}; of rafuzz's own files, a patch may "
                     "change only .cpp files",
                     Owner, Path);
  return makeError("{0} changes {1}, which cannot be linked soundly against "
                   "the prebuilt LLVM. With --llvm-build DIR, a build of your "
                   "own, a patch may change any file",
                   Owner, Path);
}

Error checkMixable(StringRef Path, StringRef Owner) {
  return isMixable(Path) && isInStock(Path) ? Error::success()
                                            : refuse(Path, Owner);
}

namespace {

class Preparation {
public:
  Preparation(const Variant &V, StringRef Folder)
      : V(V), Folder(Folder), Scratch((Folder + "/scratch").str()) {}

  Expected<SourceTree> run();

private:
  Error applyPatches();
  Error studyChange(const std::string &Path);
  Error findDependents();
  bool hasUnit(StringRef Path) const {
    return any_of(Tree.Units, [&](const auto &U) { return U.Path == Path; });
  }
  void addUnit(const std::string &Path, SourceTree::Unit::Kind Is);
  void listUnits();
  Error planAssertions();
  Error copyFiles();

  const Variant &V;
  StringRef Folder;
  /// Patches are applied here, so that files whose content stays keep their
  /// time stamps.
  std::string Scratch;

  std::set<std::string> Patched;
  /// The files whose code has changed, and then all that include them.
  std::set<std::string> Affected;
  std::optional<UserBuild> User;
  SourceTree Tree;
};

} // namespace

Error Preparation::applyPatches() {
  for (const Patch &P : V.Patches) {
    for (const Patch::FileDiff &D : P.Diffs) {
      // A header of CodeGen gets a closer look, once it is patched.
      if (!isMixable(D.Path) &&
          !StringRef(D.Path).starts_with("llvm/include/llvm/CodeGen/") &&
          (isOurs(D.Path) || !hasUserBuild()))
        return refuse(D.Path, P.Name);
      if (Patched.insert(D.Path).second)
        if (Error E = writeFile(
                Scratch + "/" + D.Path,
                expectedToOptional(readFile(stockPath(D.Path))).value_or("")))
          return E;
    }
    if (Error E = P.applyIn(Scratch))
      return E;
  }
  return Error::success();
}

Error Preparation::studyChange(const std::string &Path) {
  Expected<std::string> New = readFile(Scratch + "/" + Path);
  if (!New)
    return New.takeError();
  Expected<CodeChange> Change = CodeChange::between(
      expectedToOptional(readFile(stockPath(Path))).value_or(""), *New, Path,
      Scratch);
  if (!Change)
    return Change.takeError();
  if (Change->IsEmpty)
    return Error::success();
  Tree.ChangesCode = true;
  append_range(Tree.ChangedLines, Change->Lines);

  if (isPublic(Path) && !isMixable(Path)) {
    // Whatever uses the additions is patched too.
    if (!isInStock(Path) ||
        (Change->OnlyAddsFunctions && StringRef(Path).ends_with(".h")))
      return Error::success();
    if (!hasUserBuild())
      return refuse(Path, V.Name);
    Tree.NeedsOwnLibrary |= Path != UpstreamRematHeader;
  }
  Affected.insert(Path);
  return Error::success();
}

Error Preparation::findDependents() {
  if (all_of(Affected, isUnit))
    return Error::success();
  IncludeGraph Graph;
  bool Everywhere = !all_of(Affected, isMixable);
  for (StringRef Part :
       {Everywhere ? "llvm/lib" : "llvm/lib/CodeGen",
        Everywhere ? "llvm/include" : "llvm/include/llvm/CodeGen"})
    if (Error E = Graph.scan(paths::LLVMSource, Part))
      return E;
  Graph.addIncluders(Affected);
  if (!Everywhere)
    return Error::success();

  if (Error E = UserBuild::load().moveInto(User))
    return E;
  if (Error E = User->stepsReading(Affected, Folder).moveInto(Tree.Steps))
    return E;
  Graph.addIncluders(Affected);
  return Error::success();
}

void Preparation::addUnit(const std::string &Path, SourceTree::Unit::Kind Is) {
  if (hasUnit(Path))
    return;
  Tree.Units.push_back(
      {Path, Is, Affected.contains(Path),
       Is == SourceTree::Unit::OtherLLVM && !Patched.contains(Path)});
}

void Preparation::listUnits() {
  using Unit = SourceTree::Unit;
  for (StringRef Name : AllocatorUnits)
    addUnit(formatv("llvm/lib/CodeGen/{0}.cpp", Name), Unit::Allocator);
  // A patch to our rematerializer is about that one, whatever LLVM has.
  if (Patched.contains(UpstreamRematHeader.str()) ||
      (isInStock(UpstreamRematHeader) && none_of(Patched, isOurs))) {
    addUnit(UpstreamRematSource.str(), Unit::Ours);
    addUnit("allocator/remat/UpstreamEngine.cpp", Unit::Ours);
  }
  if (Affected.contains("llvm/include/llvm/CodeGen/LiveIntervalCalc.h"))
    addUnit(CalcUser, Unit::Ours);
  for (const std::set<std::string> *Files : {&Patched, &Affected})
    for (const std::string &Path : make_filter_range(*Files, isUnit))
      if (Files == &Patched || !User || User->hasCompiled(Path))
        addUnit(Path, isOurs(Path) ? Unit::Ours : Unit::OtherLLVM);
  for (const RecompiledFile &File : V.RecompiledFiles)
    if (!hasUnit(File.Path))
      Tree.Units.push_back(
          {File.Path, Unit::OtherLLVM, /*IsAffected=*/false, File.IsOptional});
}

Error Preparation::planAssertions() {
  Expected<std::string> Flags = readFile(paths::Build + "/lib/llvm-flags.rsp");
  if (!Flags)
    return Flags.takeError();
  // The libraries have assertions, and so has every unit.
  if (StringRef(*Flags).contains(" -UNDEBUG"))
    return Error::success();
  for (SourceTree::Unit &U : Tree.Units) {
    U.NeedsABICheck = U.Is == SourceTree::Unit::OtherLLVM;
    if (U.NeedsABICheck && isInStock(U.Path))
      Tree.RecompiledFiles.push_back({U.Path, U.IsOptional});
  }
  return Error::success();
}

Error Preparation::copyFiles() {
  std::set<std::string> Files = Patched;
  for (const SourceTree::Unit &U : Tree.Units)
    Files.insert(U.Path);
  // A header in stock's folder would find its neighbours there, unpatched.
  for (const std::string &Path : Affected)
    if (!isUnit(Path) && isInStock(Path))
      Files.insert(Path);
  if (!Tree.Steps.empty())
    for (StringRef Part : {"/llvm/lib", "/llvm/include"}) {
      auto Tables = findFiles(paths::LLVMSource + Part, {".td"});
      if (!Tables)
        return Tables.takeError();
      for (const std::string &Path : *Tables)
        Files.insert(Path.substr(paths::LLVMSource.size() + 1));
    }

  for (const std::string &Path : Files) {
    if (!isUnit(Path))
      Tree.Headers.push_back(Path);
    Expected<std::string> Text = readFile(
        Patched.contains(Path) ? Scratch + "/" + Path : stockPath(Path));
    if (!Text)
      return Text.takeError();
    if (Error E = writeFile(Folder + "/" + Path, *Text))
      return E;
  }
  return Error::success();
}

Expected<SourceTree> Preparation::run() {
  if (Error E = applyPatches())
    return E;
  for (const std::string &Path : Patched)
    if (Error E = studyChange(Path))
      return E;
  if (Error E = findDependents())
    return E;
  listUnits();
  if (Error E = planAssertions())
    return E;
  if (Error E = copyFiles())
    return E;
  return std::move(Tree);
}

Expected<SourceTree> SourceTree::prepare(const Variant &V, StringRef Folder) {
  return Preparation(V, Folder).run();
}

} // namespace rafuzz
