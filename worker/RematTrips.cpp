#include "worker/RematTrips.h"
#include "allocator/EditPass.h"
#include "fuzzers/remat/RandomRemats.h"
#include "oracles/remat/Reallocation.h"
#include "oracles/remat/RematChecks.h"
#include "llvm/Support/SaveAndRestore.h"

namespace rafuzz {
namespace {

enum class Way { Untouched, Kept, RolledBack };

class Trips {
public:
  Trips(const Case &Input, const TripRunner &Runner, Journal &Log)
      : Seed(*Input.RematSeed), Flags(flagsOfTrips(Input)), Runner(Runner),
        Log(Log) {}

  /// Returns the MIR as it went to greedy, unless remats were left in it.
  std::string run(Way How);

  /// Rounds that changed something and were undone.
  unsigned Rollbacks = 0;
  bool RematsRemain = false;

private:
  void takeReferences(MachineFunction &MF, LiveIntervals &LIS,
                      MachineDominatorTree &Dominators);
  void rematerialize(MachineFunction &MF, LiveIntervals &LIS,
                     MachineDominatorTree &Dominators, bool RollBack);

  uint64_t Seed;
  std::vector<std::string> Flags;
  const TripRunner &Runner;
  Journal &Log;
  /// For each function, at the end of each round.
  StringMap<std::vector<Fingerprint>> References;
};

} // namespace

void Trips::takeReferences(MachineFunction &MF, LiveIntervals &LIS,
                           MachineDominatorTree &Dominators) {
  MockScheduler Scheduler(MF, LIS, Seed);
  std::vector<Fingerprint> &Rounds = References[MF.getName()];
  for (unsigned Round : seq(Scheduler.rounds())) {
    bool Moved = Scheduler.reorder(Round, /*Midway=*/false);
    Moved |= Scheduler.reorder(Round, /*Midway=*/true);
    Rounds.push_back(Moved || !Round
                         ? Fingerprint(MF, Scheduler.regions(), LIS,
                                       FreshLiveness(MF, LIS, Dominators))
                         : Rounds.back());
  }
}

void Trips::rematerialize(MachineFunction &MF, LiveIntervals &LIS,
                          MachineDominatorTree &Dominators, bool RollBack) {
  MockScheduler Scheduler(MF, LIS, Seed);
  RematChecks Checks(MF, LIS, Dominators, Scheduler.regions(), Log);
  auto Engine = createRematEngine(MF, Scheduler.regions(), LIS);
  RandomRemats Remats(MF, LIS, Dominators, Scheduler, *Engine, Seed);

  RematsRemain = false;
  for (auto [Round, Reference] : enumerate(References[MF.getName()])) {
    if (RollBack)
      Engine->startRecording();
    unsigned Changes = 0;
    for (bool Midway : {false, true}) {
      if (Scheduler.reorder(Round, Midway))
        Checks.noteReordering();
      Changes += Remats.makeBatch();
      Engine->updateLiveIntervals();
      Checks.checkIntervals();
    }
    Checks.checkValues(Reference);
    // Other passes may look at a function whose remats can still be undone.
    if (RollBack && !Round)
      Checks.checkVerifies();
    if (!RollBack || !Engine->rollBack()) {
      RematsRemain = true;
      continue;
    }
    Checks.checkIntervals();
    Checks.checkRestored(Reference);
    Rollbacks += Changes != 0;
    Log.measures().Events[Event::Rollback] += Changes != 0;
  }
  Checks.checkVerifies();
}

std::string Trips::run(Way How) {
  Log.progress().Stage = Phase::BeforeAllocator;
  Log.measures().Completed = false;
  std::unique_ptr<Unit> U = Runner.Load(Flags);
  std::string Text;
  auto Apply = [&](MachineFunction &MF, LiveIntervals &LIS,
                   MachineDominatorTree &Dominators) {
    if (How == Way::Untouched)
      takeReferences(MF, LIS, Dominators);
    else
      rematerialize(MF, LIS, Dominators, How == Way::RolledBack);
    if (!RematsRemain)
      Text = U->print();
  };
  SaveAndRestore<Edit> Editing(PendingEdit, Apply);
  Runner.Judge(*U);
  return Text;
}

std::vector<std::string> flagsOfTrips(const Case &Input) {
  std::vector<std::string> Flags = Input.Flags;
  Flags.emplace_back(EditFlag);
  return Flags;
}

void runRematTrips(const Case &Input, const TripRunner &Runner,
                   LLVMContext &Context, Journal &Log) {
  Trips Function(Input, Runner, Log);
  std::string Untouched = Function.run(Way::Untouched);
  Function.run(Way::Kept);
  std::string Restored = Function.run(Way::RolledBack);
  if (Function.RematsRemain)
    return Log.unsupported(OracleKind::Remat, "the engine has no rollback");
  if (!Function.Rollbacks)
    return Log.unsupported(OracleKind::Remat, "nothing was rematerialized");
  judgeReallocation(Input, Untouched, Restored, Context, Log);
}

} // namespace rafuzz
