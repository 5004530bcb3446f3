#include "driver/Summary.h"
#include "driver/gate/Report.h"
#include "support/Text.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

/// Valid UTF-8, without control characters.
static std::string printable(StringRef Text) {
  return asUTF8(forTerminal(Text));
}

static std::string plainBody(const Section &S) {
  std::string Text = S.Summary + '\n';
  raw_string_ostream OS(Text);
  if (S.Details.Rows.size() > 1)
    S.Details.print(OS);
  for (const auto &[Caption, Listing] : S.Listings) {
    OS << Caption << ":\n";
    for (StringRef Line : split(StringRef(Listing).rtrim(), '\n'))
      OS << "    " << Line << '\n';
  }
  return printable(Text);
}

std::string asTerminalText(const Review &R) {
  // On a terminal the end is what stays in view, so the verdict goes there.
  std::vector<Section> Sections = sectionsOf(R);
  std::rotate(Sections.begin(), Sections.begin() + 1, Sections.end());
  return join(map_range(Sections,
                        [](const Section &S) {
                          return "== " + S.Title + '\n' + plainBody(S);
                        }),
              "\n");
}

/// A table's cell in which Markdown takes nothing for markup or a mention.
static std::string codeCell(StringRef Text) {
  std::string Ticks = "`";
  while (Text.contains(Ticks))
    Ticks += '`';
  return formatv("{0} {1} {0}", Ticks,
                 join(split(join(split(Text, '|'), "\\|"), '\n'), " "));
}

static void printMarkdown(raw_ostream &OS, const Table &T) {
  OS << "\n| " << join(T.Rows.front(), " | ") << " |\n|";
  for (char Side : T.Alignment)
    OS << (Side == 'l' ? "---|" : "--:|");
  for (const auto &Row : drop_begin(T.Rows)) {
    OS << "\n|";
    for (auto [Side, Cell] : zip_equal(T.Alignment, Row))
      OS << ' ' << (Side == 'l' ? codeCell(Cell) : Cell) << " |";
  }
  OS << '\n';
}

std::string asMarkdown(const Review &R) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const Section &S : sectionsOf(R)) {
    OS << (Text.empty() ? "## " : "\n### ") << S.Title << "\n\n"
       << S.Summary << '\n';
    if (S.Details.Rows.size() > 1)
      printMarkdown(OS, S.Details);
    for (const auto &[Caption, Listing] : S.Listings)
      OS << '\n' << Caption << ":\n\n" << fenced(forTerminal(Listing));
  }
  return printable(Text);
}

static std::string xmlText(StringRef Text) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

std::string asJUnit(const Review &R) {
  std::string Cases, Notes;
  unsigned Tests = 0, Failures = 0, Errors = 0;
  for (const Section &S : sectionsOf(R)) {
    if (!S.Is) {
      Notes += S.Title + '\n' + plainBody(S) + '\n';
      continue;
    }
    StringRef Element = S.Is == Verdict::Pass   ? ""
                        : S.Is == Verdict::Fail ? "failure"
                                                : "error";
    Cases += formatv("  <testcase classname=\"rafuzz.gate\" name=\"{0}\">",
                     Tests++ ? S.Title : "Verdict");
    if (!Element.empty())
      Cases += formatv("<{0} message=\"{1}\">{2}</{0}>", Element,
                       xmlText(StringRef(S.Summary).split('\n').first),
                       xmlText(plainBody(S)));
    Cases += "</testcase>\n";
    Failures += Element == "failure";
    Errors += Element == "error";
  }
  return formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                 "<testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" "
                 "errors=\"{3}\" time=\"{4:f1}\">\n"
                 "{5}  <system-out>{6}</system-out>\n</testsuite>\n",
                 xmlText(R.Patch), Tests, Failures, Errors, R.Work.WallSeconds,
                 Cases, xmlText(Notes));
}

json::Object asJSON(const Review &R) {
  json::Object Result = summaryAsJSON(R.Work);
  Result["verdict"] = VerdictNames[size_t(R.Is)];
  Result["reason"] = asUTF8(R.Reason);
  Result["patch"] = asUTF8(R.Patch);
  Result["left_out"] = json::Array(map_range(R.LeftOut, asUTF8));
  Result["seconds_to_first_case"] = R.SecondsToFirstCase;
  Result["mutants"] = R.Mutants;
  Result["files"] = json::Object{{"run", R.FilesRun}, {"all", R.Files}};
  Result["findings"] = findingsAsJSON(map_to_vector(
      R.Introduced, [](const Review::Example &E) { return &E.Group; }));
  Result["doubts"] = findingsAsJSON(to_vector(make_pointer_range(R.Doubts)));
  Result["moved"] = findingsAsJSON(to_vector(make_pointer_range(R.Moved)));
  json::Array Rises;
  for (const auto &[Key, Change] : R.UnsupportedRises)
    Rises.push_back(json::Object{{"oracle", oracleName(Key.first)},
                                 {"reason", Key.second},
                                 {"only_variant", Change.OnlySubject},
                                 {"only_baseline", Change.OnlyBaseline},
                                 {"significant", Change.isSignificantRise()}});
  Result["unsupported_rises"] = std::move(Rises);
  Result["without_assertions"] = R.FilesWithoutAssertions;
  Result["fixed"] = R.Fixed;
  Result["outputs"] = json::Object{{"compared", R.Compared},
                                   {"changed", R.Changed},
                                   {"changed_with_cost", R.ChangedWithCost}};

  json::Array Lines, Costs;
  for (const Review::Line &L : R.Lines)
    Lines.push_back(json::Object{{"file", asUTF8(L.Path)},
                                 {"line", L.Number},
                                 {"removed", L.isRemoval()},
                                 {"text", asUTF8(L.Text)},
                                 {"cases", L.Runs}});
  for (const auto &[Target, Cost] : R.Costs)
    Costs.push_back(json::Object{{"target", Target},
                                 {"change", Cost.mean()},
                                 {"cases", Cost.Cases},
                                 {"better", Cost.Better},
                                 {"worse", Cost.Worse}});
  Result["lines"] = std::move(Lines);
  Result["spill_cost"] = std::move(Costs);
  Result["compile_time"] = nullptr;
  if (R.Time)
    Result["compile_time"] = json::Object{{"change", R.Time->Change},
                                          {"noise", R.Time->Noise},
                                          {"cases", R.Time->Cases},
                                          {"workload", R.Time->Workload}};
  return Result;
}

} // namespace rafuzz
