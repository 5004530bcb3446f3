#include "driver/campaign/FindingGroup.h"
#include <cmath>

namespace rafuzz {

double computeSignTestScore(uint64_t OnlySubject, uint64_t OnlyBaseline) {
  double Ours = OnlySubject, Theirs = OnlyBaseline;
  return Ours == Theirs ? 0 : (Ours - Theirs) / std::sqrt(Ours + Theirs);
}

void FindingGroup::merge(const FindingGroup &Other) {
  if (!count() || (Other.count() && Other.FirstSeen < FirstSeen))
    FirstSeen = Other.FirstSeen;
  for (auto Count :
       {&FindingGroup::OnlySubject, &FindingGroup::OnlyBaseline,
        &FindingGroup::InBoth, &FindingGroup::BredOnlySubject,
        &FindingGroup::BredOnlyBaseline, &FindingGroup::RegressedFiles})
    this->*Count += Other.*Count;
  append_range(Folders, Other.Folders);
  sort(Folders, [](auto &A, auto &B) {
    return std::tie(A.Rank, A.Path) < std::tie(B.Rank, B.Path);
  });
  if (!Folders.empty())
    Path = Folders.front().Path;
}

double FindingGroup::getSignTestScore() const {
  // With enough cases, the slightest bias in spill cost is significant.
  if (Kind == FindingKind::SpillCost && OnlySubject <= 2 * OnlyBaseline)
    return 0;
  return computeSignTestScore(OnlySubject - BredOnlySubject,
                              OnlyBaseline - BredOnlyBaseline);
}

bool FindingGroup::hasDecisiveCase() const {
  return Paired && Status != CauseStatus::Obsolete &&
         (RegressedFiles || (OnlySubject && Status == CauseStatus::New &&
                             !isHeuristicMiss(Kind)));
}

bool FindingGroup::isRegression() const {
  return hasDecisiveCase() || (Paired && Status != CauseStatus::Obsolete &&
                               getSignTestScore() > SignificantScore);
}

bool FindingGroup::isInDoubt() const {
  if (!Paired || !OnlySubject || isRegression() ||
      Status == CauseStatus::Obsolete)
    return false;
  // A higher spill cost is no bug that a pass could hide.
  return Status == CauseStatus::Undecided ||
         (Kind != FindingKind::SpillCost && getSignTestScore() > DoubtfulScore);
}

CauseStatus FindingGroup::getVerdict() const {
  if (isRegression())
    return CauseStatus::New;
  if (isInDoubt())
    return CauseStatus::Undecided;
  // The baseline misses other cases, and about as many.
  if (Paired && Status == CauseStatus::New && isHeuristicMiss(Kind))
    return CauseStatus::Known;
  return Status;
}

std::string FindingGroup::getLabel() const {
  CauseStatus Verdict = getVerdict();
  StringRef Name = CauseStatusNames[size_t(Verdict)];
  return Verdict == CauseStatus::New || Verdict == CauseStatus::Undecided
             ? Name.upper()
             : Name.str();
}

} // namespace rafuzz
