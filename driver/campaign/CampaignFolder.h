#pragma once

#include "driver/campaign/Record.h"

namespace rafuzz {

/// Keeps other runs out of a folder, for as long as it lives.
class FolderLock {
public:
  /// Makes the folder, and removes what killed runs have left unfinished in it.
  static Expected<std::unique_ptr<FolderLock>> take(const std::string &Folder);
  explicit FolderLock(int Descriptor) : Descriptor(Descriptor) {}
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

private:
  int Descriptor;
};

/// The folder of a campaign that can be resumed. It has a record for each pair
/// of subjects that has been fuzzed in it.
class CampaignFolder {
public:
  static constexpr uint64_t MaxShard = 999'999;

  /// A shard has a folder of its own below Out.
  static Expected<CampaignFolder> open(StringRef Out, const Subjects &Of,
                                       uint64_t Seed,
                                       std::optional<uint64_t> Shard);

  const std::string &path() const { return Path; }
  std::string corpus() const { return Path + "/corpus"; }
  /// Past every case that has run here.
  Schedule::Position position() const { return Own.Position; }
  void setPosition(Schedule::Position Now) { Own.Position = Now; }
  Tally &tally() { return Own.Sum; }
  /// With the records that have been merged into the folder.
  Tally totals() const;

  void noteCases(uint64_t First, uint64_t Count) {
    Own.count({Seed, First, First + Count});
  }
  /// Applies Change to each record of these subjects, and saves them.
  Error updateTallies(function_ref<Error(Tally &)> Change);

  Error save(bool IsRunning);

private:
  std::string ownFile() const;
  std::string getArchivePath(const CampaignRecord &R) const;

  std::string Path;
  std::unique_ptr<FolderLock> Lock;
  uint64_t Seed = 0;
  CampaignRecord Own;
  std::vector<CampaignRecord> Merged;
};

} // namespace rafuzz
