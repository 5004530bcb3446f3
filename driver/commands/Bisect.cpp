#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/bisect/Search.h"
#include "driver/commands/Commands.h"
#include "driver/commands/NamedInput.h"
#include "driver/commands/Options.h"
#include "support/Text.h"

namespace rafuzz {

static cl::opt<std::string> Path(cl::Positional, cl::Required,
                                 cl::desc("FINDING|FILE"),
                                 cl::sub(options::Bisect));
static cl::opt<std::string> Range(cl::Positional,
                                  cl::desc("[GOOD..BAD] [-- llc flags]"),
                                  cl::sub(options::Bisect));
static cl::opt<std::string>
    Patches("patches", cl::value_desc("DIR"),
            cl::desc("Search a folder of patches, applied in name order"),
            cl::sub(options::Bisect), cl::cat(options::Category));
static cl::opt<std::string> Checkout(
    "git", cl::value_desc("CHECKOUT"),
    cl::desc("Search GOOD..BAD in this llvm-project, which is only read"),
    cl::sub(options::Bisect), cl::cat(options::Category));
static cl::opt<std::string>
    BuildCommand("build-command", cl::value_desc("COMMAND"),
                 cl::desc("Builds --llc (default: build/bin/llc) in a clone, "
                          "where recompiling the allocator is not enough"),
                 cl::sub(options::Bisect), cl::cat(options::Category));
static cl::opt<bool> Step("step",
                          cl::desc("Judge only HEAD, or the one llc, and exit "
                                   "as `git bisect run` expects"),
                          cl::sub(options::Bisect), cl::cat(options::Category));

constexpr StringLiteral OutcomeNames[] = {"good", "bad", "skipped"};

static Expected<std::unique_ptr<History>> chooseHistory() {
  if (!Checkout.empty() && Patches.empty() && Range.empty() == Step &&
      options::LLCs.size() < 2)
    return createGitHistory(
        {Checkout, Range, BuildCommand,
         options::LLCs.empty() ? "build/bin/llc" : options::LLCs.front(),
         options::Out},
        options::jobs());
  if (Checkout.empty() && Range.empty() && Patches.empty() &&
      !options::LLCs.empty()) {
    for (const std::string &Name : options::LLCs)
      if (Error E = findProgram(Name).takeError())
        return E;
    return createProgramHistory(options::LLCs, options::jobs());
  }
  if (Checkout.empty() && Range.empty() && !Patches.empty() &&
      options::LLCs.empty()) {
    Expected<Variant> Base = Variant::resolve(options::VariantSpec);
    return Base ? createPatchHistory(*Base, Patches, options::jobs())
                : Base.takeError();
  }
  return makeError("give one of --llc A,B,..., --patches DIR, --git CHECKOUT "
                   "GOOD..BAD and --git CHECKOUT --step");
}

/// Reduction can change the answer, so a finding's two inputs both go through.
static Expected<std::vector<Search>> chooseSearches() {
  Expected<NamedInput> Named = NamedInput::load(Path);
  if (!Named)
    return Named.takeError();
  const FindingFolder &F = Named->Saved;
  std::vector<Search> Searches = {{"original", F.Input, F.What}};
  if (!Step && !Named->Folder.empty() && isReduced(Named->Folder)) {
    Expected<NamedInput> Small =
        NamedInput::load(reducedFolderOf(Named->Folder));
    if (!Small)
      return Small.takeError();
    Searches.push_back({"reduced", Small->Saved.Input, Small->Saved.What});
  }
  return Searches;
}

static bool disagree(const Search &A, const Search &B) {
  return A.suspects() != B.suspects() ||
         any_of(A.Verdicts, [&](const auto &Entry) {
           auto Other = B.Verdicts.find(Entry.first);
           return Other != B.Verdicts.end() &&
                  Other->second.Is != Entry.second.Is;
         });
}

static json::Object asJSON(const Search &S, const History &H) {
  json::Array Results, Suspects;
  for (const auto &[Index, V] : S.Verdicts)
    Results.push_back(json::Object{{"name", asUTF8(H.name(Index))},
                                   {"outcome", OutcomeNames[V.Is]},
                                   {"detail", asUTF8(V.Why)}});
  for (size_t Index : S.suspects())
    Suspects.push_back(asUTF8(H.name(Index)));
  json::Value First = Suspects.size() == 1 ? Suspects.front() : nullptr;
  return json::Object{{"results", std::move(Results)},
                      {"suspects", std::move(Suspects)},
                      {"first_bad", std::move(First)}};
}

static void print(const Search &S, const History &H) {
  Table Results = {"lll", {{S.Label + " input", "outcome", ""}}};
  for (const auto &[Index, V] : S.Verdicts)
    Results.Rows.push_back({H.name(Index), OutcomeNames[V.Is].str(), V.Why});
  Results.print(outs());
  std::vector<size_t> Suspects = S.suspects();
  if (Suspects.empty() && H.size() > 1)
    outs() << "No bad one follows a good one.\n";
  for (size_t Index : Suspects)
    outs() << (Suspects.size() == 1 ? "First bad: " : "May be the first bad: ")
           << forTerminal(H.name(Index)) << '\n';
  outs() << '\n';
}

static Expected<ExitStatus> bisect() {
  Expected<std::vector<Search>> Searches = chooseSearches();
  if (!Searches)
    return Searches.takeError();
  Expected<std::unique_ptr<History>> H = chooseHistory();
  if (!H)
    return H.takeError();
  if (Step && (*H)->size() != 1)
    return makeError("--step judges one llc or one commit");
  for (Search &S : *Searches)
    S.run(**H);

  const Search &Original = Searches->front();
  bool Disagree = disagree(Original, Searches->back());
  if (options::JSON) {
    json::Object Result = asJSON(Original, **H);
    if (Searches->size() > 1) {
      Result["reduced"] = asJSON(Searches->back(), **H);
      Result["disagree"] = Disagree;
    }
    printJSON(std::move(Result));
  } else {
    for (const Search &S : *Searches)
      print(S, **H);
    if (Disagree)
      outs() << "The original and the reduced input DISAGREE.\n";
  }

  auto Any = [&](BisectVerdict::Kind Is) {
    return any_of(Original.Verdicts,
                  [&](auto &Entry) { return Entry.second.Is == Is; });
  };
  if (Any(BisectVerdict::Bad))
    return ExitStatus::Found;
  if (Any(BisectVerdict::Good))
    return ExitStatus::NothingNew;
  return Step ? ExitStatus::Skip : ExitStatus::Trouble;
}

Expected<ExitStatus> runBisect() {
  Expected<ExitStatus> Status = bisect();
  if (Status || !Step)
    return Status;
  // To git, status 2 would mean a bad commit.
  warn("error: " + toString(Status.takeError()));
  return ExitStatus::Abort;
}

} // namespace rafuzz
