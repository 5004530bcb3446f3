#pragma once

#include "driver/campaign/Schedule.h"
#include "driver/campaign/Tally.h"

namespace rafuzz {

/// What one campaign, or one shard of it, has done in all its runs.
/// docs/campaigns.md describes its file.
struct CampaignRecord {
  static constexpr int FormatVersion = 1;

  /// The seeded cases First to End - 1.
  struct Cases {
    uint64_t Seed = 0, First = 0, End = 0;
    auto operator<=>(const Cases &) const = default;
  };
  struct Sample {
    double WallSeconds = 0, CPUSeconds = 0;
    uint64_t Cases = 0, Instructions = 0, Edges = 0;
  };

  /// Random, and the same in every copy.
  std::string Id;
  /// Records with one key are of the same subjects, and add up.
  std::string Key;
  /// Identifies the LLVM or llc. Records add up only if this is equal too. It
  /// is empty in a record from before it was stored.
  std::string Compiler;
  /// As the user named them.
  std::string Variant, Against;
  std::optional<uint64_t> Shard;
  /// Seconds since 1970.
  uint64_t Started = 0;
  /// It was saved in mid-run, so cases past Position may have run too.
  bool IsRunning = false;
  Schedule::Position Position;
  /// Sorted, and apart from each other.
  std::vector<Cases> Counted;
  std::vector<Sample> Timeline;
  /// The paths of its findings lie in the folder that it was loaded from.
  Tally Sum;

  void count(Cases More);
  /// Thins the timeline out as it grows.
  void takeSample();

  /// The file of a record that is not the running campaign's own.
  std::string getArchiveName() const { return Key + "-" + Id + ".json"; }

  static Expected<CampaignRecord> load(StringRef File);
  Error save(const Twine &File) const;
};

/// The records of one pair of subjects.
struct CampaignTotal {
  std::vector<const CampaignRecord *> Parts;
  Tally Sum;
};
std::vector<CampaignTotal> addUp(ArrayRef<CampaignRecord> Records);

/// Holds the records, beside `findings` and `corpus`.
inline constexpr char RecordsFolder[] = "campaigns";

/// The files of the records at or below Folder.
Expected<std::vector<std::string>> findRecordFiles(StringRef Folder);

/// The records at or below the folders. Of copies of one, only the latest.
Expected<std::vector<CampaignRecord>>
loadRecords(ArrayRef<std::string> Folders);

} // namespace rafuzz
