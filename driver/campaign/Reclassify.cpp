#include "driver/campaign/Reclassify.h"
#include "driver/campaign/CauseResolver.h"
#include "driver/campaign/Migration.h"
#include "oracles/differential/Differential.h"

namespace rafuzz {

static bool mayHaveChanged(const FindingGroup &G, ArrayRef<KnownBug> Bugs) {
  if (G.Folders.empty() || G.Status == CauseStatus::Known ||
      G.Status == CauseStatus::Obsolete || needsRepeating(G) ||
      G.Kind == FindingKind::SpillCost)
    return false;
  return isMigrated(G) ||
         any_of(Bugs, [&](const KnownBug &Bug) { return Bug.hasSymptom(G); });
}

/// G becomes known only if each of its examples is.
static Error reclassifyGroup(FindingGroup &G, Judge &J, CauseResolver &Causes) {
  std::optional<Finding> Result;
  bool IsGone = isMigrated(G);
  for (const FindingGroup::Folder &Saved : G.Folders) {
    std::optional<FindingFolder> Example =
        expectedToOptional(FindingFolder::load(Saved.Path));
    if (!Example)
      return Error::success();
    Expected<Outcome> O = J.examine(Example->Input);
    if (Error E = O ? Causes.resolve(Example->Input, *O) : O.takeError())
      return E;
    const Finding *Again = O->findByIdentity(Example->What);
    IsGone &= !Again && Example->Reproduced && O->Passed[G.Oracle];
    if (Again && (!Result || Result->Status == CauseStatus::Known))
      Result = *Again;
  }
  if (IsGone)
    G.Status = CauseStatus::Obsolete;
  else if (Result)
    static_cast<Finding &>(G) = *Result;
  return Error::success();
}

Error reclassifyFindings(CampaignFolder &Campaign, const Subjects &Of,
                         unsigned Jobs) {
  Expected<ArrayRef<KnownBug>> Bugs = getKnownBugs();
  if (!Bugs)
    return Bugs.takeError();
  if (none_of(make_second_range(Campaign.totals().Groups),
              [&](const FindingGroup &G) { return mayHaveChanged(G, *Bugs); }))
    return Error::success();

  Expected<Judge> J = Judge::start(Of);
  if (!J)
    return J.takeError();
  CauseResolver Causes(*J, *Bugs, Jobs);
  return Campaign.updateTallies([&](Tally &Sum) -> Error {
    for (auto &[Key, G] : std::exchange(Sum.Groups, {})) {
      if (mayHaveChanged(G, *Bugs))
        if (Error E = reclassifyGroup(G, *J, Causes))
          return E;
      Sum.addGroup(G);
    }
    return Error::success();
  });
}

} // namespace rafuzz
