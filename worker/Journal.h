#pragma once

#include "allocator/Observers.h"
#include "oracles/Recompiler.h"
#include "oracles/Verdicts.h"
#include "worker/Death.h"
#include "worker/Protocol.h"

namespace rafuzz {

/// The results of one request so far, in storage that the supervisor shares
/// with the children it forks. Whatever a child has written outlives it.
class Journal : public Verdicts {
public:
  struct Progress {
    /// The case in hand, counted from the request's first.
    unsigned Offset = 0;
    Phase Stage = Phase::BeforeAllocator;
    /// The input has been parsed or generated, so a crash is LLVM's fault.
    bool IsLoaded = false;
    /// Of the compilation in progress, or of the one whose code runs.
    CompilePurpose Purpose = CompilePurpose::Check;
    /// Execution is linking or running code.
    bool Executing = false;
    Death End;
    /// The driver has the results.
    bool Answered = false;
  };

  Journal();

  /// Waits for the driver's next request. Nothing if the driver is gone.
  std::optional<Request> beginRequest(const Channel &From);
  /// The one that this process or a child has last begun.
  Request currentRequest();
  void sendResults(const Channel &To, unsigned Count);

  /// Keeps what LLVM prints in this process away from the driver's channel.
  void captureOutput();
  /// What was captured since the last call.
  std::string takeOutput();

  Progress &progress() { return Shared->Now; }
  Measures &measures() { return Shared->Cases[Shared->Now.Offset]; }

  void note(NoteKind Kind, StringRef First, StringRef Second = "",
            OracleKind Oracle = {});
  /// Those of the case that has just ended.
  void noteFeatures(bool All);
  /// Records LLVM's reasons, including those it has printed. If the case has a
  /// finding, that stands, and only the rest of the input is unsupported.
  void noteRejection(const Twine &Message);

  /// LLVM refuses the input after loading it, which its RUN line may expect.
  void noteRefusal(const Twine &Message, bool IsExpected);
  void setTarget(StringRef Triple);

  void pass(OracleKind Oracle) override;
  void fail(Finding F) override;
  void amend(Finding F) override;
  void unsupported(OracleKind Oracle, const Twine &Reason) override;
  [[noreturn]] void abandon() override;
  [[noreturn]] void reject(const Twine &Message) override;

private:
  void noteFinding(NoteKind Kind, Finding &F);

  struct Memory {
    Progress Now;
    Measures Cases[Request::MaxCount];
  };

  Memory *Shared;
  /// Files in memory.
  int Notes, Printed, Asked;
};

} // namespace rafuzz
