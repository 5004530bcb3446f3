#include "driver/Table.h"
#include "driver/bisect/History.h"
#include "driver/variants/SourceTree.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SHA1.h"

namespace rafuzz {

static Expected<std::string> git(StringRef Folder,
                                 ArrayRef<StringRef> Arguments) {
  SmallVector<StringRef> Command = {"git", "-C", Folder};
  append_range(Command, Arguments);
  Expected<CommandResult> Result = runCommand(Command);
  if (!Result)
    return Result.takeError();
  if (Result->Status)
    return makeError("git {0}: {1}", Arguments[0],
                     StringRef(Result->Errors).trim());
  return Result->Output;
}

static SmallVector<StringRef> linesOf(StringRef Text) {
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n', -1, /*KeepEmpty=*/false);
  return Lines;
}

static std::string blobName(StringRef Content) {
  std::string Object =
      ("blob " + Twine(Content.size()) + Twine('\0') + Content).str();
  return toHex(SHA1::hash(arrayRefFromStringRef(Object)), /*LowerCase=*/true);
}

/// One hunk that replaces all of Old with all of New.
static std::string replacementHunk(StringRef Old, StringRef New) {
  Old.consume_back("\n");
  New.consume_back("\n");
  return formatv("@@ -1,{0} +1,{1} @@\n-{2}\n+{3}\n", Old.count('\n') + 1,
                 New.count('\n') + 1, join(split(Old, '\n'), "\n-"),
                 join(split(New, '\n'), "\n+"));
}

namespace {

class GitHistory : public History {
public:
  GitHistory(GitOptions Options, unsigned Jobs)
      : Options(std::move(Options)), Jobs(Jobs) {}

  Error load();

  size_t size() const override { return Commits.size(); }
  std::string name(size_t Index) const override { return Commits[Index]; }
  Expected<Subjects> build(size_t Index) override;

private:
  StringRef hashOf(size_t Index) const {
    return StringRef(Commits[Index]).split(' ').first;
  }
  Expected<Variant> asVariant(size_t Index) const;
  Expected<std::vector<std::string>> getStepRevisions() const;
  Error checkCommits(ArrayRef<std::string> Revisions, StringRef Owner) const;
  Expected<std::string> buildLLC(size_t Index) const;

  GitOptions Options;
  unsigned Jobs;
  /// Each is a hash and a subject.
  std::vector<std::string> Commits;
  bool AllocatorIsEnough = true;
  /// Why HEAD, as the only commit, cannot be built.
  std::string SkipReason;
};

} // namespace

/// The commit as a patch against stock, in the folders that we have source for.
Expected<Variant> GitHistory::asVariant(size_t Index) const {
  Expected<std::string> Tree =
      git(Options.Checkout,
          {"ls-tree", "-r", "--full-tree", hashOf(Index), "llvm/lib/CodeGen",
           "llvm/lib/Transforms/Scalar", "llvm/include/llvm/CodeGen"});
  if (!Tree)
    return Tree.takeError();
  if (Tree->empty())
    return makeError("{0} has no llvm/lib/CodeGen", Options.Checkout);
  Variant V = {.Name = Commits[Index], .Patches = {Patch{Commits[Index]}}};
  for (StringRef Line : linesOf(*Tree)) {
    auto [Fields, Path] = Line.split('\t');
    StringRef Blob = Fields.rsplit(' ').second;
    if (!is_contained(SourceExtensions, sys::path::extension(Path)))
      continue;
    std::string Stock =
        expectedToOptional(readFile(paths::LLVMSource + ("/" + Path)))
            .value_or("");
    if (blobName(Stock) == Blob)
      continue;
    V.Patches[0].Diffs.push_back({Path.str(), ""});
    if (Error E = checkMixable(Path, V.Name))
      return E;
    Expected<std::string> Content =
        git(Options.Checkout, {"cat-file", "blob", Blob});
    if (!Content)
      return Content.takeError();
    V.Patches[0].Diffs.back().Hunks = replacementHunk(Stock, *Content);
  }
  if (V.Patches[0].Diffs.empty())
    V.Patches.clear();
  return V;
}

/// The commits that separate HEAD from the one that is taken for stock: the
/// oldest of a running `git bisect`, or else HEAD's parent. With a build
/// command they include the bisection's later commits, so that all its steps
/// use the same kind of subject.
Expected<std::vector<std::string>> GitHistory::getStepRevisions() const {
  static const Regex Marked("^# [^ ]+: \\[([0-9a-f]+)\\]");
  // These fail outside a bisection, and for a root commit.
  auto TryGit = [&](ArrayRef<StringRef> Arguments) {
    return expectedToOptional(git(Options.Checkout, Arguments)).value_or("");
  };
  std::string Log = TryGit({"bisect", "log"});
  std::string Parent = TryGit({"rev-parse", "--verify", "HEAD^"});
  SmallVector<StringRef> Hashes = linesOf(Parent);
  Hashes.push_back(hashOf(0));
  for (StringRef Line : linesOf(Log))
    if (SmallVector<StringRef> Parts; Marked.match(Line, &Parts))
      Hashes.push_back(Parts[1]);
  SmallVector<StringRef> Command = {"merge-base", "--octopus"};
  append_range(Command, Hashes);
  Expected<std::string> Base = git(Options.Checkout, Command);
  if (!Base)
    return Base.takeError();
  std::vector<std::string> Revisions = {"^" + StringRef(*Base).trim().str(),
                                        hashOf(0).str()};
  if (!Options.BuildCommand.empty())
    Revisions.insert(Revisions.end(), Hashes.begin(), Hashes.end());
  return Revisions;
}

/// Fails if one of the commits changes a file that a variant cannot recompile.
Error GitHistory::checkCommits(ArrayRef<std::string> Revisions,
                               StringRef Owner) const {
  SmallVector<StringRef> Command = {
      "log",       "--first-parent", "--diff-merges=first-parent",
      "--format=", "--name-only",    "--no-renames"};
  append_range(Command, Revisions);
  Command.append({"--", ":/llvm/lib", ":/llvm/include"});
  Expected<std::string> Changed = git(Options.Checkout, Command);
  if (!Changed)
    return Changed.takeError();
  for (StringRef Path : linesOf(*Changed))
    if (!is_contained({".txt", ".md"}, sys::path::extension(Path)))
      if (Error E = checkMixable(Path, Owner))
        return E;
  return Error::success();
}

Error GitHistory::load() {
  auto [Good, Bad] = StringRef(Options.Range).split("..");
  if (!Options.Range.empty() &&
      (Good.empty() || Bad.empty() || Good.starts_with("-")))
    return makeError("the range must be GOOD..BAD, not '{0}'", Options.Range);
  for (StringRef Revisions :
       {Good.empty() ? StringRef("HEAD") : Good, StringRef(Options.Range)}) {
    if (Revisions.empty())
      continue;
    Expected<std::string> Log =
        git(Options.Checkout,
            {"log", "--first-parent", "--reverse", "--format=%H %s",
             Commits.empty() ? "--max-count=1" : "--max-count=-1", Revisions,
             "--"});
    if (!Log)
      return Log.takeError();
    for (StringRef Line : linesOf(*Log))
      Commits.emplace_back(Line);
  }
  if (!Options.Range.empty() && Commits.size() < 2)
    return makeError("there is no commit in {0}", Options.Range);

  bool IsStep = Options.Range.empty();
  std::vector<std::string> Revisions = {Options.Range};
  if (IsStep)
    if (Error E = getStepRevisions().moveInto(Revisions))
      return E;
  // Decided once, because a worker and an llc see different findings.
  Error Obstacle = asVariant(0).takeError();
  bool CanSkip = IsStep && !Obstacle;
  if (!Obstacle)
    Obstacle = checkCommits(Revisions, IsStep ? "HEAD or an earlier commit"
                                              : Options.Range);
  AllocatorIsEnough = !Obstacle;
  std::string Reason = toString(std::move(Obstacle)) +
                       ". Give --build-command to build all of llc";
  if (AllocatorIsEnough || !Options.BuildCommand.empty())
    return Error::success();
  if (!CanSkip)
    return createStringError(Reason);
  SkipReason = Reason;
  return Error::success();
}

/// The clone borrows the checkout's objects, and is kept for incremental
/// builds.
Expected<std::string> GitHistory::buildLLC(size_t Index) const {
  Expected<std::string> Top =
      git(Options.Checkout, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  std::string Clone = formatv("{0}/bisect-{1}", Options.Scratch, digest(*Top));
  if (!sys::fs::exists(Clone + "/.git"))
    if (Error E = git(".", {"clone", "--shared", "--no-checkout", "--",
                            StringRef(*Top).rtrim('\n'), Clone})
                      .takeError())
      return E;
  if (Error E = git(Clone, {"checkout", "--force", "--detach", hashOf(Index)})
                    .takeError())
    return E;
  warn("building " + hashOf(Index).take_front(12) + " in " + Clone);
  if (Error E =
          runChecked({"env", "-C", Clone, "sh", "-c", Options.BuildCommand}))
    return makeError("the build command fails: {0}", toString(std::move(E)));
  SmallString<128> Path(Options.LLC);
  sys::path::make_absolute(Clone, Path);
  return findProgram(Path);
}

Expected<Subjects> GitHistory::build(size_t Index) {
  if (!SkipReason.empty())
    return createStringError(SkipReason);
  if (!AllocatorIsEnough) {
    Expected<std::string> LLC = buildLLC(Index);
    return LLC ? Subjects::buildFor(*LLC, Jobs) : LLC.takeError();
  }
  Expected<Variant> V = asVariant(Index);
  return V ? Subjects::build(std::move(*V), std::nullopt, Jobs) : V.takeError();
}

Expected<std::unique_ptr<History>> createGitHistory(GitOptions Options,
                                                    unsigned Jobs) {
  auto Result = std::make_unique<GitHistory>(std::move(Options), Jobs);
  if (Error E = Result->load())
    return E;
  return Result;
}

} // namespace rafuzz
