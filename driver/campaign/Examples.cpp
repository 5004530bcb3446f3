#include "driver/campaign/Examples.h"
#include "driver/campaign/FindingFolder.h"
#include "oracles/differential/Differential.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

static Expected<FindingFolder> replayAsText(Judge &J, const FindingGroup &G,
                                            const FindingGroup::Example &E) {
  FindingFolder F = {E.What, E.Origin.Input};
  bool IsBitcode = !F.Input.isMIR() && StringRef(F.Input.Text).contains('\0');
  if (!E.Origin.Generator.empty() || IsBitcode) {
    if (Error Failure = J.describe(E.Origin).moveInto(F.Input))
      return Failure;
  }
  if (!E.What.Flags.empty())
    F.Input.Flags = E.What.Flags;
  // A trace is not worth another timeout.
  if (G.Kind == FindingKind::TimeLimit)
    return F;

  Expected<Outcome> Again = J.examine(F.Input, needsRepeating(F.What));
  if (!Again)
    return Again.takeError();
  if (const Finding *Same = Again->find(G.Oracle, G.Signature)) {
    F.What = *Same;
    F.What.Target = E.What.Target;
    F.What.Status = G.Status;
    F.What.Cause = G.Cause;
    F.setTrace(Again->Trace);
    return F;
  }
  F.Reproduced = false;
  F.What.Evidence += "\n\nThe finding did not come back when this input was "
                     "replayed from text. " +
                     Again->Rejection;
  if (!E.Origin.Generator.empty())
    F.What.Evidence +=
        formatv("\nIt came from generator {0}, target {1}, {2}.",
                E.Origin.Generator, E.Origin.Target,
                E.Origin.Bytes ? "bytes " + toHex(*E.Origin.Bytes)
                               : formatv("seed {0}, case {1}", E.Origin.Seed,
                                         E.Origin.First)
                                     .str());
  return F;
}

Expected<FindingGroup::Folder> saveBestExample(Judge &J, FindingGroup &G,
                                               StringRef Out) {
  std::optional<FindingFolder> Best;
  uint64_t Rank = 0;
  for (const FindingGroup::Example &E : G.Examples) {
    Expected<FindingFolder> F = replayAsText(J, G, E);
    if (!F)
      return F.takeError();
    if (!Best || F->Reproduced) {
      Best = std::move(*F);
      Rank = uint64_t(4 * !Best->Reproduced + 2 * E.InBoth + E.BaselineFails)
                 << 32 |
             E.Size;
    }
    if (Best->Reproduced)
      break;
  }
  G.Pass = Best->What.Pass;
  G.Target = Best->What.Target;
  Expected<SavedFinding> Saved = Best->save(Out, J.subjects());
  if (!Saved)
    return Saved.takeError();
  return FindingGroup::Folder{Saved->Path, Rank, Saved->IsNew};
}

std::optional<std::string> keepFolder(FindingGroup &G, FindingGroup::Folder New,
                                      size_t Limit) {
  if (auto Same =
          find_if(G.Folders, [&](auto &F) { return F.Path == New.Path; });
      Same != G.Folders.end()) {
    New.IsOwn = Same->IsOwn;
    G.Folders.erase(Same);
  }
  G.Folders.insert(
      partition_point(G.Folders, [&](auto &F) { return F.Rank < New.Rank; }),
      New);
  G.Path = G.Folders.front().Path;
  if (G.Folders.size() <= Limit)
    return std::nullopt;
  FindingGroup::Folder Worst = std::move(G.Folders.back());
  G.Folders.pop_back();
  return Worst.IsOwn && !isReduced(Worst.Path) ? std::optional(Worst.Path)
                                               : std::nullopt;
}

} // namespace rafuzz
