#include "worker/Recorders.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

namespace rafuzz {
namespace {

/// Pointers differ between processes, so operands that are pointers count only
/// by their type. The allocator does not change them.
uint64_t contentOf(const MachineOperand &MO) {
  if (MO.isImm())
    return MO.getImm();
  if (MO.isFI())
    return MO.getIndex();
  if (MO.isMBB())
    return MO.getMBB()->getNumber();
  if (!MO.isReg())
    return 0;
  return MO.getReg().id() | uint64_t(MO.getSubReg()) << 32 |
         uint64_t(MO.isDef()) << 48 | uint64_t(MO.isUndef()) << 49 |
         uint64_t(MO.isKill() || MO.isDead()) << 50;
}

void mix(uint64_t &Hash, uint64_t Value) {
  Hash = (Hash ^ Value) * 0x9e3779b97f4a7c15 + 1;
  Hash ^= Hash >> 29;
}

void mix(uint64_t &Hash, const MachineFunction &MF, uint64_t &DebugHash) {
  for (const MachineBasicBlock &MBB : MF) {
    for (const auto &LiveIn : MBB.liveins_dbg())
      mix(Hash, LiveIn.PhysReg.id() ^ LiveIn.LaneMask.getAsInteger() << 16);
    for (const MachineInstr &MI : MBB.instrs()) {
      uint64_t &Into = MI.isDebugInstr() ? DebugHash : Hash;
      mix(Into, MI.getOpcode());
      for (const MachineOperand &MO : MI.operands())
        mix(Into, contentOf(MO) ^ uint64_t(MO.getType()) << 56);
    }
  }
}

class Measurer : public Observer {
public:
  explicit Measurer(Measures &Result) : Result(Result) {}

  void rewroteStatepoints(const Module &M) override {
    mix(Result.OutputHash, xxh3_64bits(to_string(M)));
  }
  void beginAllocation(const Allocation &A) override { beginFunction(A.MF); }
  void beforePass(Checkpoint, MachineFunction &MF, Pass &) override {
    beginFunction(MF);
  }

  void beginSelect(const Allocation &, Register, unsigned) override {
    count(Event::Selection);
  }
  void endSelect(const Allocation &, Register, unsigned Depth,
                 const Selection &S) override {
    Result.AllocationFailed |= S.Failed && !Depth;
  }
  void assign(const Allocation &, const LiveInterval &, MCRegister) override {
    count(Event::Assignment);
  }
  void evict(const Allocation &, const LiveInterval &,
             const LiveInterval &) override {
    count(Event::Eviction);
  }
  void beginRecoloring(const Allocation &, Register) override {
    count(Event::Recoloring);
  }
  void endAttempt(const Allocation &, bool) override {
    count(Event::RecoloringAttempt);
  }
  void edited(const Allocation &, EditKind Kind, Register,
              ArrayRef<Register>) override {
    count(Kind == EditKind::Split ? Event::Split : Event::Spill);
  }
  void rematerialized(const Allocation &, const MachineInstr &,
                      const MachineInstr &) override {
    count(Event::Remat);
  }

  void endAllocation(const Allocation &A) override {
    for (unsigned I : seq(A.MF.getRegInfo().getNumVirtRegs()))
      if (MCRegister Phys = A.VRM.getPhys(Register::index2VirtReg(I)))
        mix(Assignments, Phys.id());
  }

  void endFunction(MachineFunction &MF, Pass &) override {
    InFunction = false;
    // A pipeline may end before the rewriter, with the result still in the map.
    // Otherwise the map must not count: spill hoisting numbers its new
    // registers in an order that depends on addresses.
    if (MF.getRegInfo().getNumVirtRegs())
      mix(Result.OutputHash, Assignments);
    Assignments = 0;
    mix(Result.CodeHash, MF, Result.OutputHash);
    mix(Result.OutputHash, Result.CodeHash);
  }

private:
  void beginFunction(const MachineFunction &MF) {
    if (std::exchange(InFunction, true))
      return;
    count(Event::Function);
    mix(Result.InputHash, MF, Result.InputHash);
    Result.Size += MF.getInstructionCount();
  }

  void count(Event E) { ++Result.Events[E]; }

  Measures &Result;
  bool InFunction = false;
  uint64_t Assignments = 0;
};

} // namespace

std::unique_ptr<Observer> createMeasurer(Measures &Result) {
  return std::make_unique<Measurer>(Result);
}

} // namespace rafuzz
