#include "driver/campaign/Record.h"
#include "driver/InputLimits.h"
#include "driver/campaign/FindingFolder.h"
#include "driver/campaign/KnownBugs.h"
#include "driver/campaign/Migration.h"
#include "support/Files.h"
#include "support/JSONFields.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

void CampaignRecord::count(Cases More) {
  Counted.insert(upper_bound(Counted, More), More);
  std::vector<Cases> Joined;
  for (const Cases &Next : Counted) {
    if (Joined.empty() || Joined.back().Seed != Next.Seed ||
        Joined.back().End < Next.First)
      Joined.push_back(Next);
    Joined.back().End = std::max(Joined.back().End, Next.End);
  }
  Counted = std::move(Joined);
}

void CampaignRecord::takeSample() {
  constexpr size_t MaxSamples = 400;
  // The last sample moves along until it is far enough from the one before.
  if (size_t N = Timeline.size();
      N > 1 && Timeline[N - 1].WallSeconds - Timeline[N - 2].WallSeconds <
                   Sum.WallSeconds * 2 / MaxSamples)
    Timeline.pop_back();
  Timeline.push_back({Sum.WallSeconds, Sum.CPUSeconds, Sum.Cases,
                      Sum.Instructions, Sum.edgesCovered()});
  if (Timeline.size() > MaxSamples)
    erase_if(Timeline,
             [Left = Timeline.size()](auto &) mutable { return --Left % 2; });
}

static void fields(auto &Map, CampaignRecord::Cases &C) {
  Map("seed", C.Seed);
  Map("first", C.First);
  Map("end", C.End);
}

static void fields(auto &Map, CampaignRecord::Sample &S) {
  Map("wall_seconds", S.WallSeconds);
  Map("cpu_seconds", S.CPUSeconds);
  Map("cases", S.Cases);
  Map("instructions", S.Instructions);
  Map("edges", S.Edges);
}

static void fields(auto &Map, QualityTally &Q) {
  Map("compared", Q.Compared);
  Map("better", Q.Better);
  Map("worse", Q.Worse);
  Map("fewer_reloads", Q.FewerReloads);
  Map("more_reloads", Q.MoreReloads);
  Map("variant", Q.Subject.Counts);
  Map("baseline", Q.Baseline.Counts);
}

static void fields(auto &Map, FindingGroup::Folder &F) {
  Map("name", F.Path);
  Map("rank", F.Rank);
  Map("own", F.IsOwn);
}

namespace {

/// Counters by the names of what they count.
struct Named {
  ArrayRef<StringLiteral> Names;
  MutableArrayRef<uint64_t> Values;
};

struct StoredReason {
  std::string Oracle, Reason;
  uint64_t Count = 0;
};

struct StoredGroup {
  std::string Oracle, Kind, Status;
  FindingGroup G;
};

/// The parts of a Tally that have another form in the file.
struct Stored {
  CampaignRecord &Record;
  int Format = 0;
  std::vector<StoredReason> Reasons = {};
  std::vector<StoredGroup> Groups = {};
  /// A digit for each four places.
  std::string Covered = {};
};

void fields(auto &Map, Named &N) {
  for (auto [Name, Value] : zip_equal(N.Names, N.Values))
    Map(Name, Value);
}

void fields(auto &Map, StoredReason &R) {
  Map("oracle", R.Oracle);
  Map("reason", R.Reason);
  Map("count", R.Count);
}

void fields(auto &Map, StoredGroup &S) {
  Map("oracle", S.Oracle);
  Map("signature", S.G.Signature);
  Map("kind", S.Kind);
  Map("detail", S.G.Detail);
  Map("source_file", S.G.SourceFile);
  Map("pass", S.G.Pass);
  Map("target", S.G.Target);
  Map("after_failure", S.G.IsAfterFailure);
  Map("status", S.Status);
  Map("cause", S.G.Cause);
  Map("paired", S.G.Paired);
  Map("only_variant", S.G.OnlySubject);
  Map("only_baseline", S.G.OnlyBaseline);
  Map("both", S.G.InBoth);
  Map("bred_only_variant", S.G.BredOnlySubject);
  Map("bred_only_baseline", S.G.BredOnlyBaseline);
  Map("first_seen", S.G.FirstSeen);
  Map("folders", S.G.Folders);
}

void fields(auto &Map, Stored &S) {
  CampaignRecord &R = S.Record;
  Tally &Sum = R.Sum;
  Named Events = {EventNames, Sum.Events.Values},
        Passed = {OracleNames, Sum.Passed.Values},
        Failed = {OracleNames, Sum.Failed.Values};
  Map("format", S.Format);
  Map("id", R.Id);
  Map("key", R.Key);
  Map("compiler", R.Compiler);
  Map("variant", R.Variant);
  Map("against", R.Against);
  Map("shard", R.Shard);
  Map("started", R.Started);
  Map("running", R.IsRunning);
  Map("next_turn", R.Position.Turn);
  Map("next_case", R.Position.Index);
  Map("counted", R.Counted);
  Map("timeline", R.Timeline);
  Map("cases", Sum.Cases);
  Map("instructions", Sum.Instructions);
  Map("executed", Sum.Executed);
  Map("rejected", Sum.Rejected);
  Map("idle", Sum.Idle);
  Map("incomplete", Sum.Incomplete);
  Map("cpu_seconds", Sum.CPUSeconds);
  Map("wall_seconds", Sum.WallSeconds);
  Map("events", Events);
  Map("passed", Passed);
  Map("failed", Failed);
  Map("unsupported", S.Reasons);
  Map("quality", Sum.Quality);
  Map("findings", S.Groups);
  Map("edges", Sum.NumEdges);
  Map("covered", S.Covered);
}

} // namespace

Error CampaignRecord::save(const Twine &File) const {
  // Writing only reads.
  Stored S = {const_cast<CampaignRecord &>(*this), FormatVersion};
  for (const auto &[Key, Count] : Sum.Unsupported)
    S.Reasons.push_back({oracleName(Key.first).str(), Key.second, Count});
  for (const auto &[Key, G] : Sum.Groups) {
    S.Groups.push_back({oracleName(G.Oracle).str(), getKindName(G.Kind).str(),
                        CauseStatusNames[size_t(G.Status)].str(), G});
    for (FindingGroup::Folder &F : S.Groups.back().G.Folders)
      F.Path = sys::path::filename(F.Path).str();
  }
  S.Covered.assign(divideCeil(Sum.Covered.size(), 4), 0);
  for (unsigned Place : Sum.Covered.set_bits())
    S.Covered[Place / 4] |= 1 << Place % 4;
  for (char &Digit : S.Covered)
    Digit = hexdigit(Digit);
  return writeFile(File, formatv("{0}\n", FieldWriter::write(S)).str());
}

static bool restoreIdentity(StoredGroup &S, ArrayRef<KnownBug> Bugs) {
  FindingGroup &G = S.G;
  std::optional<OracleKind> Oracle = findOracle(S.Oracle);
  if (Oracle && S.Kind.empty()) {
    static_cast<Finding &>(G) = migrateFinding(*Oracle, G.Signature);
    return true;
  }
  std::optional<FindingKind> Kind = findKind(S.Kind);
  const auto *Status = find(CauseStatusNames, S.Status);
  if (!Kind || Status == std::end(CauseStatusNames))
    return false;
  G.Kind = *Kind;
  G.Oracle = getOracle(*Kind);
  G.Status = CauseStatus(Status - CauseStatusNames);
  // The entry has left crashes/.
  if (G.Status == CauseStatus::Known &&
      none_of(Bugs, [&](const KnownBug &Bug) { return Bug.Name == G.Cause; })) {
    G.Status = CauseStatus::New;
    G.Cause.clear();
  }
  return true;
}

/// Returns the key of a value that makes no sense, if there is one.
static StringRef restore(Stored &S, StringRef Findings,
                         ArrayRef<KnownBug> Bugs) {
  Tally &Sum = S.Record.Sum;
  // These become names of files.
  auto IsName = [](StringRef Text) {
    return !Text.empty() &&
           all_of(Text, [](char C) { return isAlnum(C) || C == '-'; });
  };
  if (!IsName(S.Record.Id) || !IsName(S.Record.Key))
    return "id";
  for (const StoredReason &R : S.Reasons) {
    if (!findOracle(R.Oracle))
      return "unsupported";
    Sum.Unsupported[{*findOracle(R.Oracle), R.Reason}] = R.Count;
  }
  for (StoredGroup &Group : S.Groups) {
    FindingGroup &G = Group.G;
    if (!restoreIdentity(Group, Bugs) ||
        !all_of(G.Folders, [&](auto &F) { return IsName(F.Path); }))
      return "findings";
    for (FindingGroup::Folder &F : G.Folders)
      F.Path = (Findings + "/" + F.Path).str();
    // A user may have moved a folder away, and the next example replaces it.
    erase_if(G.Folders, [](auto &F) { return !sys::fs::exists(F.Path); });
    Sum.addGroup(G);
  }

  Sum.Covered.resize(4 * S.Covered.size());
  for (unsigned Place : seq(Sum.Covered.size()))
    Sum.Covered[Place] = hexDigitValue(S.Covered[Place / 4]) >> Place % 4 & 1;
  return "";
}

Expected<CampaignRecord> CampaignRecord::load(StringRef File) {
  Expected<std::string> Text = readInput(File);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Content = json::parse(*Text);
  if (!Content)
    return createFileError(File, Content.takeError());
  const json::Object *Fields = Content->getAsObject();
  if (!Fields || Fields->getInteger("format") != FormatVersion)
    return makeError("{0}: a format that this rafuzz does not know", File);

  Expected<ArrayRef<KnownBug>> Bugs = getKnownBugs();
  if (!Bugs)
    return Bugs.takeError();
  CampaignRecord R;
  Stored S = {R};
  std::string Problem;
  FieldReader{*Fields, Problem}.read(*Content, S);
  SmallString<128> Findings(
      sys::path::parent_path(sys::path::parent_path(File)));
  sys::path::append(Findings, "findings");
  if (Problem.empty())
    Problem = restore(S, Findings, *Bugs);
  if (!Problem.empty())
    return makeError("{0}: the value of '{1}' is damaged", File, Problem);
  return R;
}

std::vector<CampaignTotal> addUp(ArrayRef<CampaignRecord> Records) {
  std::map<std::pair<StringRef, StringRef>, CampaignTotal> ByKey;
  for (const CampaignRecord &R : Records) {
    CampaignTotal &Total = ByKey[{R.Key, R.Compiler}];
    Total.Parts.push_back(&R);
    Total.Sum.merge(R.Sum);
  }
  auto Totals = make_second_range(ByKey);
  return {Totals.begin(), Totals.end()};
}

Expected<std::vector<std::string>> findRecordFiles(StringRef Folder) {
  auto Files = findFiles(Folder, {".json"});
  if (Files)
    erase_if(*Files, [](StringRef File) {
      return sys::path::filename(sys::path::parent_path(File)) != RecordsFolder;
    });
  return Files;
}

Expected<std::vector<CampaignRecord>>
loadRecords(ArrayRef<std::string> Folders) {
  std::vector<CampaignRecord> Records;
  for (const std::string &Folder : Folders) {
    auto Files = findRecordFiles(Folder);
    if (!Files)
      return Files.takeError();
    for (const std::string &File : *Files) {
      Expected<CampaignRecord> R = CampaignRecord::load(File);
      if (!R)
        return R.takeError();
      auto Copy =
          find_if(Records, [&](auto &Other) { return Other.Id == R->Id; });
      if (Copy == Records.end())
        Records.push_back(std::move(*R));
      else if (Copy->Sum.WallSeconds < R->Sum.WallSeconds)
        *Copy = std::move(*R);
    }
  }
  return Records;
}

} // namespace rafuzz
