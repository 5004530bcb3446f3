#include "oracles/remat/Reallocation.h"
#include "allocator/EditPass.h"
#include "allocator/Flags.h"
#include "allocator/Observers.h"
#include "allocator/Unit.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineStableHash.h"
#include "llvm/Support/SaveAndRestore.h"

namespace rafuzz {

/// Greedy breaks ties by register number, and the pieces of a split interval
/// are numbered in the order of the splits.
static void renumberRegisters(MachineFunction &MF, LiveIntervals &LIS,
                              MachineDominatorTree &) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MapVector<Register, Register> Names;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      for (MachineOperand &MO : MI.operands())
        if (MO.isReg() && MO.getReg().isVirtual()) {
          Register &Name = Names[MO.getReg()];
          if (!Name)
            Name = MRI.cloneVirtualRegister(MO.getReg());
          MO.setReg(Name);
        }
  for (auto [Old, New] : Names) {
    if (Register Hint = MRI.getSimpleHint(Old))
      MRI.setSimpleHint(New, Hint.isVirtual() ? Names.lookup(Hint) : Hint);
    if (LIS.hasInterval(Old))
      LIS.removeInterval(Old);
    LIS.createAndComputeVirtRegInterval(New);
  }
}

namespace {
/// Keeps the allocated code, which has no virtual registers left.
class CodeRecorder : public Observer {
public:
  void endFunction(MachineFunction &MF, Pass &) override {
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB.instrs())
        Hashes.push_back(stableHashValue(MI));
  }

  std::vector<stable_hash> Hashes;
};
} // namespace

static Expected<std::vector<stable_hash>>
allocate(const Case &Input, StringRef Text, LLVMContext &Context) {
  Case Printed = {"printed.mir", Text.str(), Input.Flags};
  erase_if(Printed.Flags, [](StringRef Flag) {
    return Flag.contains("-start-") || Flag.contains("-stop-") ||
           Flag.contains("-run-pass");
  });
  Printed.Flags.emplace_back(AllocatorOnlyFlag);
  Printed.Flags.emplace_back(EditFlag);
  if (Error E = applyFlags(Printed.Flags))
    return E;
  auto U = Unit::parse(Printed, CodeGenFileType::Null, Context);
  if (!U)
    return U.takeError();
  CodeRecorder Recorder;
  Observer *Observers[] = {&Recorder};
  SaveAndRestore Watching(Listening, {Observers, Listening.Progress});
  SaveAndRestore<Edit> Editing(PendingEdit, renumberRegisters);
  (*U)->compile();
  return std::move(Recorder.Hashes);
}

void judgeReallocation(const Case &Input, StringRef Untouched,
                       StringRef Restored, LLVMContext &Context,
                       Verdicts &Report) {
  auto Wanted = allocate(Input, Untouched, Context);
  if (!Wanted)
    return Report.unsupported(OracleKind::Remat, toString(Wanted.takeError()));
  if (Wanted->empty())
    return Report.unsupported(OracleKind::Remat, "nothing is allocated");
  if (expectedToOptional(allocate(Input, Restored, Context)) == *Wanted)
    return Report.pass(OracleKind::Remat);
  Report.fail(Finding::create(
      FindingKind::Rematerialization,
      "a function is allocated differently after a rollback",
      "Without remats:\n" + Untouched + "\nRolled back:\n" + Restored,
      "rematerializer"));
}

} // namespace rafuzz
