#include "allocator/remat/Engine.h"
#include "allocator/remat/Rollback.h"

namespace rafuzz {
namespace {

class OwnEngine : public RematEngine {
public:
  OwnEngine(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS)
      : Core(MF, Layout, LIS) {}

  Register originOf(Register Reg) const override { return Core.originOf(Reg); }
  Register rematerialize(Register Root, Position At,
                         const Substitutes &Reused) override {
    Substitutes Versions = Reused;
    return Core.rematerialize(Root, At, Versions);
  }
  void transferUser(MachineInstr &User, Register From, Register To) override {
    Core.redirect(User, From, To);
    Core.eraseIfUnused(From);
  }
  void updateLiveIntervals() override { Core.updateLiveIntervals(); }

  void startRecording() override { Recorder.emplace(Core); }
  bool rollBack() override {
    Recorder->undo();
    Recorder.reset();
    return true;
  }

private:
  Rematerializer Core;
  std::optional<Rollback> Recorder;
};

} // namespace

std::unique_ptr<RematEngine>
createRematEngine(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS) {
  return std::make_unique<OwnEngine>(MF, Layout, LIS);
}

} // namespace rafuzz
