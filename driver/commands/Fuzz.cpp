#include "driver/InputFile.h"
#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/CampaignFolder.h"
#include "driver/campaign/Reclassify.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/reduce/ClosingReductions.h"
#include "llvm/Support/Process.h"

namespace rafuzz {

static cl::list<std::string>
    Corpora("corpus", cl::value_desc("DIR"),
            cl::desc("Also mutate and splice the .ll and .mir files here"),
            cl::sub(options::Fuzz), cl::cat(options::Category));

static cl::opt<std::string> ShardOption(
    "shard", cl::value_desc("I"),
    cl::desc("Be one of many runs on --out (default: the index of a "
             "Slurm array's or an indexed Kubernetes job's task)"),
    cl::sub(options::Fuzz), cl::cat(options::Category));

static Expected<std::optional<uint64_t>> shard() {
  std::optional<std::string> Text;
  if (ShardOption.getNumOccurrences())
    Text = ShardOption;
  for (StringRef Variable : {"SLURM_ARRAY_TASK_ID", "JOB_COMPLETION_INDEX"})
    if (!Text)
      Text = sys::Process::GetEnv(Variable);
  if (!Text)
    return std::nullopt;
  uint64_t Index;
  if (!to_integer(*Text, Index, 10) || Index > CampaignFolder::MaxShard)
    return makeError("a shard is a number from 0 to {0}, not '{1}'",
                     CampaignFolder::MaxShard, *Text);
  return Index;
}

static Error checkMutable(Judge &J, const Case &File) {
  Expected<Outcome> Read = J.runOnSubject(
      {.What = Mode::Describe, .Input = File, .KeepChild = true});
  if (!Read)
    return Read.takeError();
  if (!Read->Rejection.empty())
    return createStringError(StringRef(Read->Rejection).split('\n').first);
  if (StringRef Text = Read->Input.Text; File.isMIR() &&
                                         Text.contains("triple = \"amdgcn") &&
                                         !Text.contains("stackPtrOffsetReg"))
    return makeError("AMDGPU cannot spill without a stackPtrOffsetReg");
  return Error::success();
}

/// The files of --corpus, less those that cannot be mutated, which are named.
static Expected<std::vector<Case>> readFilesToMutate(const Subjects &Of) {
  std::vector<Case> Files;
  if (Corpora.empty())
    return Files;
  Expected<std::vector<std::string>> Paths = listInputFiles(Corpora);
  if (!Paths)
    return Paths.takeError();
  Expected<Judge> J = Judge::start(Of);
  if (!J)
    return J.takeError();
  for (const std::string &Path : *Paths) {
    Expected<Case> File = readInputFile(Path, {}, /*Execute=*/false);
    if (Error E = File ? checkMutable(*J, *File) : File.takeError())
      warn("leaving out " + Path + ": " + toString(std::move(E)));
    else
      Files.push_back(std::move(*File));
  }
  if (Files.empty())
    return makeError("--corpus has no file that can be mutated");
  return Files;
}

Expected<ExitStatus> getCampaignStatus(const Tally &Sum) {
  if (Error E = Sum.requireCheckedCode())
    return E;
  if (options::ExitZero)
    return ExitStatus::NothingNew;
  if (Sum.hasFinding(CauseStatus::New))
    return ExitStatus::Found;
  if (Sum.hasFinding(CauseStatus::Undecided))
    return makeError("inconclusive: a finding is undecided");
  return ExitStatus::NothingNew;
}

Expected<ExitStatus> runFuzz() {
  Expected<double> Seconds = options::timeLimit();
  if (!Seconds)
    return Seconds.takeError();
  Expected<std::optional<uint64_t>> Shard = shard();
  if (!Shard)
    return Shard.takeError();
  Expected<Subjects> Of = options::buildSubjects("stock");
  if (!Of)
    return Of.takeError();
  Expected<std::vector<Case>> Files = readFilesToMutate(*Of);
  if (!Files)
    return Files.takeError();

  Campaign Plan = {*Of, options::jobs(), options::Out, *Seconds};
  Plan.Guide = {options::Guide, options::Seed, options::Out};

  std::optional<CampaignFolder> Folder;
  if (options::Guide == EngineKind::Parent) {
    // The engine keeps the corpus, sets the limits, and may start many of us.
    Plan.Jobs = 1;
    Plan.Seconds = 0;
  } else {
    if (Error E = CampaignFolder::open(options::Out, *Of, options::Seed, *Shard)
                      .moveInto(Folder))
      return E;
    if (Error E = reclassifyFindings(*Folder, *Of, options::jobs()))
      return E;
    Plan.Reduce = [](Judge &J, ArrayRef<const FindingGroup *> New,
                     double Seconds) {
      std::vector<std::string> Folders;
      for (const FindingGroup *G : New)
        if (canReduce(G->Oracle))
          Folders.push_back(G->Path);
      reduceFolders(J, Folders, Seconds, options::jobs());
    };
    Plan.Folder = &*Folder;
    Plan.Out = Folder->path();
    if (uint64_t Cases = Folder->totals().Cases)
      warn(formatv("resuming {0} after {1:n} cases", Plan.Out, Cases));
  }
  Plan.generate(options::Generators, options::Targets, options::Seed,
                options::caseLimit(), std::move(*Files));

  Expected<Tally> Sum = Plan.run();
  if (!Sum)
    return Sum.takeError();
  if (options::JSON)
    printJSON(summaryAsJSON(*Sum));
  else
    printSummary(outs(), *Sum);
  return getCampaignStatus(*Sum);
}

} // namespace rafuzz
