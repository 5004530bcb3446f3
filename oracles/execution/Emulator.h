#pragma once

#include "model/TargetSpec.h"
#include "oracles/execution/Linker.h"
#include "support/Subprocess.h"

namespace rafuzz {

struct RunResult {
  enum Ending { Returned, DamagedRegister, Died } How = Died;
  uint64_t Value = 0;
  /// For the other endings, a sentence on what happened.
  std::string Detail;
  /// The wire::Signal that it died of, if that is known.
  uint64_t Signal = 0;

  /// The Value of a main that returns an integer of this width.
  uint64_t asInteger(unsigned Width, const TargetSpec &Spec) const;
};

/// A confined process that runs one program after another: the target's runner
/// in qemu-user, or by itself for native x86.
class Emulator {
public:
  /// The target's emulator, started or replaced if need be. Forked children go
  /// on using their parent's.
  static Expected<Emulator &> get(const TargetSpec &Spec);

  /// Fails if the program does not link, or if its ending cannot be told.
  Expected<RunResult> run(StringRef Object, unsigned Milliseconds);

  /// Call after a program has misbehaved: it may have damaged the runner.
  void stop();

private:
  Error startIfDown();
  /// What comes back for a message: a reply, or else at least a part of what
  /// was printed.
  std::string exchange(StringRef Message, unsigned Milliseconds);

  const TargetSpec *Spec = nullptr;
  std::unique_ptr<Subprocess> Process;
  /// The runner's functions, which programs may call.
  StringMap<uint64_t> Symbols;
};

void stopEmulators();

} // namespace rafuzz
