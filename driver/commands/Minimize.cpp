#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/Replaying.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "llvm/Support/FileSystem.h"

namespace rafuzz {

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("PATH..."),
                                   cl::sub(options::Minimize));

static cl::opt<bool>
    AsText("text", cl::desc("Write generated cases as .mir and .ll files"),
           cl::sub(options::Minimize), cl::cat(options::Category));

static cl::opt<unsigned> MaxFiles("files", cl::value_desc("N"), cl::init(~0U),
                                  cl::desc("Keep only the N that add the most"),
                                  cl::sub(options::Minimize),
                                  cl::cat(options::Category));

namespace {

struct Candidate {
  Request Origin;
  std::vector<Feature> Features;
  uint64_t Size, BytesUsed;
};

} // namespace

/// A greedy set cover, by new places for each instruction.
static std::vector<Candidate> choose(std::vector<Candidate> Left, Tally &Kept) {
  // What a case costs whatever its size.
  constexpr double Overhead = 40;
  sort(Left, [](auto &A, auto &B) { return A.Origin.First < B.Origin.First; });
  std::vector<Candidate> Chosen;
  while (true) {
    erase_if(Left, [](const Candidate &C) { return C.Features.empty(); });
    if (Left.empty() || Chosen.size() == MaxFiles)
      return Chosen;
    Chosen.push_back(*max_element(Left, [&](auto &A, auto &B) {
      return A.Features.size() / (Overhead + A.Size) <
             B.Features.size() / (Overhead + B.Size);
    }));
    Kept.cover(Chosen.back().Features);
    for (Candidate &C : Left)
      erase_if(C.Features, [&](Feature F) { return Kept.Covered[F.Place]; });
  }
}

Expected<ExitStatus> runMinimize() {
  std::error_code EC;
  if (!options::Out.getNumOccurrences() ||
      sys::fs::directory_iterator(options::Out, EC) !=
          sys::fs::directory_iterator())
    return makeError("minimize needs a new or empty folder as --out");
  Expected<Subjects> Of = options::buildSubjects("");
  if (!Of)
    return Of.takeError();

  std::vector<Candidate> Candidates;
  Expected<Tally> Sum = replayCorpus(
      *Of, Paths, options::jobs(), [&](const Request &R, const Trial &T) {
        const Outcome &O = T.Subject;
        if (O.Rejection.empty() && O.Findings.empty())
          Candidates.push_back({R, O.Features, O.Size, O.BytesUsed});
      });
  if (!Sum)
    return Sum.takeError();

  Tally Kept = {.NumEdges = Sum->NumEdges};
  std::vector<Candidate> Chosen = choose(std::move(Candidates), Kept);
  Expected<Judge> J = Judge::start(*Of);
  if (!J)
    return J.takeError();
  for (const Candidate &C : Chosen) {
    Expected<CorpusFile> File =
        CorpusFile::of(*J, C.Origin, C.BytesUsed, AsText);
    if (Error E = File ? File->saveIn(options::Out) : File.takeError())
      return E;
  }

  if (options::JSON) {
    json::Object Result = summaryAsJSON(*Sum);
    Result["kept"] =
        json::Object{{"files", Chosen.size()}, {"edges", Kept.edgesCovered()}};
    printJSON(std::move(Result));
  } else {
    outs() << formatv(
        "Kept {0:n} of {1:n} files, with {2:n} of their {3:n} edges. "
        "Files with a finding are left out.\n",
        Chosen.size(), Sum->Cases, Kept.edgesCovered(), Sum->edgesCovered());
  }
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
