#include "driver/bisect/Search.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

constexpr char OutOfRegisters[] = "reports that it is out of registers";

/// The line of a tool's message that says what is wrong.
static std::string gistOf(StringRef Message) {
  for (StringRef Line : split(Message, '\n'))
    if (size_t At = Line.find("error: "); At != StringRef::npos)
      return Line.substr(At).str();
  return Message.trim().split('\n').first.str();
}

static Expected<BisectVerdict> examine(const Subjects &Of, const Case &Input,
                                       const Finding &Wanted) {
  Expected<Judge> J = Judge::start(Of);
  if (!J)
    return J.takeError();
  Expected<Outcome> O = J->examine(Input);
  if (!O)
    return O.takeError();
  if (!O->Rejection.empty())
    return BisectVerdict{BisectVerdict::Skipped,
                         "cannot compile the input: " + gistOf(O->Rejection)};

  const Finding *Found = nullptr;
  if (!Wanted.Signature.empty())
    Found = findRecurrence(Wanted, *O, !Of.LLC.empty());
  else
    for (const Finding &F : O->Findings)
      if (!Found || Found->Oracle == OracleKind::Exhaustion)
        Found = &F;
  if (Found)
    return BisectVerdict{
        BisectVerdict::Bad,
        formatv("{0}: {1}", oracleName(Found->Oracle), Found->Signature),
        Wanted.Signature.empty() && Found->Oracle == OracleKind::Exhaustion};
  if (Wanted.Signature.empty()
          ? !O->Events[Event::Function] && O->Unsupported.empty()
          : !O->Passed[Wanted.Oracle])
    return BisectVerdict{BisectVerdict::Skipped,
                         O->Findings.empty()
                             ? "the finding's oracle cannot judge it"
                             : "another finding is in the way: " +
                                   O->Findings.front().Signature};
  return BisectVerdict{BisectVerdict::Good,
                       O->AllocationFailed ? OutOfRegisters : ""};
}

const BisectVerdict &Search::judge(History &H, size_t Index) {
  if (auto Known = Verdicts.find(Index); Known != Verdicts.end())
    return Known->second;
  Expected<Subjects> Of = H.build(Index);
  Expected<BisectVerdict> V = Of ? examine(*Of, Input, Wanted) : Of.takeError();
  Verdicts[Index] =
      V ? *V
        : BisectVerdict{BisectVerdict::Skipped,
                        "does not build: " + gistOf(toString(V.takeError()))};

  auto IsWorse = [](const BisectVerdict &Entry) {
    return Entry.Is == BisectVerdict::Bad && !Entry.IsOnlyExhaustion;
  };
  if (any_of(make_second_range(Verdicts), IsWorse))
    for (BisectVerdict &Entry : make_second_range(Verdicts))
      if (Entry.IsOnlyExhaustion)
        Entry = {BisectVerdict::Good, OutOfRegisters};
  return Verdicts[Index];
}

void Search::run(History &H) {
  if (H.triesAll()) {
    for (size_t Index : seq(H.size()))
      judge(H, Index);
    return;
  }
  // The user's word for the two ends is not taken on trust.
  size_t Good = 0, Bad = H.size() - 1;
  while (Bad && judge(H, Bad).Is == BisectVerdict::Skipped)
    --Bad;
  while (Good < Bad && judge(H, Good).Is == BisectVerdict::Skipped)
    ++Good;
  if (judge(H, Good).Is != BisectVerdict::Good ||
      judge(H, Bad).Is != BisectVerdict::Bad)
    return;
  while (true) {
    SmallVector<size_t> Open;
    copy_if(seq(Good + 1, Bad), std::back_inserter(Open),
            [&](size_t Index) { return !Verdicts.count(Index); });
    if (Open.empty())
      return;
    size_t Middle = Open[Open.size() / 2];
    if (BisectVerdict::Kind Is = judge(H, Middle).Is;
        Is != BisectVerdict::Skipped)
      (Is == BisectVerdict::Good ? Good : Bad) = Middle;
  }
}

std::vector<size_t> Search::suspects() const {
  std::vector<size_t> Latest, Since;
  bool AfterGood = false;
  for (const auto &[Index, V] : Verdicts) {
    Since.push_back(Index);
    if (V.Is == BisectVerdict::Bad && AfterGood)
      Latest = Since;
    if (V.Is != BisectVerdict::Skipped) {
      AfterGood = V.Is == BisectVerdict::Good;
      Since.clear();
    }
  }
  return Latest;
}

} // namespace rafuzz
