#include "driver/report/Page.h"
#include "driver/InputLimits.h"
#include "driver/campaign/FindingFolder.h"
#include "driver/campaign/KnownBugs.h"
#include "driver/report/Chart.h"
#include "driver/report/Picture.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

static constexpr char Style[] = R"(
:root {{ color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; --line: #8884; --alarm: #d33; }
body {{ max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2, td, summary {{ overflow-wrap: anywhere; }
h2 {{ margin-top: 2.5rem; border-bottom: 1px solid var(--line); }
table {{ border-collapse: collapse; width: 100%; }
th, td {{ text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid var(--line); }
th, .word, .number {{ white-space: nowrap; }
.number {{ text-align: right; font-variant-numeric: tabular-nums; }
.alarm {{ color: var(--alarm); font-weight: bold; }
.figures, .charts {{ display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; margin: 1rem 0; }
.figures b {{ display: block; font-size: 1.5rem; }
figure {{ flex: 1 1 24rem; margin: .5rem 0; }
figure.wide figcaption {{ font-size: .85rem; opacity: .75; }
svg {{ width: 100%; font-size: 12px; fill: currentColor; }
.grid {{ stroke: var(--line); }
.named {{ font-weight: bold; }
.eviction {{ stroke: var(--alarm); fill: var(--alarm); stroke-width: 1.5; }
pre {{ background: #8881; padding: .6rem; overflow: auto; max-height: 26rem; font-size: .8rem; }
section {{ border: 1px solid var(--line); border-radius: 6px; padding: 0 1rem 1rem; margin: 1rem 0; }
summary {{ cursor: pointer; }
)";

namespace {

class PageWriter {
public:
  explicit PageWriter(std::vector<std::string> &Problems)
      : Problems(Problems),
        Known(attempt(getKnownBugs()).value_or(ArrayRef<KnownBug>())) {}

  void addCampaign(const CampaignTotal &C) {
    const Tally &Sum = C.Sum;
    const CampaignRecord &Some = *C.Parts.front();
    Body += {"<h2>Campaign on {0}{1}</h2>", Some.Variant,
             Some.Against.empty() ? "" : ", against " + Some.Against};
    auto Findings = Sum.findings();
    size_t New = count_if(Findings, [](auto *G) { return G->isNew(); });
    Body += {
        R"(<div class="figures"><div class="{0}"><b>{1}</b>new findings</div><div><b>{2}</b>known</div>
<div><b>{3:n}</b>cases</div><div><b>{4:n}</b>executed</div><div><b>{5:n}</b>functions proved</div>
<div><b>{6:n}</b>of {7:n} edges</div><div><b>{8}</b>of CPU, in {9} part{10}</div></div>)",
        New ? "alarm" : "",
        New,
        count_if(Findings, [](auto *G) { return G->isKnown(); }),
        Sum.Cases,
        Sum.Executed,
        Sum.Passed[OracleKind::Checker],
        Sum.edgesCovered(),
        Sum.NumEdges,
        formatDuration(Sum.CPUSeconds),
        C.Parts.size(),
        C.Parts.size() == 1 ? "" : "s"};
    addCharts(C.Parts);
    addFindings(Findings);
    addUnjudged(Sum);
  }

  /// Those that no campaign lists, such as `check` and `matrix` leave.
  void addOtherFindings(ArrayRef<std::string> Folders, Tally &Sum) {
    for (const std::string &Path : Folders) {
      if (Listed.contains(sys::path::filename(Path)))
        continue;
      if (std::optional<FindingFolder> F = attempt(FindingFolder::load(Path)))
        if (FindingGroup &G = Sum.groupOf(F->What, /*Paired=*/false);
            G.Path.empty() || isReduced(Path))
          G.Path = Path;
    }
    if (Sum.Groups.empty())
      return;
    Body += "<h2>Findings of other commands</h2>";
    addFindings(to_vector(
        make_pointer_range(make_second_range(std::as_const(Sum.Groups)))));
  }

  void addMatrix(const std::string &File) {
    Body += "<h2>With and without each change</h2>";
    if (!sys::fs::exists(File)) {
      Body += "<p>Run <code>rafuzz matrix</code> with this folder as "
              "<code>--out</code> to fill this in.</p>";
      return;
    }
    std::optional<std::string> Text = attempt(readInput(File));
    std::optional<json::Value> Result =
        Text ? expectedToOptional(json::parse(*Text)) : std::nullopt;
    const json::Array *Variants =
        Result && Result->getAsObject()
            ? Result->getAsObject()->getArray("variants")
            : nullptr;
    if (!Variants ||
        !all_of(*Variants, [](auto &Row) { return Row.getAsObject(); }))
      return Problems.push_back(File + " is damaged");
    Markup Rows;
    for (const json::Value &Entry : *Variants) {
      const json::Object &Row = *Entry.getAsObject();
      auto Field = [&](StringRef Key) {
        return Row.getString(Key).value_or("");
      };
      bool Met = Row.getBoolean("met") == true;
      Rows += {
          R"(<tr><td>{0}<td>{1}<td>{2}<td class="number">{3:n}<td class="word {4}">{5})",
          Field("name"),
          Field("expected"),
          Field("observed"),
          Row.getInteger("cases").value_or(0),
          Met ? "" : "alarm",
          Met ? "ok" : "UNMET"};
    }
    Body += {
        R"(<table><tr><th>variant<th>expected<th>observed<th class="number">cases<th>{0}</table>)",
        Rows};
  }

  Markup finish(StringRef Title) {
    Markup Warnings;
    for (const std::string &Problem : Problems)
      Warnings += {R"(<p class="alarm">{0}</p>)", Problem};
    return {
        R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>rafuzz: {0}</title><style>{1}</style><h1>rafuzz: {0}</h1>{2}{3}{4}{5}</html>
)",
        Title,
        Markup(Style),
        Warnings,
        Body,
        NumDetails ? Markup("<h2>The findings, one by one</h2>") : Markup(),
        Details};
  }

private:
  template <typename T> std::optional<T> attempt(Expected<T> Value) {
    if (Value)
      return std::move(*Value);
    Problems.push_back(toString(Value.takeError()));
    return std::nullopt;
  }

  void addCharts(ArrayRef<const CampaignRecord *> Parts) {
    std::vector<Curve> Edges, Rates;
    for (const CampaignRecord *Part : Parts) {
      Edges.emplace_back();
      Rates.emplace_back();
      CampaignRecord::Sample Before;
      for (const CampaignRecord::Sample &S : Part->Timeline) {
        Edges.back().emplace_back(S.WallSeconds, S.Edges);
        // Generators take turns, so a short stretch says little.
        double Span = S.WallSeconds - Before.WallSeconds;
        if (Span > 0 && Span >= Part->Sum.WallSeconds / 30) {
          Rates.back().emplace_back(S.WallSeconds,
                                    (double(S.Cases) - Before.Cases) / Span);
          Before = S;
        }
      }
    }
    StringRef Each = Parts.size() > 1 ? ", for each part" : "";
    Body += {R"(<div class="charts">{0}{1}</div>)",
             drawChart("Edges covered" + Each.str(), Edges),
             drawChart("Cases a second" + Each.str(), Rates)};
  }

  void addFindings(ArrayRef<const FindingGroup *> Findings) {
    Markup Rows;
    for (const FindingGroup *G : Findings) {
      for (const FindingGroup::Folder &F : G->Folders)
        Listed.insert(sys::path::filename(F.Path));
      Markup Signature = {"{0}", G->Signature};
      if (!G->Path.empty() && addDetails(*G))
        Signature = {R"(<a href="#finding-{0}">{1}</a>)", NumDetails,
                     Signature};
      if (!G->Cause.empty())
        Signature += {"<br>{0}{1}",
                      G->Status == CauseStatus::Known ? "cause: crashes/" : "",
                      G->Cause};
      if (G->Paired)
        Signature += {"<br>{0:n} only with the variant, {1:n} only without, "
                      "{2:n} with both",
                      G->OnlySubject, G->OnlyBaseline, G->InBoth};
      Rows += {
          R"(<tr><td class="word {0}">{1}<td class="word">{2}<td class="number">{3}<td class="number">{4}<td>{5})",
          G->isKnown() ? "" : "alarm",
          G->getLabel(),
          oracleName(G->Oracle),
          G->count() ? Markup("{0:n}", G->count()) : Markup(),
          G->count() ? formatDuration(G->FirstSeen) : "",
          Signature};
    }
    Body +=
        Findings.empty()
            ? Markup("<p>No findings in what was checked.</p>")
            : Markup(
                  R"(<table><tr><th><th>oracle<th class="number">cases<th class="number">first seen<th>signature{0}</table>)",
                  Rows);
  }

  bool addDetails(const FindingGroup &G) {
    bool Reduced = isReduced(G.Path);
    std::string Folder = Reduced ? reducedFolderOf(G.Path) : G.Path;
    std::optional<FindingFolder> F = attempt(FindingFolder::load(Folder));
    if (!F)
      return false;
    auto Read = [&](const char *Name) {
      return attempt(readInput(Folder + "/" + Name)).value_or("");
    };
    auto Show = [](StringRef Title, StringRef Text, bool IsOpen) -> Markup {
      constexpr size_t Limit = 40000;
      return {"<details{0}><summary>{1}</summary><pre>{2}{3}</pre></details>",
              IsOpen ? " open" : "", Title, Text.take_front(Limit),
              Text.size() > Limit ? "\n[The rest is in the folder.]" : ""};
    };
    std::string Evidence = Read("evidence.txt");
    Markup Inputs = Show(Reduced ? "Reduced input" : "Input, not reduced",
                         F->Input.Text, Reduced);
    for (const KnownBug &Bug : Known)
      if (!Reduced && Bug.Name == G.Cause)
        Inputs += Show("Reduced input of the known finding " + Bug.Name,
                       Bug.Reproducer.Input.Text, false);
    Details += {
        R"(<section id="finding-{0}"><h3>{1}: {2}</h3><p><code>{3}</code></p>{4}{5}{6}{7}</section>)",
        ++NumDetails,
        oracleName(G.Oracle),
        G.Signature,
        Folder,
        drawPicture(F->Trace, Evidence),
        Show("Evidence", Evidence, !G.isKnown()),
        Inputs,
        Show("Command", Read("command.txt"), !G.isKnown())};
    return true;
  }

  void addUnjudged(const Tally &Sum) {
    Markup Rows;
    auto Add = [&](StringRef Oracle, uint64_t Count, StringRef Reason) {
      if (Count)
        Rows += {R"(<tr><td class="word">{0}<td class="number">{1:n}<td>{2})",
                 Oracle, Count, Reason};
    };
    for (bool OfChecker : {true, false})
      for (const auto &[Key, Count] : Sum.Unsupported)
        if ((Key.first == OracleKind::Checker) == OfChecker)
          Add(oracleName(Key.first), Count, Key.second);
    Add("all", Sum.Rejected, "LLVM rejects the input");
    Add("all", Sum.Incomplete, "the case ends early");
    if (!Rows.Source.empty())
      Body += {
          R"(<h3>Not judged</h3><table><tr><th>oracle<th class="number">count<th style="width:80%">reason{0}</table>)",
          Rows};
  }

  std::vector<std::string> &Problems;
  ArrayRef<KnownBug> Known;
  Markup Body, Details;
  unsigned NumDetails = 0;
  /// The names of the folders that a campaign accounts for.
  StringSet<> Listed;
};

} // namespace

Expected<Markup> makePage(const std::string &Folder,
                          std::vector<std::string> &Problems) {
  Expected<std::vector<CampaignRecord>> Records = loadRecords({Folder});
  if (!Records)
    return Records.takeError();
  Expected<std::vector<std::string>> Findings = findFindingFolders(Folder);
  if (!Findings)
    return Findings.takeError();
  std::string Matrix = Folder + "/" + MatrixFile;
  if (Records->empty() && Findings->empty() && !sys::fs::exists(Matrix))
    return makeError("{0} holds no campaign, finding or matrix", Folder);
  Tally Others;
  PageWriter Page(Problems);
  for (const CampaignTotal &C : addUp(*Records))
    Page.addCampaign(C);
  Page.addMatrix(Matrix);
  Page.addOtherFindings(*Findings, Others);
  return Page.finish(Folder);
}

} // namespace rafuzz
