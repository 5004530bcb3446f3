#include "worker/Diagnostics.h"
#include "allocator/PassNames.h"
#include "model/CrashFinding.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"

namespace rafuzz {
namespace {

class CaseDiagnosticHandler : public DiagnosticHandler {
public:
  CaseDiagnosticHandler(const Case &Input, Journal &Log)
      : Input(Input), Log(Log),
        EmitsRemarks(any_of(Input.Flags, [](StringRef Flag) {
          return Flag.starts_with("-pass-remarks-missed=");
        })) {}

  /// LLVM's own filter cannot be reset, so one case's would stay for the next.
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return EmitsRemarks && DiagnosticHandler::isMissedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override { return EmitsRemarks; }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error)
      handleError(Info);
    return true;
  }

  std::string FirstError;

private:
  void handleError(const DiagnosticInfo &Info);

  const Case &Input;
  Journal &Log;
  bool EmitsRemarks;
};

} // namespace

void CaseDiagnosticHandler::handleError(const DiagnosticInfo &Info) {
  std::string Message;
  raw_string_ostream OS(Message);
  DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  if (FirstError.empty())
    FirstError = Message;

  const Journal::Progress &Now = Log.progress();
  if (Now.Executing || Now.Purpose != CompilePurpose::Check)
    return;
  bool IsExpected = Now.IsLoaded && Input.ExpectsError;
  // A failed allocation is the exhaustion oracle's matter, and explains any
  // error that follows it. A cut-off is reported before the probe sees it.
  if (Now.Stage != Phase::BeforeAllocator &&
      (Log.measures().AllocationFailed ||
       StringRef(Message).contains("register allocation failed"))) {
    Log.measures().FailedAsExpected = IsExpected;
    return;
  }
  if (Now.Stage == Phase::InAllocator && !IsExpected)
    Log.fail(createCrashFinding(FindingKind::Diagnostic,
                                normalizeErrorMessage(Message), "",
                                getRunningPass(), Message));
  else
    Log.noteRefusal(Message, IsExpected);
  Log.abandon();
}

void routeDiagnostics(LLVMContext &Context, const Case &Input, Journal &Log) {
  Context.setDiagnosticHandler(
      std::make_unique<CaseDiagnosticHandler>(Input, Log));
}

std::string takeFirstError(LLVMContext &Context) {
  auto *Handler = const_cast<DiagnosticHandler *>(Context.getDiagHandlerPtr());
  return std::exchange(
      static_cast<CaseDiagnosticHandler *>(Handler)->FirstError, "");
}

} // namespace rafuzz
