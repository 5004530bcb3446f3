#include "driver/campaign/Campaign.h"
#include "driver/campaign/FindingFolder.h"
#include "driver/campaign/GeneratedCases.h"
#include "driver/campaign/Shift.h"
#include "llvm/Support/FileSystem.h"
#include <thread>

namespace rafuzz {

static Error runJobs(const Campaign &Plan, Tally &Sum) {
  Bookkeeper Books(Plan, Sum);
  Dealer Cases(Plan, Books);
  std::string Failure;
  unsigned Finished = 0;
  auto Job = [&] {
    while (true) {
      Expected<Judge> J = Judge::start(Plan.Of);
      Error E = J ? ignoreInterrupt(workShift(*J, Plan, Cases, Books))
                  : J.takeError();
      if (!E && !Cases.isOver())
        continue;
      Cases.end();
      auto Locked = Books.lock();
      // The last job to finish has the final examples.
      if (++Finished == Plan.Jobs && !E && Failure.empty())
        E = ignoreInterrupt(Books.saveFinalExamples(*J));
      if (E)
        Failure = toString(std::move(E));
      return;
    }
  };
  std::vector<std::thread> Threads;
  while (Threads.size() != Plan.Jobs)
    Threads.emplace_back(Job);
  for_each(Threads, std::mem_fn(&std::thread::join));

  Error Saving = Books.close();
  if (Failure.empty())
    return Saving;
  consumeError(std::move(Saving));
  return createStringError(Failure);
}

void Campaign::generate(std::vector<std::string> Generators,
                        std::vector<std::string> Targets, uint64_t Seed,
                        uint64_t Cases, std::vector<Case> FilesToMutate) {
  Source = std::make_shared<GeneratedCases>(
      CaseSelection{std::move(Generators), std::move(Targets), Seed,
                    std::move(FilesToMutate)},
      Folder);
  MaxCases = Cases;
  MakesOut = true;
}

Expected<Tally> Campaign::run() const {
  Tally Fresh;
  // A folder that cannot be made must not come to light only at the end.
  if (MakesOut)
    if (std::error_code EC = sys::fs::create_directories(Out))
      return createFileError(Out, EC);
  catchInterrupts();
  if (Error E = runJobs(*this, Folder ? Folder->tally() : Fresh))
    return E;
  return Folder ? Folder->totals() : Fresh;
}

} // namespace rafuzz
