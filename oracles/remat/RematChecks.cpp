#include "oracles/remat/RematChecks.h"
#include "oracles/invariants/VerifierLog.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

namespace rafuzz {

void RematChecks::fail(FindingKind Kind, const Twine &Signature,
                       const Twine &Evidence) {
  std::string Function;
  raw_string_ostream OS(Function);
  MF.print(OS, LIS.getSlotIndexes());
  Report.fail(Finding::create(Kind, Signature, Evidence + "\n\n" + Function,
                              "rematerializer"));
  Report.abandon();
  std::unreachable();
}

void RematChecks::noteReordering() {
  Fresh.emplace(MF, LIS, Dominators);
  for (const LiveInterval &Wanted : Fresh->intervals()) {
    const LiveInterval &Left = LIS.getInterval(Wanted.reg());
    if (areEqual(Left, Wanted))
      continue;
    auto Copy = std::make_unique<LiveInterval>(Left.reg(), 0);
    Copy->assign(Left, Storage);
    for (const LiveInterval::SubRange &Range : Left.subranges())
      Copy->createSubRangeFrom(Storage, Range.LaneMask, Range);
    Excused[Left.reg()] = std::move(Copy);
  }
}

void RematChecks::checkIntervals() {
  // Computing the interval of a register without a def is a fatal error.
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (!MRI.reg_nodbg_empty(Reg) && !LIS.hasInterval(Reg))
      fail(FindingKind::Rematerialization,
           "a register has no interval after an update",
           to_string(printReg(Reg)));
  }

  Fresh.emplace(MF, LIS, Dominators);
  ConnectedVNInfoEqClasses Components(LIS);
  for (const LiveInterval &Wanted : Fresh->intervals()) {
    const LiveInterval &Found = LIS.getInterval(Wanted.reg());
    if (!areEqual(Found, Wanted)) {
      auto Excuse = Excused.find(Wanted.reg());
      if (Excuse == Excused.end() || !areEqual(Found, *Excuse->second))
        fail(FindingKind::Rematerialization,
             "an interval differs from a fresh one",
             "Found: " + to_string(Found) + "\nFresh: " + to_string(Wanted));
    }
    if (Found.getNumValNums() > 1 && Components.Classify(Found) > 1)
      fail(FindingKind::DisconnectedInterval,
           "the rematerializer leaves an interval in several components",
           to_string(Found));
  }
}

void RematChecks::checkVerifies() {
  if (std::optional<VerifierLog> Log = verifyWithIntervals(MF, LIS))
    fail(FindingKind::Rematerialization,
         Log->firstMessage() + " (after rematerialization)", Log->errors());
}

void RematChecks::compare(ArrayRef<Fingerprint::Entry> Found,
                          ArrayRef<Fingerprint::Entry> Expected,
                          StringRef Signature) {
  auto [Ours, Theirs] = std::mismatch(Found.begin(), Found.end(),
                                      Expected.begin(), Expected.end());
  if (Ours == Found.end() && Theirs == Expected.end())
    return;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  fail(FindingKind::Rematerialization, Signature,
       formatv("The first difference from the function without remats, which "
               "has {0} there:\n{1}",
               Theirs == Expected.end() ? "its end"
                                        : TII.getName(Theirs->Opcode),
               Ours == Found.end() ? "the end" : to_string(*Ours->MI)));
}

void RematChecks::checkValues(const Fingerprint &Reference) {
  compare(fingerprint().Reads, Reference.Reads,
          "a use reads another value after rematerialization");
}

void RematChecks::checkRestored(const Fingerprint &Reference) {
  compare(fingerprint().Code, Reference.Code,
          "a rollback does not restore the function");
}

} // namespace rafuzz
