#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/report/Page.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

static cl::opt<bool> All("all",
                         cl::desc("Include the planted faults and the fixes"),
                         cl::sub(options::Matrix), cl::cat(options::Category));

static cl::opt<bool> First(
    "first",
    cl::desc("Count a fault as caught at the first case that stock passes"),
    cl::sub(options::Matrix), cl::cat(options::Category));

static cl::opt<bool> List("list",
                          cl::desc("Only list the variants, faults and fixes"),
                          cl::sub(options::Matrix), cl::cat(options::Category));

namespace {
/// One variant's campaign against stock.
struct Row {
  Subjects Of;
  Tally Sum;

  const Expectation &expectation() const { return Of.Subject.Expect; }
  bool expectsFinding() const { return !expectation().CaughtBy.empty(); }
};
} // namespace

/// Stock answers for what is new, and a variant for what it is blamed for.
static std::vector<const FindingGroup *> chargesIn(const Tally &Sum,
                                                   const Expectation &Expect) {
  std::vector<const FindingGroup *> Charges = Sum.findings();
  erase_if(Charges, [&](const FindingGroup *G) {
    return G->Paired ? !G->isRegression() &&
                           !(First && G->OnlySubject &&
                             is_contained(Expect.CaughtBy, G->Oracle))
                     : !G->isNew();
  });
  return Charges;
}

/// Findings that may be the row's own, but are undecided.
static std::vector<const FindingGroup *> getUndecidedFindings(const Row &R) {
  std::vector<const FindingGroup *> List = R.Sum.findings();
  erase_if(List, [&](const FindingGroup *G) {
    return R.expectsFinding() || G->getVerdict() != CauseStatus::Undecided ||
           !G->OnlySubject;
  });
  return List;
}

/// The same behaviour may come at another price.
static bool isOnlyCostlier(ArrayRef<const FindingGroup *> Charges) {
  return Charges.size() == 1 && Charges[0]->Oracle == OracleKind::Quality;
}

static bool isMet(const Expectation &Expect, const Tally &Sum) {
  std::vector<const FindingGroup *> Charges = chargesIn(Sum, Expect);
  if (Expect.CaughtBy.empty())
    return (Charges.empty() || isOnlyCostlier(Charges)) &&
           !errorToBool(Sum.requireCheckedCode());
  return all_of(Expect.CaughtBy, [&](OracleKind Oracle) {
    return any_of(Charges, [&](auto *G) { return G->Oracle == Oracle; });
  });
}

static bool isInconclusive(const Row &R) {
  return isMet(R.expectation(), R.Sum) && !getUndecidedFindings(R).empty();
}

static std::string expectedOf(const Row &R) {
  return R.Of.Baseline ? R.expectation().describe() : "nothing new";
}

static std::string observedIn(const Row &R) {
  Expectation Seen = {R.Of.mustBeIdentical(), {}};
  if (!R.expectsFinding() && isOnlyCostlier(chargesIn(R.Sum, R.expectation())))
    return Seen.describe() + ", costlier";
  for (const FindingGroup *G : chargesIn(R.Sum, R.expectation()))
    if (!is_contained(Seen.CaughtBy, G->Oracle))
      Seen.CaughtBy.push_back(G->Oracle);
  if (!Seen.CaughtBy.empty())
    return Seen.describe();
  if (isInconclusive(R))
    return "an undecided finding";
  if (errorToBool(R.Sum.requireCheckedCode()))
    return "nothing checked";
  if (!R.Of.Baseline)
    return formatv("{0} known findings", R.Sum.findings().size());
  return R.expectsFinding() ? "not caught" : Seen.describe();
}

static Expected<std::vector<Variant>> chooseVariants() {
  std::vector<std::string> Names = {"stock"};
  if (options::VariantSpec.getNumOccurrences()) {
    Names = {options::VariantSpec};
  } else {
    for (Shelf Which : Shelves) {
      auto Shipped = shippedVariants(Which);
      if (!Shipped)
        return Shipped.takeError();
      if (Which == Shelf::Variants || All || List)
        append_range(Names, *Shipped);
    }
  }
  std::vector<Variant> Variants(Names.size());
  for (auto [V, Name] : zip_equal(Variants, Names))
    if (Error E = options::resolveVariant(Name).moveInto(V))
      return E;
  return Variants;
}

static Error runRow(Row &R, double Seconds) {
  const Variant &V = R.Of.Subject;
  Campaign Plan = {R.Of, options::jobs(), options::Out, Seconds};
  Plan.generate(options::Generators.empty() ? V.Generators
                                            : options::Generators,
                options::Targets.empty() ? V.Targets : options::Targets,
                options::Seed, options::caseLimit());
  Plan.Guide = {options::Guide, options::Seed};
  if (R.expectsFinding()) {
    Plan.IsDone = [&](const Tally &Sum) { return isMet(V.Expect, Sum); };
    Plan.NeedsCause = [&](const Finding &F, bool IsShared) {
      return !IsShared && is_contained(V.Expect.CaughtBy, F.Oracle);
    };
  }
  return Plan.run().moveInto(R.Sum);
}

/// A row that expects a finding ends with it, and may take the whole time. The
/// others share what is left.
static Error runRows(MutableArrayRef<Row> Rows, double Seconds) {
  double Left = Seconds;
  for (Row &R : make_filter_range(Rows, std::mem_fn(&Row::expectsFinding))) {
    if (Error E = runRow(R, Seconds))
      return E;
    Left -= R.Sum.WallSeconds;
  }
  auto Others =
      make_filter_range(Rows, [](Row &R) { return !R.expectsFinding(); });
  for (Row &R : Others)
    if (Error E = runRow(
            R, Seconds ? std::max(Left, Seconds / 3) / range_size(Others) : 0))
      return E;
  return Error::success();
}

static void printRows(ArrayRef<Row> Rows) {
  Table Result = {
      "lllrrl", {{"variant", "expected", "observed", "cases", "seconds", ""}}};
  for (const Row &R : Rows)
    Result.Rows.push_back({R.Of.Subject.Name, expectedOf(R), observedIn(R),
                           formatCount(R.Sum.Cases),
                           formatv("{0:f1}", R.Sum.WallSeconds),
                           isInconclusive(R)               ? "INCONCLUSIVE"
                           : isMet(R.expectation(), R.Sum) ? "ok"
                                                           : "UNMET"});
  Result.print(outs());
  for (const Row &R : Rows) {
    auto Charges = chargesIn(R.Sum, R.expectation());
    append_range(Charges, getUndecidedFindings(R));
    if (!Charges.empty())
      printFindings(outs() << '\n'
                           << forTerminal(R.Of.Subject.Name) << ":\n",
                    Charges);
  }
}

static json::Object rowsAsJSON(ArrayRef<Row> Rows) {
  Tally Total;
  json::Array Variants, Findings;
  for (const Row &R : Rows) {
    Total.addCounts(R.Sum);
    json::Object Entry = summaryAsJSON(R.Sum);
    Entry["name"] = asUTF8(R.Of.Subject.Name);
    Entry["expected"] = expectedOf(R);
    Entry["observed"] = observedIn(R);
    Entry["met"] = isMet(R.expectation(), R.Sum) && !isInconclusive(R);
    Variants.push_back(std::move(Entry));
    for (json::Value &F :
         findingsAsJSON(R.Of.Baseline ? chargesIn(R.Sum, R.expectation())
                                      : R.Sum.findings())) {
      (*F.getAsObject())["variant"] = asUTF8(R.Of.Subject.Name);
      Findings.push_back(std::move(F));
    }
  }
  json::Object Result = summaryAsJSON(Total);
  Result["variants"] = std::move(Variants);
  Result["findings"] = std::move(Findings);
  return Result;
}

static void printList(ArrayRef<Variant> Variants) {
  Table Result = {"lll", {{"variant", "expected", "change"}}};
  for (const Variant &V : Variants)
    if (!V.Patches.empty())
      Result.Rows.push_back(
          {V.Name, V.Expect.describe(),
           StringRef(V.Patches.front().Header).split('\n').first.str()});
  Result.print(outs());
}

Expected<ExitStatus> runMatrix() {
  Expected<double> Seconds = options::timeLimit();
  if (!Seconds)
    return Seconds.takeError();
  Expected<std::vector<Variant>> Variants = chooseVariants();
  if (!Variants)
    return Variants.takeError();
  if (List) {
    printList(*Variants);
    return ExitStatus::NothingNew;
  }

  std::vector<Row> Rows(Variants->size());
  for (auto [R, V] : zip_equal(Rows, *Variants))
    if (Error E = Subjects::build(V, Variant(), options::jobs()).moveInto(R.Of))
      return E;
  if (Error E = runRows(Rows, *Seconds))
    return E;
  if (options::JSON)
    printJSON(rowsAsJSON(Rows));
  else
    printRows(Rows);
  if (Error E =
          writeFile(options::Out + "/" + MatrixFile,
                    formatv("{0}\n", json::Value(rowsAsJSON(Rows))).str()))
    return E;
  if (wasInterrupted())
    return makeError("interrupted before all rows had their time");
  for (const Row &R : Rows)
    if (Error E = R.Sum.requireCheckedCode())
      return createFileError(R.Of.Subject.Name, std::move(E));
  if (!all_of(Rows, [](Row &R) { return isMet(R.expectation(), R.Sum); }))
    return ExitStatus::Found;
  if (any_of(Rows, isInconclusive))
    return makeError("inconclusive: a finding is undecided");
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
