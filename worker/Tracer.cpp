#include "allocator/Printing.h"
#include "worker/Recorders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {
namespace {

std::string namesOf(const Allocation &A, ArrayRef<Register> Regs) {
  return join(map_range(Regs, [&](Register R) { return nameOf(A, R); }), " ");
}

/// In slot indexes, which the report draws.
std::string segmentsOf(const LiveInterval &LI) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (const LiveRange::Segment &S : ArrayRef(LI.segments).take_front(64))
    OS << '[' << S.start << ',' << S.end << ')';
  return Text;
}

class Tracer : public Observer {
public:
  explicit Tracer(Journal &Log) : Log(Log) {}

  void beginAllocation(const Allocation &A) override {
    line("allocate @" + A.MF.getName());
  }
  void beginSelect(const Allocation &A, Register Reg, unsigned Depth) override {
    RegState State = A.state(Reg);
    line(formatv("select {0} ({1}, cascade {2}, depth {3}) {4}", nameOf(A, Reg),
                 stageName(State.Stage), State.Cascade, Depth,
                 segmentsOf(A.LIS.getInterval(Reg))));
  }
  void assign(const Allocation &A, const LiveInterval &LI,
              MCRegister Phys) override {
    line("assign " + nameOf(A, LI.reg()) + " to " + nameOf(A, Phys));
  }
  void unassign(const Allocation &A, const LiveInterval &LI,
                MCRegister Phys) override {
    line("unassign " + nameOf(A, LI.reg()) + " from " + nameOf(A, Phys));
  }
  void evict(const Allocation &A, const LiveInterval &Evictor,
             const LiveInterval &Victim) override {
    line("evict " + nameOf(A, Victim.reg()) + " for " +
         nameOf(A, Evictor.reg()));
  }
  void beginAttempt(const Allocation &A,
                    ArrayRef<Register> Candidates) override {
    line("recolor " + namesOf(A, Candidates));
  }
  void endAttempt(const Allocation &, bool Succeeded) override {
    line(Succeeded ? "recoloring succeeds" : "recoloring fails");
  }
  void edited(const Allocation &A, EditKind Kind, Register Parent,
              ArrayRef<Register> Touched) override {
    line((Kind == EditKind::Split ? "split " : "spill ") + nameOf(A, Parent) +
         ", touching " + namesOf(A, Touched));
  }
  void rematerialized(const Allocation &A, const MachineInstr &,
                      const MachineInstr &Clone) override {
    line("rematerialize " + nameOf(A, Clone.getOperand(0).getReg()));
  }

private:
  void line(const Twine &Text) { Log.note(NoteKind::Trace, Text.str()); }

  Journal &Log;
};

} // namespace

std::unique_ptr<Observer> createTracer(Journal &Log) {
  return std::make_unique<Tracer>(Log);
}

} // namespace rafuzz
