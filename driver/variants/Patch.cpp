#include "driver/variants/Patch.h"
#include "driver/variants/Hunk.h"
#include "driver/variants/StockPath.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

/// The path in a "---" or "+++" line, without a time stamp or git's quotes.
static StringRef pathIn(StringRef Line) {
  return Line.drop_front(4).split('\t').first.trim().trim('"');
}

/// The directories of llvm-project beside llvm.
static constexpr StringLiteral Subprojects =
    "/(bolt|clang|clang-tools-extra|compiler-rt|cross-project-tests|flang|"
    "flang-rt|libc|libclc|libcxx|libcxxabi|libsycl|libunwind|lld|lldb|"
    "llvm-libgcc|mlir|offload|openmp|orc-rt|polly|runtimes|third-party)/";
static constexpr StringLiteral NonLibraryDirectories =
    "(benchmarks|bindings|docs|examples|test|tools|unittests|utils)/";
/// The names are plain, because they go into Ninja's commands.
static constexpr StringLiteral PathComponents =
    "(/[[:alnum:]_][[:alnum:]_.+-]*)+";

/// Maps a path that has neither lib/ nor include/llvm/, such as SplitKit.cpp.
static std::optional<std::string> resolvePartialPath(StringRef Rooted) {
  static const Regex Foreign((Subprojects + "|/include/").str());
  static const Regex InLibrary(
      ("/(ADT|Analysis|CodeGen|IR|MC|Support|Target|Transforms)" +
       PathComponents + "$")
          .str());
  if (Foreign.match(Rooted))
    return std::nullopt;
  SmallVector<StringRef> Parts;
  StringRef Library = InLibrary.match(Rooted, &Parts) ? Parts[0] : "";
  std::string Tail = Library.empty()
                         ? ("/CodeGen/" + sys::path::filename(Rooted)).str()
                         : Library.str();
  for (StringRef Root : {"llvm/lib", "llvm/include/llvm"})
    if (std::string Path = Root.str() + Tail; sys::fs::exists(stockPath(Path)))
      return Path;
  // In a diff made inside lib/, the file may be new or one that is not fetched.
  if (Library.empty() || Rooted.drop_back(Library.size()).count('/') > 1)
    return std::nullopt;
  return "llvm/lib" + Tail;
}

/// Finds the place of a file in LLVM, whatever folder the diff was made in.
static std::optional<std::string> placeInLLVM(StringRef Path) {
  static const Regex Anchored(
      ("^(.*/)(allocator/remat|include/llvm|lib/[A-Z][[:alnum:]]*)(" +
       PathComponents + ")$")
          .str());
  static const Regex Elsewhere((Subprojects + "($|" + NonLibraryDirectories +
                                ")|(^|^/[ab]|/llvm)/" + NonLibraryDirectories)
                                   .str());
  std::string Rooted = ("/" + Path).str();
  if (!is_contained(SourceExtensions, sys::path::extension(Path)))
    return std::nullopt;
  if (SmallVector<StringRef> Parts; Anchored.match(Rooted, &Parts)) {
    if (Elsewhere.match(Parts[1]))
      return std::nullopt;
    return ((Parts[2] == "allocator/remat" ? "" : "llvm/") + Parts[2] +
            Parts[3])
        .str();
  }
  return Elsewhere.match(Rooted) ? std::nullopt : resolvePartialPath(Rooted);
}

/// Moves hunks from the front of Lines. It counts their lines, because text
/// that follows a hunk, or lies within it, can look like anything.
static Error takeHunks(ArrayRef<StringRef> &Lines, std::string &Hunks) {
  while (true) {
    ArrayRef<StringRef> Next =
        Lines.drop_while([](StringRef Line) { return Line.trim().empty(); });
    std::optional<HunkHeader> Header =
        Next.empty() ? std::nullopt : HunkHeader::parse(Next.front());
    if (!Header)
      return Error::success();
    Lines = Next;
    StringRef Heading = Lines.consume_front();
    Hunks += (Heading + "\n").str();
    int Old = Header->OldCount, New = Header->NewCount;
    while (Old || New || (!Lines.empty() && Lines.front().starts_with("\\"))) {
      // Editors strip the space that marks an empty line of context.
      StringRef Line = Lines.empty() ? "?" : Lines.consume_front();
      char Mark = Line.empty() ? ' ' : Line.front();
      Old -= Mark == ' ' || Mark == '-';
      New -= Mark == ' ' || Mark == '+';
      if (!StringRef(" +-\\").contains(Mark) || Old < 0 || New < 0)
        return makeError("the hunk '{0}' does not have the lines it announces",
                         Heading);
      Hunks += (Twine(Mark) + Line.substr(1) + "\n").str();
    }
  }
}

/// Whether Line starts a mail signature, a commit or the next file's header.
/// Free text, which may have lines that start with '-', can follow those.
static bool endsFileDiff(StringRef Line) {
  static const Regex Boundary(
      "^(-- ?$|-{12,}[0-9]|diff |Index: |(From|commit) [0-9a-f]{7})");
  return Boundary.match(Line);
}

/// Fails if Line, which is outside any hunk, stands for a change to the source.
static Error checkStrayLine(StringRef Line, bool FollowsHunk) {
  static const Regex OtherFormat(
      "^(\\*{15}|[0-9]+(,[0-9]+)?[acd][0-9]+(,[0-9]+)?$)");
  static const Regex Moved("^(rename|copy) (from|to) (.*)$");
  static const Regex Binary("^(Binary f|F)iles .* and (.*) differ$");
  static const Regex OnlyIn("^Only in (.*): (.*)$");
  if ((FollowsHunk ? Line.ltrim() : Line).starts_with("@@"))
    return makeError("the hunk header '{0}' is malformed, or follows neither a "
                     "hunk nor '---' and '+++' lines",
                     Line);
  if (FollowsHunk && (Line.starts_with("+") || Line.starts_with("-")))
    return makeError("'{0}' is outside any hunk; check the line counts in the "
                     "preceding hunk header",
                     Line);
  if (OtherFormat.match(Line))
    return makeError("'{0}' starts a hunk that is not in unified format", Line);
  SmallVector<StringRef> Parts;
  if (Moved.match(Line, &Parts) && placeInLLVM(Parts[3]))
    return makeError("it moves or copies {0}; make it with --no-renames",
                     Parts[3]);
  if (Binary.match(Line, &Parts) && placeInLLVM(Parts[2]))
    return makeError("it omits the changes to {0}; make it with --text",
                     Parts[2]);
  if (OnlyIn.match(Line, &Parts) &&
      placeInLLVM((Parts[1] + "/" + Parts[2]).str()))
    return makeError("it omits the content of {0}; make it with diff -N",
                     Parts[2]);
  return Error::success();
}

Expected<Patch> Patch::parse(StringRef Name, StringRef Text) {
  Patch P = {Name.str(), Text.str()};
  if (Text.contains('\0'))
    return makeError("{0}: not UTF-8 text; was it saved as UTF-16?", Name);
  Text.consume_front(ByteOrderMark);
  SmallVector<StringRef> AllLines;
  for (StringRef Line : split(Text, '\n'))
    AllLines.push_back(Line.rtrim('\r'));

  ArrayRef<StringRef> Lines = AllLines;
  auto AddLineNumber = [&](Error E) {
    return createFileError(Name, AllLines.size() - Lines.size(), std::move(E));
  };
  bool FollowsHunk = false;
  StringRef GitPath;
  while (!Lines.empty()) {
    StringRef Line = Lines.consume_front();
    if (!Line.starts_with("--- ") || Lines.empty() ||
        !Lines.front().starts_with("+++ ")) {
      FollowsHunk &= !endsFileDiff(Line);
      if (Line.starts_with("diff --git "))
        GitPath = Line.rsplit(' ').second;
      if (Line == "GIT binary patch" && placeInLLVM(GitPath))
        return AddLineNumber(makeError(
            "it has a binary diff of {0}; make it with --text", GitPath));
      if (Error E = checkStrayLine(Line, FollowsHunk))
        return AddLineNumber(std::move(E));
      if (P.Diffs.empty() && P.LeftOut.empty())
        P.Header += (Line + "\n").str();
      continue;
    }
    StringRef New = pathIn(Lines.consume_front());
    std::string Hunks;
    if (Error E = takeHunks(Lines, Hunks))
      return AddLineNumber(std::move(E));
    FollowsHunk = true;
    std::optional<std::string> Place = placeInLLVM(New);
    if (!Place)
      Place = placeInLLVM(pathIn(Line));
    if (Place && Hunks.empty())
      return AddLineNumber(
          makeError("no valid hunk header follows the name {0}", New));
    if (Place)
      P.Diffs.push_back({*Place, Hunks});
    else
      P.LeftOut.emplace_back(New == "/dev/null" ? pathIn(Line) : New);
  }
  return P;
}

StringRef Patch::field(StringRef Key) const {
  for (StringRef Line : split(Header, '\n'))
    if (Line.consume_front(Key) && Line.consume_front(":"))
      return Line.trim();
  return "";
}

static Error applyFileDiff(const Patch::FileDiff &D, StringRef Root) {
  auto ReadOrEmpty = [](const Twine &Path) {
    return expectedToOptional(readFile(Path)).value_or("");
  };
  Expected<std::string> Hunks =
      relocateHunks(D.Hunks, ReadOrEmpty(Root + "/" + D.Path),
                    ReadOrEmpty(stockPath(D.Path)));
  if (!Hunks)
    return createFileError(D.Path, Hunks.takeError());
  std::string File = (Root + "/current.patch").str();
  if (Error E = writeFile(
          File, formatv("--- {0}\n+++ {0}\n{1}", D.Path, *Hunks).str()))
    return E;
  return runChecked({"patch", "--directory", Root, "--input", File, "--strip=0",
                     "--fuzz=0", "--force", "--ignore-whitespace",
                     "--no-backup-if-mismatch", "--reject-file=-"});
}

Error Patch::applyIn(StringRef Root) const {
  for (const FileDiff &D : Diffs)
    if (Error E = applyFileDiff(D, Root))
      return makeError("{0} does not apply:\n{1}", Name,
                       toString(std::move(E)));
  return Error::success();
}

} // namespace rafuzz
