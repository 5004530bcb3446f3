#include "driver/Summary.h"
#include "driver/Table.h"
#include "support/Text.h"

namespace rafuzz {

static void printWork(raw_ostream &OS, const Tally &Sum) {
  OS << formatv("{0:n} cases in {1:f1} s ({2:f1} CPU s), {3:n} executed\n",
                Sum.Cases, Sum.WallSeconds, Sum.CPUSeconds, Sum.Executed);
  OS << formatv("{0:n} evictions, {1:n} splits, {2:n} spills, {3:n} remats, "
                "{4:n} recolorings\n",
                Sum.Events[Event::Eviction], Sum.Events[Event::Split],
                Sum.Events[Event::Spill], Sum.Events[Event::Remat],
                Sum.Events[Event::Recoloring]);
  if (Sum.NumEdges)
    OS << formatv(
        "{0:n} of the allocator's {1:n} edges, and {2:n} of its states\n",
        Sum.edgesCovered(), Sum.NumEdges, Sum.statesCovered());
  if (Sum.Rejected)
    OS << formatv("{0:n} not judged: LLVM rejects the input\n", Sum.Rejected);
  if (Sum.ExpectedFailures)
    OS << formatv("{0:n} failed as the RUN line expects\n",
                  Sum.ExpectedFailures);
  if (Sum.Idle)
    OS << formatv("{0:n} in which greedy allocates nothing\n", Sum.Idle);
}

std::string describeCheckedCode(const Tally &Sum) {
  constexpr OracleKind Checker = OracleKind::Checker;
  std::string Text = formatv("The checker proved {0:n} functions, refuted "
                             "{1:n} and could not check {2:n}.",
                             Sum.Passed[Checker], Sum.Failed[Checker],
                             Sum.unsupported(Checker));
  if (Sum.Incomplete)
    Text += formatv(
        " {0:n} cases ended early, with the rest of their code unchecked.",
        Sum.Incomplete);
  return Text + "\nIt covers greedy, the rewriter and stack slot coloring, and "
                "no other pass.";
}

static void printVerdicts(raw_ostream &OS, const Tally &Sum) {
  Table Verdicts = {"lrrr", {{"oracle", "pass", "finding", "unsupported"}}};
  for (StringRef Name : OracleNames) {
    OracleKind Oracle = *findOracle(Name);
    if (Sum.Passed[Oracle] || Sum.Failed[Oracle] || Sum.unsupported(Oracle))
      Verdicts.Rows.push_back({Name.str(), formatCount(Sum.Passed[Oracle]),
                               formatCount(Sum.Failed[Oracle]),
                               formatCount(Sum.unsupported(Oracle))});
  }
  Table Reasons = {"lrl", {{"unsupported", "count", "reason"}}};
  for (const auto &[Key, Count] : Sum.Unsupported)
    Reasons.Rows.push_back(
        {oracleName(Key.first).str(), formatCount(Count), Key.second});
  for (const Table &T : {Verdicts, Reasons})
    if (T.Rows.size() > 1)
      T.print(OS << '\n');
}

static void printFindingTable(raw_ostream &OS,
                              ArrayRef<const FindingGroup *> Findings) {
  Table List = {"llrl", {{"status", "oracle", "cases", "signature"}}};
  auto Detail = [&](const Twine &Text) {
    List.Rows.push_back({"", "", "", ("  " + Text).str()});
  };
  for (const FindingGroup *G : Findings) {
    List.Rows.push_back({G->getLabel(), oracleName(G->Oracle).str(),
                         formatCount(G->count()), G->Signature});
    if (G->Status == CauseStatus::Known)
      Detail("cause: crashes/" + G->Cause);
    else if (G->Status == CauseStatus::Undecided)
      Detail(G->Cause);
    if (!G->isKnown() && !G->Target.empty())
      Detail("pass: " + (G->Pass.empty() ? "not determined" : G->Pass) +
             ", target: " + G->Target);
    if (G->Paired && (G->OnlySubject || !G->isKnown()))
      Detail(formatv(
          "only with the variant: {0}, only without: {1}, with both: {2}",
          G->OnlySubject, G->OnlyBaseline, G->InBoth));
    for (const std::string &File : G->Files)
      Detail("in " + File);
    if (!G->Path.empty())
      Detail(G->Path);
  }
  List.print(OS);
}

void printFindings(raw_ostream &OS, ArrayRef<const FindingGroup *> Findings) {
  std::vector<const FindingGroup *> Inside, Outside;
  for (const FindingGroup *G : Findings)
    (G->isOutsideAllocation() ? Outside : Inside).push_back(G);
  if (Findings.empty())
    OS << "No findings in what was checked.\n";
  if (!Inside.empty())
    printFindingTable(OS, Inside);
  if (!Outside.empty())
    printFindingTable(OS << (Inside.empty() ? "" : "\n")
                         << "Outside register allocation:\n",
                      Outside);
}

void printSummary(raw_ostream &OS, const Tally &Sum) {
  printWork(OS, Sum);
  printVerdicts(OS, Sum);
  if (Sum.Quality.Compared)
    OS << '\n' << Sum.Quality.describe();
  OS << '\n' << describeCheckedCode(Sum) << '\n';
  if (!errorToBool(Sum.requireCheckedCode()))
    printFindings(OS << '\n', Sum.findings());
}

json::Array findingsAsJSON(ArrayRef<const FindingGroup *> Findings) {
  json::Array List;
  for (const FindingGroup *G : Findings) {
    json::Object Entry{
        {"oracle", oracleName(G->Oracle)},
        {"signature", G->Signature},
        {"kind", getKindName(G->Kind)},
        {"pass", G->Pass.empty() ? json::Value(nullptr) : G->Pass},
        {"target", G->Target},
        {"outside_allocation", G->isOutsideAllocation()},
        {"status", CauseStatusNames[size_t(G->getVerdict())]},
        {"known", G->isKnown()},
        {"count", G->count()},
        {"path", asUTF8(G->Path)}};
    if (G->Status == CauseStatus::Known)
      Entry["cause"] = G->Cause;
    else if (G->Status == CauseStatus::Undecided)
      Entry["reason"] = asUTF8(G->Cause);
    if (G->Paired)
      Entry["pairs"] = json::Object{{"only_variant", G->OnlySubject},
                                    {"only_baseline", G->OnlyBaseline},
                                    {"both", G->InBoth},
                                    {"blamed", G->isRegression()}};
    if (!G->Files.empty())
      Entry["files"] = json::Array(map_range(G->Files, asUTF8));
    List.push_back(std::move(Entry));
  }
  return List;
}

json::Object summaryAsJSON(const Tally &Sum) {
  json::Object Events, Oracles;
  for (auto [Name, Count] : zip_equal(EventNames, Sum.Events.Values))
    Events[Name] = Count;
  for (StringRef Name : OracleNames) {
    OracleKind Oracle = *findOracle(Name);
    json::Object Reasons;
    for (const auto &[Key, Count] : Sum.Unsupported)
      if (Key.first == Oracle)
        Reasons[Key.second] = Count;
    Oracles[Name] = json::Object{{"pass", Sum.Passed[Oracle]},
                                 {"finding", Sum.Failed[Oracle]},
                                 {"unsupported", Sum.unsupported(Oracle)},
                                 {"reasons", std::move(Reasons)}};
  }
  constexpr OracleKind Checker = OracleKind::Checker;
  return json::Object{
      {"cases", Sum.Cases},
      {"executed", Sum.Executed},
      {"rejected", Sum.Rejected},
      {"idle", Sum.Idle},
      {"incomplete", Sum.Incomplete},
      {"expected_failures", Sum.ExpectedFailures},
      {"cpu_seconds", Sum.CPUSeconds},
      {"wall_seconds", Sum.WallSeconds},
      {"coverage", json::Object{{"edges", Sum.edgesCovered()},
                                {"all_edges", Sum.NumEdges},
                                {"states", Sum.statesCovered()}}},
      {"events", std::move(Events)},
      {"oracles", std::move(Oracles)},
      {"checker", json::Object{{"proved", Sum.Passed[Checker]},
                               {"refuted", Sum.Failed[Checker]},
                               {"unsupported", Sum.unsupported(Checker)}}},
      {"quality", Sum.Quality.toJSON()},
      {"findings", findingsAsJSON(Sum.findings())}};
}

void printJSON(json::Object Object) {
  outs() << formatv("{0:2}\n", json::Value(std::move(Object)));
}

} // namespace rafuzz
