// LLVM 23's own Rematerializer and Rollbacker behind our interface. Only a
// variant that brings them along has the header, and links this ahead of ours.

#if __has_include("llvm/CodeGen/Rematerializer.h")

#include "allocator/remat/Engine.h"
#include "llvm/CodeGen/Rematerializer.h"

namespace rafuzz {
namespace {

class UpstreamEngine : public RematEngine {
public:
  UpstreamEngine(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS)
      : MRI(MF.getRegInfo()), Layout(Layout), Core(MF, Layout.bounds(), LIS) {
    Core.analyze();
    for (const llvm::Rematerializer::Reg &Original : Core.getRegs())
      Originals.push_back(Original.getDefReg());
  }

  Register originOf(Register Reg) const override {
    unsigned Index = indexOf(Reg);
    return Index == llvm::Rematerializer::NoReg
               ? Register()
               : Originals[Core.getOriginOrSelf(Index)];
  }
  Register rematerialize(Register Root, Position At,
                         const Substitutes &Reused) override {
    llvm::Rematerializer::DependencyReuseInfo Info;
    for (auto [Dependency, Version] : Reused)
      Info.useRemat(indexOf(Dependency), indexOf(Version));
    unsigned Copy =
        Core.rematerializeToPos(indexOf(Root), At.Region, At.Before, Info);
    return Core.getReg(Copy).getDefReg();
  }
  void transferUser(MachineInstr &User, Register From, Register To) override {
    Core.transferUser(indexOf(From), indexOf(To), *Layout.find(User), User);
  }
  void updateLiveIntervals() override { Core.updateLiveIntervals(); }

  void startRecording() override { Core.addListener(&Recorder); }
  bool rollBack() override {
    Recorder.rollback(Core);
    Core.removeListener(&Recorder);
    return true;
  }

private:
  unsigned indexOf(Register Reg) const {
    const MachineOperand *Def = Reg.isVirtual() ? MRI.getOneDef(Reg) : nullptr;
    return Def ? Core.getDefRegIdx(*Def->getParent())
               : llvm::Rematerializer::NoReg;
  }

  const MachineRegisterInfo &MRI;
  Regions &Layout;
  llvm::Rematerializer Core;
  Rollbacker Recorder;
  /// By index. LLVM forgets the register of a def that it has deleted.
  SmallVector<Register> Originals;
};

} // namespace

std::unique_ptr<RematEngine>
createRematEngine(MachineFunction &MF, Regions &Layout, LiveIntervals &LIS) {
  return std::make_unique<UpstreamEngine>(MF, Layout, LIS);
}

} // namespace rafuzz

#endif
