#include "driver/campaign/Replaying.h"
#include "driver/Table.h"
#include "driver/campaign/FileCases.h"

namespace rafuzz {

static Expected<Request> readForFeatures(StringRef File,
                                         const Catalogue &Available) {
  Expected<Request> R = readCorpusFile(File, Available);
  if (R)
    R->WantsFeatures = true;
  return R;
}

static void leaveOut(StringRef File, StringRef Why) {
  warn("leaving out " + File + ": " + Why.split('\n').first);
}

Expected<Tally>
replayCorpus(const Subjects &Of, ArrayRef<std::string> Paths, unsigned Jobs,
             std::function<void(const Request &, const Trial &)> OnTrial) {
  Expected<std::vector<std::string>> Files = listCorpusFiles(Paths);
  if (!Files)
    return Files.takeError();
  auto Cases = std::make_shared<FileCases>(*Files, readForFeatures, leaveOut);
  Campaign Plan = {.Of = Of, .Jobs = Jobs, .Source = Cases};
  Plan.NeedsCause = [](const Finding &, bool) { return false; };
  Plan.OnTrial = [&](const Request &R, const Trial &T) {
    if (!T.Subject.Rejection.empty())
      leaveOut((*Files)[R.First], T.Subject.Rejection);
    if (OnTrial)
      OnTrial(R, T);
  };
  Expected<Tally> Sum = Plan.run();
  if (!Sum)
    return Sum;
  if (Error E = Cases->checkFinished())
    return E;
  if (Sum->Cases == Sum->Rejected)
    return makeError("none of the files can be run");
  return Sum;
}

} // namespace rafuzz
