#include "driver/variants/Hunk.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace rafuzz {

using LineRange = ArrayRef<std::string>;

std::optional<HunkHeader> HunkHeader::parse(StringRef Line) {
  static const Regex Range("^@@ -([0-9]{1,9})(,([0-9]{1,9}))? "
                           "\\+([0-9]{1,9})(,([0-9]{1,9}))? @@");
  SmallVector<StringRef> Parts;
  if (!Range.match(Line, &Parts))
    return std::nullopt;
  HunkHeader Header;
  to_integer(Parts[1], Header.OldStart, 10);
  to_integer(Parts[3], Header.OldCount, 10);
  to_integer(Parts[4], Header.NewStart, 10);
  to_integer(Parts[6], Header.NewCount, 10);
  return Header;
}

/// Equal for lines that `patch --ignore-whitespace` takes for equal.
static std::string normalizeLine(StringRef Line) {
  SmallVector<StringRef> Words;
  SplitString(Line, Words);
  return (!Words.empty() && isSpace(Line.front()) ? " " : "") +
         join(Words, " ");
}

static std::vector<std::string> normalizeLines(StringRef Text) {
  std::vector<std::string> Lines;
  Text.consume_back("\n");
  for (StringRef Line : split(Text, '\n'))
    Lines.push_back(normalizeLine(Line));
  return Lines;
}

static SmallVector<size_t> findMatches(LineRange File, LineRange Context) {
  SmallVector<size_t> Indices;
  for (size_t I = 0; I + Context.size() <= File.size(); ++I)
    if (File.slice(I, Context.size()) == Context)
      Indices.push_back(I);
  return Indices;
}

/// Whether the lines around Index that both files share are unique in Stock.
static bool isSamePosition(LineRange Current, size_t Index, LineRange Stock,
                           size_t StockIndex) {
  while (Index && StockIndex && Current[Index - 1] == Stock[StockIndex - 1]) {
    --Index;
    --StockIndex;
  }
  LineRange Tail = Stock.drop_front(StockIndex);
  LineRange Shared(Tail.begin(),
                   std::ranges::mismatch(Tail, Current.drop_front(Index)).in1);
  return findMatches(Stock, Shared).size() == 1;
}

/// The index of the hunk's first old line in Current. HasShifted says that the
/// previous hunk has moved, so that a match at StatedIndex is a coincidence.
static Expected<size_t> locateHunk(LineRange Context, size_t StatedIndex,
                                   bool HasShifted, LineRange Current,
                                   LineRange Stock) {
  SmallVector<size_t> Matches = findMatches(Current, Context);
  if (Matches.size() < 2)
    return Matches.empty() ? StatedIndex : Matches.front();
  SmallSetVector<size_t, 2> Candidates;
  if (!HasShifted && (Context.empty() || is_contained(Matches, StatedIndex)))
    Candidates.insert(StatedIndex);
  // The hunk may be made for stock, and moved only by earlier patches.
  if (!Context.empty() && Current != Stock &&
      is_contained(findMatches(Stock, Context), StatedIndex))
    for (size_t Index : Matches)
      if (isSamePosition(Current, Index, Stock, StatedIndex))
        Candidates.insert(Index);
  if (Candidates.size() == 1)
    return Candidates.front();
  return makeError("has moved, and its context matches at {0} positions, first "
                   "at lines {1} and {2}; rebase the patch, or make it with "
                   "more context (diff -U10)",
                   Matches.size(), Matches[0] + 1, Matches[1] + 1);
}

Expected<std::string> relocateHunks(StringRef Hunks, StringRef Current,
                                    StringRef Stock) {
  std::vector<std::string> CurrentLines = normalizeLines(Current),
                           StockLines = normalizeLines(Stock);
  SmallVector<StringRef> AllLines;
  Hunks.split(AllLines, '\n', -1, /*KeepEmpty=*/false);
  std::string Result;
  bool HasShifted = false;
  for (ArrayRef<StringRef> Lines = AllLines; !Lines.empty();) {
    StringRef HeaderLine = Lines.consume_front();
    HunkHeader Header = *HunkHeader::parse(HeaderLine);
    ArrayRef<StringRef> Body =
        Lines.take_until([](StringRef Line) { return Line.starts_with("@"); });
    Lines = Lines.drop_front(Body.size());
    std::vector<std::string> Context;
    for (StringRef Line : Body)
      if (Line.consume_front(" ") || Line.consume_front("-"))
        Context.push_back(normalizeLine(Line));

    // Without old lines, OldStart is the line that precedes the hunk.
    size_t StatedIndex = std::max(Header.OldStart - !Context.empty(), 0);
    Expected<size_t> Index =
        locateHunk(Context, StatedIndex, HasShifted, CurrentLines, StockLines);
    if (!Index)
      return makeError("the hunk '{0}' {1}", HeaderLine,
                       toString(Index.takeError()));
    HasShifted = *Index != StatedIndex;
    Result += formatv("@@ -{0},{1} +{2},{3} @@\n{4}\n",
                      *Index + !Context.empty(), Header.OldCount,
                      Header.NewStart, Header.NewCount, join(Body, "\n"));
  }
  return Result;
}

} // namespace rafuzz
