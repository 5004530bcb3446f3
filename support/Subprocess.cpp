#include "support/Subprocess.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rafuzz {

// llvm::sys can redirect only to files, hence posix_spawn.
Expected<std::unique_ptr<Subprocess>>
Subprocess::start(ArrayRef<std::string> Arguments, int Folder) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return errorCodeToError(errnoAsErrorCode());
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  if (Folder >= 0)
    posix_spawn_file_actions_addfchdir_np(&Actions, Folder);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&Actions, Ends[1], Stream);
  posix_spawn_file_actions_addclosefrom_np(&Actions, STDERR_FILENO + 1);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char *> Words;
  for (const std::string &Argument : Arguments)
    Words.push_back(const_cast<char *>(Argument.c_str()));
  Words.push_back(nullptr);
  char *Environment[] = {nullptr};
  pid_t Pid;
  int Failure = posix_spawn(&Pid, Words[0], &Actions, &Attributes, Words.data(),
                            Environment);
  posix_spawn_file_actions_destroy(&Actions);
  posix_spawnattr_destroy(&Attributes);
  close(Ends[1]);
  if (Failure) {
    close(Ends[0]);
    return makeError("cannot start {0}: {1}", Arguments[0],
                     sys::StrError(Failure));
  }
  return std::unique_ptr<Subprocess>(new Subprocess(Pid, Ends[0]));
}

Expected<std::unique_ptr<Subprocess>>
Subprocess::startInScratch(ArrayRef<std::string> Arguments) {
  SmallString<64> Folder;
  if (auto EC = sys::fs::createUniqueDirectory("rafuzz", Folder))
    return makeError("cannot make a temporary folder: {0}", EC.message());
  int Descriptor = open(Folder.c_str(), O_DIRECTORY | O_CLOEXEC);
  rmdir(Folder.c_str());
  if (Descriptor < 0)
    return createFileError(Folder, errnoAsErrorCode());
  auto Process = start(Arguments, Descriptor);
  close(Descriptor);
  return Process;
}

Subprocess::~Subprocess() {
  shutdown(Link.descriptor(), SHUT_RDWR);
  close(Link.descriptor());
  sys::RetryAfterSignal(-1, waitpid, Pid, nullptr, 0);
}

bool Subprocess::hasHungUp() const {
  pollfd Poll = {Link.descriptor(), POLLRDHUP, 0};
  return poll(&Poll, 1, 0) != 0;
}

void Subprocess::kill() const { ::kill(-Pid, SIGKILL); }

Expected<std::string> findProgram(StringRef Name) {
  ErrorOr<std::string> Found =
      sys::findProgramByName(Name.empty() ? "." : Name);
  if (!Found || !sys::fs::can_execute(*Found))
    return makeError("there is no program '{0}'", Name);
  SmallString<128> Path(*Found);
  if (std::error_code EC = sys::fs::make_absolute(Path))
    return createFileError(Name, EC);
  return Path.str().str();
}

Expected<CommandResult> runCommand(ArrayRef<StringRef> Arguments) {
  Expected<std::string> Program = findProgram(Arguments[0]);
  if (!Program)
    return Program.takeError();
  SmallString<64> Paths[2];
  FileRemover Removers[2];
  for (unsigned I : {0, 1}) {
    if (auto EC = sys::fs::createTemporaryFile("rafuzz", "txt", Paths[I]))
      return makeError("cannot make a temporary file: {0}", EC.message());
    Removers[I].setFile(Paths[I]);
  }
  // sys::Wait does not tell which signal ended the program.
  std::string Message;
  pid_t Pid =
      sys::ExecuteNoWait(*Program, Arguments, std::nullopt,
                         {"", Paths[0].str(), Paths[1].str()}, 0, &Message)
          .Pid;
  int Status = 0;
  rusage Usage = {};
  if (!Pid || sys::RetryAfterSignal(-1, wait4, Pid, &Status, 0, &Usage) < 0)
    return makeError("cannot run {0}: {1}", *Program, Message);
  CommandResult Result = {WIFSIGNALED(Status) ? -WTERMSIG(Status)
                                              : WEXITSTATUS(Status)};
  for (timeval Time : {Usage.ru_utime, Usage.ru_stime})
    Result.CPUSeconds += Time.tv_sec + Time.tv_usec / 1e6;
  if (Error E = readFile(Paths[0]).moveInto(Result.Output))
    return E;
  if (Error E = readFile(Paths[1]).moveInto(Result.Errors))
    return E;
  return Result;
}

Error runChecked(ArrayRef<StringRef> Arguments) {
  Expected<CommandResult> Result = runCommand(Arguments);
  if (!Result)
    return Result.takeError();
  if (Result->Status == 0)
    return Error::success();
  return createStringError(StringRef(Result->Output + Result->Errors).rtrim());
}

std::string shellQuote(StringRef Word) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("+,-./:=@_").contains(C);
  };
  if (!Word.empty() && all_of(Word, IsPlain))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

} // namespace rafuzz
