#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/campaign/CampaignFolder.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "support/Files.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace rafuzz {

static cl::list<std::string> Folders(cl::Positional, cl::OneOrMore,
                                     cl::desc("DIR..."),
                                     cl::sub(options::Merge));

/// Names in a corpus and of findings stand for their content, so whatever is
/// already there is the same.
static Error copyMissing(StringRef From, StringRef To) {
  namespace fs = std::filesystem;
  std::error_code EC;
  if (!fs::exists(From.str(), EC) || fs::equivalent(From.str(), To.str(), EC))
    return Error::success();
  std::vector<fs::path> Files;
  for (fs::recursive_directory_iterator I(From.str(), EC), End; I != End && !EC;
       I.increment(EC))
    if (std::string Name = I->path().filename();
        Name[0] == '.' || StringRef(Name).contains(".temp-stream-"))
      I.disable_recursion_pending();
    else if (I->is_regular_file(EC) && !I->is_symlink(EC))
      Files.push_back(I->path());
  if (EC)
    return createFileError(From, EC);
  // A folder is a finding only once it has its manifest.
  std::partition(Files.begin(), Files.end(),
                 [](auto &File) { return File.extension() != ".json"; });
  for (const fs::path &File : Files) {
    std::string Copy =
        (To + "/" + File.lexically_relative(From.str()).string()).str();
    if (fs::exists(Copy, EC))
      continue;
    Expected<std::string> Content = readFile(File.string());
    if (Error E = Content ? writeFile(Copy, *Content) : Content.takeError())
      return E;
  }
  return Error::success();
}

/// Seeded cases that more than one of the records has counted.
static uint64_t countRepeats(ArrayRef<const CampaignRecord *> Records) {
  CampaignRecord Union;
  uint64_t Repeats = 0;
  for (const CampaignRecord *R : Records) {
    for (CampaignRecord::Cases C : R->Counted) {
      Union.count(C);
      Repeats += C.End - C.First;
    }
  }
  for (CampaignRecord::Cases C : Union.Counted)
    Repeats -= C.End - C.First;
  return Repeats;
}

namespace {
struct DirectoryCopy {
  std::string From, To;
};
} // namespace

static bool isBelow(StringRef Path, StringRef Directory) {
  std::error_code EC;
  auto Resolve = [&](StringRef Name) {
    namespace fs = std::filesystem;
    return (fs::weakly_canonical(fs::absolute(Name.str(), EC), EC) / "")
        .string();
  };
  std::string Inner = Resolve(Path), Outer = Resolve(Directory);
  return Inner != Outer && Inner.starts_with(Outer);
}

static Expected<std::vector<DirectoryCopy>> planCopies(const std::string &Out) {
  std::vector<DirectoryCopy> Copies;
  for (const std::string &Folder : Folders) {
    Expected<std::vector<std::string>> Files = findRecordFiles(Folder);
    if (!Files)
      return Files.takeError();
    if (Files->empty())
      return makeError("{0} holds no campaign", Folder);
    for (StringRef File : *Files)
      for (StringRef Part : {"findings", "corpus"}) {
        SmallString<128> From(
            sys::path::parent_path(sys::path::parent_path(File)));
        sys::path::append(From, Part);
        std::string To = Out + "/" + Part.str();
        if (isBelow(To, From))
          return makeError("--out {0} is inside {1}, which would be copied "
                           "into itself",
                           Out, From);
        Copies.push_back({From.str().str(), To});
      }
  }
  return Copies;
}

Expected<ExitStatus> runMerge() {
  const std::string &Out = options::Out;
  // The lock creates Out, which must not happen inside a campaign's findings.
  if (Error E = planCopies(Out).takeError())
    return E;
  auto Lock = FolderLock::take(Out);
  if (!Lock)
    return Lock.takeError();

  // Records are read first: a shard that still runs saves findings before them.
  std::string Own = Out + "/" + RecordsFolder;
  std::vector<std::string> Sources(Folders.begin(), Folders.end());
  if (sys::fs::exists(Own))
    Sources.push_back(Own);
  Expected<std::vector<CampaignRecord>> Records = loadRecords(Sources);
  if (!Records)
    return Records.takeError();
  Expected<std::vector<DirectoryCopy>> Copies = planCopies(Out);
  if (!Copies)
    return Copies.takeError();
  for (const auto &[From, To] : *Copies)
    if (Error E = copyMissing(From, To))
      return E;
  for (const CampaignRecord &R : *Records)
    if (Error E = R.save(Own + "/" + R.getArchiveName()))
      return E;
  if (Error E = loadRecords({Own}).moveInto(*Records))
    return E;

  Tally Total;
  json::Array Campaigns;
  for (const auto &[Parts, Sum] : addUp(*Records)) {
    Total.merge(Sum);
    uint64_t Repeats = countRepeats(Parts);
    json::Object Entry = summaryAsJSON(Sum);
    Entry["variant"] = Parts.front()->Variant;
    Entry["parts"] = Parts.size();
    Entry["repeated"] = Repeats;
    Campaigns.push_back(std::move(Entry));
    if (options::JSON)
      continue;
    outs() << formatv("{0}{1}, in {2} parts\n",
                      Campaigns.size() > 1 ? "\n" : "",
                      forTerminal(Parts.front()->Variant), Parts.size());
    if (Repeats)
      outs() << formatv("{0:n} cases ran more than once, for want of a --shard "
                        "or --seed for each run\n",
                        Repeats);
    printSummary(outs(), Sum);
  }
  if (options::JSON) {
    json::Object Result = summaryAsJSON(Total);
    Result["campaigns"] = std::move(Campaigns);
    printJSON(std::move(Result));
  }
  ExitStatus Worst = ExitStatus::NothingNew;
  for (const CampaignTotal &Campaign : addUp(*Records)) {
    Expected<ExitStatus> Status = getCampaignStatus(Campaign.Sum);
    if (!Status)
      return Status;
    Worst = std::max(Worst, *Status);
  }
  return Worst;
}

} // namespace rafuzz
