#include "driver/campaign/CampaignFolder.h"
#include "driver/campaign/Engine.h"
#include "driver/campaign/FindingFolder.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <random>
#include <sys/file.h>

namespace rafuzz {

/// Each shard numbers its cases from its own multiple of this.
constexpr uint64_t CasesOfShard = 1ULL << 40;
/// More than any machine runs between two saves.
constexpr uint64_t CasesBetweenSaves = 1ULL << 24;

static void removeLeftovers(const std::string &Folder) {
  std::vector<std::string> Leftovers;
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator I(Folder, EC, false), End;
       I != End && !EC; I.increment(EC)) {
    StringRef Name = sys::path::filename(I->path());
    // The rest of the folder may be the user's, or a shard's.
    if (I.level() == 0 &&
        !is_contained({"findings", "corpus", RecordsFolder}, Name))
      I.no_push();
    if (I.level()
            ? Name.starts_with(PartialPrefix) || Name.contains(".temp-stream-")
            : Name.starts_with(Engine::FolderPrefix + std::string("-")))
      Leftovers.push_back(I->path());
  }
  // A young one may belong to a command that needs no lock, such as `check`.
  auto IsOld = [](const std::string &Path) {
    sys::fs::file_status Status;
    return !sys::fs::status(Path, Status) &&
           std::chrono::system_clock::now() - Status.getLastModificationTime() >
               std::chrono::minutes(10);
  };
  for (const std::string &Path : make_filter_range(Leftovers, IsOld))
    (void)(sys::fs::is_directory(Path) ? sys::fs::remove_directories(Path)
                                       : sys::fs::remove(Path));
}

Expected<std::unique_ptr<FolderLock>>
FolderLock::take(const std::string &Folder) {
  int Descriptor;
  std::error_code EC = sys::fs::create_directories(Folder);
  if (!EC)
    EC = sys::fs::openFileForWrite(Folder + "/.lock", Descriptor);
  if (EC)
    return createFileError(Folder, EC);
  auto Lock = std::make_unique<FolderLock>(Descriptor);
  if (flock(Descriptor, LOCK_EX | LOCK_NB))
    return errno == EWOULDBLOCK
               ? makeError("another run is using {0}; give this one its own "
                           "--out or --shard",
                           Folder)
               : createFileError(Folder + "/.lock", errnoAsErrorCode());
  removeLeftovers(Folder);
  return Lock;
}

FolderLock::~FolderLock() { (void)sys::fs::closeFile(Descriptor); }

static std::string keyOf(const Subjects &Of) {
  std::string Key = Of.Subject.key() + Of.LLC + paths::LLVMBuild;
  if (std::optional<Variant> Baseline = Of.Baseline) {
    // These follow from the subject.
    Baseline->RecompiledFiles.clear();
    Key += (Of.mustBeIdentical() ? " = " : " ~ ") + Baseline->key();
  }
  return Key == "stock" ? Key : digest(Key);
}

/// Changes when LLVM or the llc is upgraded or rebuilt in place.
static Expected<std::string> identifyCompiler(const Subjects &Of) {
  std::string LLC =
      Of.LLC.empty() ? paths::LLVMTools + std::string("/llc") : Of.LLC;
  Expected<std::string> Content = readFile(LLC);
  if (!Content)
    return Content;
  // A shared libLLVM or a wrapper script shows its version only here. The
  // host's CPU follows, which differs between the nodes of a cluster.
  Expected<CommandResult> Banner =
      runCommand({"timeout", "60", LLC, "--version"});
  if (!Banner)
    return Banner.takeError();
  StringRef Version =
      StringRef(Banner->Output).split("LLVM version ").second.split('\n').first;
  return formatv("{0} {1}", Version,
                 digest(*Content + (Of.LLC.empty() ? paths::LLVMPackage : "")));
}

std::string CampaignFolder::getArchivePath(const CampaignRecord &R) const {
  return formatv("{0}/{1}/{2}", Path, RecordsFolder, R.getArchiveName());
}

std::string CampaignFolder::ownFile() const {
  return formatv("{0}/{1}/{2}.json", Path, RecordsFolder, Own.Key);
}

Expected<CampaignFolder> CampaignFolder::open(StringRef Out, const Subjects &Of,
                                              uint64_t Seed,
                                              std::optional<uint64_t> Shard) {
  CampaignFolder F;
  F.Path = Shard ? formatv("{0}/shard-{1}", Out, *Shard).str() : Out.str();
  F.Seed = Seed;
  if (Error E = FolderLock::take(F.Path).moveInto(F.Lock))
    return E;

  Expected<std::string> Compiler = identifyCompiler(Of);
  if (!Compiler)
    return Compiler.takeError();
  // A record that names no compiler has its findings tried again on this one.
  auto IsOfOtherCompiler = [&](const CampaignRecord &R) {
    return !R.Compiler.empty() && R.Compiler != *Compiler;
  };

  CampaignRecord &Own = F.Own;
  Own.Key = keyOf(Of);
  if (sys::fs::exists(F.ownFile()))
    if (Error E = CampaignRecord::load(F.ownFile()).moveInto(Own))
      return E;
  if (IsOfOtherCompiler(Own)) {
    if (Error E = Own.save(F.getArchivePath(Own)))
      return E;
    Own = {.Key = keyOf(Of)};
  }
  if (Own.Id.empty()) {
    std::random_device Entropy;
    Own.Id = digest(formatv("{0} {1}", Entropy(), Entropy()).str());
    Own.Started = time(nullptr);
    Own.Position.Index = Shard ? (*Shard + 1) * CasesOfShard : 0;
  }
  Own.Variant = Of.Subject.Name;
  Own.Against = Of.Baseline ? Of.Baseline->Name : "";
  Own.Shard = Shard;

  if (std::string Records = F.Path + "/" + RecordsFolder;
      sys::fs::exists(Records))
    if (Error E = loadRecords({Records}).moveInto(F.Merged))
      return E;
  erase_if(F.Merged, [&](const CampaignRecord &R) {
    return R.Key != Own.Key || IsOfOtherCompiler(R);
  });
  for (const CampaignRecord &R : F.Merged)
    if (R.Shard == Shard)
      Own.Position.Index =
          std::max(Own.Position.Index,
                   R.Position.Index + R.IsRunning * CasesBetweenSaves);
  erase_if(F.Merged, [&](const CampaignRecord &R) { return R.Id == Own.Id; });

  Own.Compiler = *Compiler;
  for (CampaignRecord &R : F.Merged)
    R.Compiler = *Compiler;
  if (Error E = F.save(/*IsRunning=*/true))
    return E;
  return F;
}

Tally CampaignFolder::totals() const {
  Tally Sum = Own.Sum;
  for (const CampaignRecord &R : Merged)
    Sum.merge(R.Sum);
  return Sum;
}

Error CampaignFolder::updateTallies(function_ref<Error(Tally &)> Change) {
  for (CampaignRecord &R : Merged) {
    if (Error E = Change(R.Sum))
      return E;
    if (Error E = R.save(getArchivePath(R)))
      return E;
  }
  if (Error E = Change(Own.Sum))
    return E;
  return Own.save(ownFile());
}

Error CampaignFolder::save(bool IsRunning) {
  Own.IsRunning = IsRunning;
  Own.takeSample();
  return Own.save(ownFile());
}

} // namespace rafuzz
