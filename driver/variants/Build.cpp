// Each variant has a folder with its source and a Ninja file. Compiling there
// with relative paths lets ccache serve every file that the variant's patches
// do not reach, so no variant needs to know about another.

#include "driver/variants/Build.h"
#include "driver/Table.h"
#include "driver/Worker.h"
#include "driver/variants/NinjaFile.h"
#include "driver/variants/Seal.h"
#include "model/ChangedLines.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <sys/file.h>

namespace rafuzz {

/// A callee that the compiler has inlined cannot be wrapped, and its probe
/// stays silent. That must not pass for an allocator without faults.
static Error checkProbes(StringRef Path) {
  Expected<std::unique_ptr<Worker>> W = Worker::start(Path);
  if (!W)
    return W.takeError();
  // i386 has the fewest registers, and so needs the fewest cases.
  const GeneratorInfo &Asm = (*W)->catalogue().front();
  if (Asm.Targets.empty()) {
    warn("no generator supports a target of this LLVM, so the probes are "
         "unchecked");
    return Error::success();
  }
  bool IsTight = is_contained(Asm.Targets, "i386");
  EventCounts Seen;
  uint64_t Completed = 0;
  auto Outcomes = (*W)->run({.Generator = Asm.Name,
                             .Target = IsTight ? "i386" : Asm.Targets.front(),
                             .Count = IsTight ? 200 : Request::MaxCount});
  if (!Outcomes)
    return Outcomes.takeError();
  for (const Outcome &O : *Outcomes) {
    Seen += O.Events;
    Completed += O.Completed;
  }
  // A variant that dies early has findings to show instead.
  if (Completed < Outcomes->size() / 2)
    return Error::success();
  for (Event E : {Event::Function, Event::Selection, Event::Assignment,
                  Event::Eviction, Event::Split, Event::Spill,
                  Event::Recoloring, Event::RecoloringAttempt})
    if (!Seen[E])
      return makeError("the probe for {0} never fires. If the patch lets the "
                       "compiler inline a function of allocator/"
                       "GreedyProbes.cpp, mark it LLVM_ATTRIBUTE_NOINLINE",
                       EventNames[size_t(E)]);
  return Error::success();
}

/// An installed rafuzz has a folder for each build of itself, because a new
/// package can have older time stamps than what its predecessor linked.
static Expected<std::string> variantsFolder() {
  std::string Folder = paths::Build + "/variants";
  if (paths::isInstalled()) {
    sys::fs::file_status Program;
    if (std::error_code EC =
            sys::fs::status(paths::Build + "/bin/rafuzz", Program))
      return createFileError(paths::Build, EC);
    Folder = paths::cache() + "/variants-" +
             digest(formatv("{0} {1}", paths::Build,
                            sys::toTimeT(Program.getLastModificationTime()))
                        .str());
  }
  if (std::error_code EC = sys::fs::create_directories(Folder))
    return createFileError(Folder, EC);
  // Ninja and the workers find our libraries and the runners through this.
  std::string Link = Folder + "/lib", Libraries = paths::Build + "/lib";
  if (!sys::fs::equivalent(Link, Libraries)) {
    (void)sys::fs::remove(Link);
    if (std::error_code EC = sys::fs::create_link(Libraries, Link);
        EC && !sys::fs::equivalent(Link, Libraries))
      return createFileError(Link, EC);
  }
  return Folder;
}

static Error writeBuildFiles(const Variant &V, const SourceTree &Source,
                             const std::string &Folder) {
  if (Source.ChangedLines.size() > MaxChangedLines)
    return makeError("it changes more than {0} lines", MaxChangedLines);
  std::string Rows;
  for (const ChangedLine &L : Source.ChangedLines)
    Rows +=
        formatv("{0} {1} {2}\n", L.Path, L.isRemoval() ? L.Number : L.Statement,
                L.isRemoval() ? 0 : L.Number);
  return joinErrors(
      writeFile(Folder + "/" + ChangedLinesFile, Rows),
      writeFile(Folder + "/build.ninja", ninjaFileFor(V, Source)));
}

static Error runNinja(StringRef Folder, StringRef Target, unsigned Jobs) {
  // A campaign builds fixes as it runs, and no process may outlive it.
  Error Failure =
      runChecked({"setpriv", "--pdeathsig=TERM", "ninja", "--quiet", "-C",
                  Folder, "-j", std::to_string(Jobs), Target});
  if (!Failure)
    return Failure;
  // The commands are long, and hide what the tools say.
  std::string Output = toString(std::move(Failure)), Message;
  bool IsCommand = false;
  for (StringRef Line : split(Output, '\n'))
    if (!std::exchange(IsCommand, Line.starts_with("FAILED: ")) &&
        !Line.starts_with("ninja: build stopped") &&
        !Line.starts_with("ninja: Entering"))
      Message += ("\n" + Line).str();
  if (StringRef(Message).contains("undefined symbol") && !*paths::LLVMBuild)
    Message += "\nIf prebuilt code needs what the patch has changed, use "
               "--llvm-build DIR, with a build of your own.";
  else if (StringRef(Message).contains("FAILED: probes.o") &&
           StringRef(Message).count("FAILED: ") == 1)
    Message += "\nIf the patch renames or removes what a probe uses, "
               "allocator/GreedyProbes.cpp has to follow.";
  return createStringError(Message);
}

/// Reads what scripts/check-assertion-abi has decided.
static Error findFilesWithoutAssertions(SourceTree &Source, StringRef Folder) {
  for (const SourceTree::Unit &U : Source.Units) {
    if (!U.NeedsABICheck)
      continue;
    Expected<std::string> Conflicts =
        readFile(Folder + "/" + U.Path + ".conflicts.abi");
    if (!Conflicts)
      return Conflicts.takeError();
    if (Conflicts->empty())
      continue;
    warn(U.Path + " is compiled without assertions: " +
         StringRef(*Conflicts).split('\n').first);
    Source.FilesWithoutAssertions.push_back(U.Path);
  }
  return Error::success();
}

static Expected<BuiltProgram> buildInCache(const Variant &V, Program Which,
                                           unsigned Jobs) {
  static constexpr StringLiteral Names[] = {"worker", "llc",
                                            "llvm-isel-fuzzer"};
  StringRef Name = Names[size_t(Which)];
  std::string Folder;
  if (Error E = variantsFolder().moveInto(Folder))
    return E;
  Folder += "/" + V.key();
  BuiltProgram Built = {(Folder + "/" + Name).str()};

  // flock, unlike LLVM's locks, also keeps apart the threads of one process.
  int Lock;
  if (std::error_code EC = sys::fs::openFileForWrite(Folder + ".lock", Lock))
    return createFileError(Folder, EC);
  scope_exit Unlock([&] { (void)sys::fs::closeFile(Lock); });
  if (sys::RetryAfterSignal(-1, flock, Lock, LOCK_EX))
    return makeError("cannot lock {0}.lock: {1}; the variant cache needs a "
                     "file system that supports flock",
                     Folder, errnoAsErrorCode().message());

  // A worker that has not passed its probe check must not seem up to date.
  discardUnsealed(Folder);
  if (Error E = SourceTree::prepare(V, Folder).moveInto(Built.Source))
    return E;
  if (Error E = writeBuildFiles(V, Built.Source, Folder))
    return E;
  sys::fs::file_status Before, After;
  if (sys::fs::status(Built.Path, Before)) {
    warn("building " + V.Name +
         (V.RecompiledFiles.empty()
              ? ""
              : ", with assertions in the files of the patch"));
    for (const Patch &P : V.Patches)
      for (const std::string &File : P.LeftOut)
        warn("leaving out " + File);
  }
  if (Error E = runNinja(Folder, Name, Jobs))
    return E;
  if (Error E = findFilesWithoutAssertions(Built.Source, Folder))
    return E;
  if (!sys::fs::status(Built.Path, After) &&
      After.getLastModificationTime() == Before.getLastModificationTime())
    return Built;
  if (Which == Program::Worker)
    if (Error E = checkProbes(Built.Path))
      return E;
  if (Error E = seal(Folder))
    return E;
  return Built;
}

Expected<BuiltProgram> build(const Variant &V, Program Which, unsigned Jobs) {
  Expected<BuiltProgram> Built = buildInCache(V, Which, Jobs);
  if (!Built)
    return makeError("cannot build {0}: {1}", V.Name,
                     toString(Built.takeError()));
  return Built;
}

Expected<std::string> buildProgram(const Variant &V, Program Which,
                                   unsigned Jobs) {
  Expected<BuiltProgram> Built = build(V, Which, Jobs);
  if (!Built)
    return Built.takeError();
  return Built->Path;
}

} // namespace rafuzz
