#include "driver/Summary.h"
#include "driver/gate/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

/// A comment on a pull request has a size limit. The folder has the rest.
static std::string abridged(StringRef Text) {
  constexpr size_t MaxLines = 60;
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Text.rtrim(), '\n'))
    if (!Line.starts_with("# CHECK") && !Line.starts_with("; CHECK"))
      Lines.push_back(Line.take_front(200));
  std::string Shown = join(ArrayRef(Lines).take_front(MaxLines), "\n");
  if (Lines.size() > MaxLines)
    Shown += formatv("\n... and {0} more lines", Lines.size() - MaxLines);
  return Shown;
}

static std::string signedPercent(double Share) {
  return formatv("{0}{1:p2}", Share < 0 ? "" : "+", Share);
}

static Section verdictOf(const Review &R) {
  Section S = {("rafuzz gate: " + VerdictNames[size_t(R.Is)]).str(), R.Reason};
  S.Is = R.Is;
  S.Listings.emplace_back("Patch", R.Patch);
  if (R.Is == Verdict::Error) {
    S.Summary = "The patch could not be judged.";
    S.Listings.emplace_back("Message", abridged(R.Reason));
    return S;
  }
  S.Summary += formatv(
      "\n{0:n} cases ran with and without it in {1:f0} s: {2} of {3} files, "
      "{4:n} mutants, {5:n} executed, {6:n} rejected by LLVM.",
      R.Work.Cases, R.Work.WallSeconds, R.FilesRun, R.Files, R.Mutants,
      R.Work.Executed, R.Work.Rejected);
  S.Summary += '\n' + describeCheckedCode(R.Work);
  if (!R.FilesWithoutAssertions.empty())
    S.Listings.emplace_back("Compiled without assertions",
                            join(R.FilesWithoutAssertions, "\n"));
  if (!R.LeftOut.empty())
    S.Listings.emplace_back("Left out", abridged(join(R.LeftOut, "\n")));
  return S;
}

static Table findingsTable() {
  return {
      "llrrrl",
      {{"oracle", "pass", "only patched", "only stock", "both", "signature"}}};
}

static std::vector<std::string> rowFor(const FindingGroup &G) {
  std::string Note = G.Status == CauseStatus::Known
                         ? " [crashes/" + G.Cause + "]"
                     : G.Cause.empty() ? ""
                                       : " [" + G.Cause + "]";
  return {oracleName(G.Oracle).str(), G.Pass.empty() ? "?" : G.Pass,
          formatCount(G.OnlySubject), formatCount(G.OnlyBaseline),
          formatCount(G.InBoth),      G.Signature + Note};
}

static Section findingsOf(const Review &R) {
  Section S = {"Findings introduced", "None.", findingsTable()};
  S.Is = R.Introduced.empty() ? Verdict::Pass : Verdict::Fail;
  if (R.Introduced.empty())
    return S;
  S.Summary = "Cases with each finding:";
  std::string Folders;
  for (const Review::Example &E : R.Introduced) {
    S.Details.Rows.push_back(rowFor(E.Group));
    Folders += E.Group.Path + '\n';
  }
  S.Listings.emplace_back("Folders for rafuzz replay", Folders);
  const Review::Example &First = R.Introduced.front();
  S.Listings.emplace_back(First.IsReduced ? "The first, reduced"
                                          : "The smallest case of the first",
                          abridged(First.Text));
  S.Listings.emplace_back("Its evidence", abridged(First.Evidence));
  return S;
}

static Section doubtsOf(const Review &R) {
  Section S = {"Findings in doubt",
               "Either their cause is undecided, or they came more often with "
               "the patch, but too seldom to blame it.",
               findingsTable()};
  S.Is = Verdict::Inconclusive;
  append_range(S.Details.Rows, map_range(R.Doubts, rowFor));
  S.Listings.emplace_back(
      "Directories for rafuzz replay",
      join(map_range(R.Doubts, std::mem_fn(&FindingGroup::Path)), "\n"));
  return S;
}

static Section describeMovedFindings(const Review &R) {
  Section S = {"Known bugs and heuristic misses on other cases",
               "The patch has these about as often as stock.", findingsTable()};
  append_range(S.Details.Rows, map_range(R.Moved, rowFor));
  return S;
}

static Section describeUnsupportedRises(const Review &R) {
  Section S = {
      "Cases without a verdict",
      "These reasons came more often with the patch:",
      {"lrrll",
       {{"oracle", "only patched", "only stock", "significant", "reason"}}}};
  for (const auto &[Key, Change] : R.UnsupportedRises) {
    S.Details.Rows.push_back(
        {oracleName(Key.first).str(), formatCount(Change.OnlySubject),
         formatCount(Change.OnlyBaseline),
         Change.isSignificantRise() ? "yes" : "no", Key.second});
    if (Change.isSignificantRise())
      S.Is = Verdict::Inconclusive;
  }
  return S;
}

static Section fixesOf(const Review &R) {
  Section S = {"Known findings fixed",
               R.Fixed.empty() ? "None."
                               : "These folders of crashes/ no longer fail:",
               {"l", {{"finding"}}}};
  for (const std::string &Name : R.Fixed)
    S.Details.Rows.push_back({Name});
  return S;
}

static Section linesOf(const Review &R) {
  constexpr size_t MaxRows = 40;
  Section S = {"Changed lines",
               formatv("{0} of the {1} with code ran; {2} more have no code.",
                       R.numLinesRun(), R.numLinesWithCode(),
                       R.Lines.size() - R.numLinesWithCode()),
               {"rll", {{"cases", "line", "code"}}}};
  std::vector<Review::Line> Lines = R.Lines;
  sort(Lines, [](const Review::Line &A, const Review::Line &B) {
    return std::tuple(!A.Runs, A.Runs, A.Path, A.Number) <
           std::tuple(!B.Runs, B.Runs, B.Path, B.Number);
  });
  for (const Review::Line &L : ArrayRef(Lines).take_front(MaxRows))
    S.Details.Rows.push_back(
        {!L.Runs   ? "no code"
         : *L.Runs ? formatCount(*L.Runs)
                   : "NOT RUN",
         formatv("{0}:{1}", sys::path::filename(L.Path), L.Number),
         (L.isRemoval() ? "- " : "+ ") + L.Text.substr(0, 80)});
  if (Lines.size() > MaxRows)
    S.Summary += " These ran least; --json lists all.";
  return S;
}

static Section outputsOf(const Review &R) {
  Section S = {"Outputs",
               formatv("{0:n} of {1:n} changed.", R.Changed, R.Compared)};
  if (R.ClaimsNoChange)
    S.Is = R.Changed ? Verdict::Fail : Verdict::Pass;
  return S;
}

static Section costsOf(const Review &R) {
  Section S = {"Weighted spill cost",
               "Not measured: no case was allocated on both sides.",
               {"lrrrr", {{"target", "change", "cases", "better", "worse"}}}};
  if (R.Costs.empty())
    return S;
  S.Summary.clear();
  if (R.Changed)
    S.Summary = formatv("Measured on {0:n} of the {1:n} changed outputs. "
                        "Mutants, crashes/, corpus/ "
                        "and failed allocations are left out.\n",
                        R.ChangedWithCost, R.Changed);
  if (none_of(make_second_range(R.Costs),
              [](const auto &Cost) { return Cost.Better || Cost.Worse; })) {
    S.Summary +=
        R.ChangedWithCost
            ? "In those, other registers or another order give the same cost."
            : "No measured case has another cost.";
    return S;
  }
  S.Summary += "The geometric mean of the cases' changes:";
  for (const auto &[Target, Cost] : R.Costs)
    S.Details.Rows.push_back({Target, signedPercent(Cost.mean()),
                              formatCount(Cost.Cases), formatCount(Cost.Better),
                              formatCount(Cost.Worse)});
  return S;
}

static Section timeOf(const Review &R) {
  return {"Compile time",
          R.Time ? formatv("{0} +/- {1:p2} in greedy, with 95% confidence, on "
                           "{2:n} cases of {3}.",
                           signedPercent(R.Time->Change), R.Time->Noise,
                           R.Time->Cases, R.Time->Workload)
                       .str()
                 : "Not measured."};
}

std::vector<Section> sectionsOf(const Review &R) {
  if (R.Is == Verdict::Error)
    return {verdictOf(R)};
  std::vector<Section> Sections = {verdictOf(R), findingsOf(R)};
  if (!R.Doubts.empty())
    Sections.push_back(doubtsOf(R));
  if (!R.Moved.empty())
    Sections.push_back(describeMovedFindings(R));
  if (!R.UnsupportedRises.empty())
    Sections.push_back(describeUnsupportedRises(R));
  for (auto *Make : {fixesOf, linesOf, outputsOf, costsOf, timeOf})
    Sections.push_back(Make(R));
  return Sections;
}

} // namespace rafuzz
