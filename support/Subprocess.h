#pragma once

#include "support/Channel.h"
#include "support/Errors.h"
#include <memory>

namespace rafuzz {

/// A long-lived child whose standard streams are all one Channel. It inherits
/// no other descriptor and no environment, and is out of the terminal's reach.
/// It must exit when the channel closes.
class Subprocess {
public:
  /// Folder is a descriptor of its working folder, if that is not ours.
  static Expected<std::unique_ptr<Subprocess>>
  start(ArrayRef<std::string> Arguments, int Folder = -1);
  /// Its working folder is a new one, which is already removed. So nothing is
  /// left there, however it ends.
  static Expected<std::unique_ptr<Subprocess>>
  startInScratch(ArrayRef<std::string> Arguments);
  Subprocess(const Subprocess &) = delete;
  /// Closes the channel, also for forked copies of it, and waits.
  ~Subprocess();

  const Channel &channel() const { return Link; }
  bool hasHungUp() const;
  /// Kills its process group.
  void kill() const;
  int id() const { return Pid; }

private:
  Subprocess(int Pid, int Descriptor) : Pid(Pid), Link(Descriptor) {}

  int Pid;
  Channel Link;
};

/// The full path of a program on the PATH, or of one given by its path.
Expected<std::string> findProgram(StringRef Name);

struct CommandResult {
  /// The exit status, or the negated number of the signal that ended it.
  int Status = 0;
  std::string Output, Errors;
  double CPUSeconds = 0;
};

/// Runs a program from the PATH to its end.
Expected<CommandResult> runCommand(ArrayRef<StringRef> Arguments);

/// The same, but any status other than zero is an error with the output.
Error runChecked(ArrayRef<StringRef> Arguments);

/// Text that a POSIX shell reads as exactly one word.
std::string shellQuote(StringRef Word);

} // namespace rafuzz
