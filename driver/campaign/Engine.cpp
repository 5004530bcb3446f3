#include "driver/campaign/Engine.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rafuzz {

Expected<std::unique_ptr<Engine>>
Engine::start(const EnginePlan &Plan, const CaseCodec &Codec, StringRef Out) {
  std::unique_ptr<Engine> E(new Engine(Codec));
  if (Plan.Kind == EngineKind::Parent) {
    E->Socket = STDIN_FILENO;
    E->Asked.Number = 0;
    E->answer({}, /*HasNewFinding=*/false);
    return E;
  }
  SmallString<128> Prefix(Out);
  Prefix.append({"/", FolderPrefix});
  std::error_code EC = sys::fs::make_absolute(Prefix);
  if (!EC)
    EC = sys::fs::createUniqueDirectory(Prefix, E->Folder);
  if (EC)
    return createFileError(Out, EC);
  if (Error Failure = E->writeInputs(Plan))
    return Failure;
  if (Error Failure = E->spawn(Plan))
    return Failure;
  return E;
}

Error Engine::writeInputs(const EnginePlan &Plan) {
  std::vector<std::string> Inputs = Codec.starters(Plan.Seed);
  Expected<std::vector<std::string>> Files =
      Plan.CorpusRoot.empty() ? std::vector<std::string>()
                              : findFiles(Plan.CorpusRoot, {".bin"});
  if (!Files)
    return Files.takeError();
  for (const std::string &File : *Files)
    if (std::optional<std::string> Bytes = expectedToOptional(readFile(File));
        Bytes && Codec.knows(*Bytes))
      Inputs.push_back(std::move(*Bytes));
  for (const std::string &Bytes : Inputs)
    if (Error E = writeFile(Folder + "/in/" + digest(Bytes), Bytes))
      return E;
  return Error::success();
}

Error Engine::spawn(const EnginePlan &Plan) {
  std::string In = (Folder + "/in").str(), Log = (Folder + "/log").str();
  std::string Seed = std::to_string(uint32_t(Plan.Seed) | 1);
  std::string Targets = paths::Build + std::string("/bin/rafuzz-");
  // Neither may time a case: it also waits while the campaign does other work.
  std::vector<std::string> Command = {Targets + "libfuzzer",
                                      In,
                                      "-seed=" + Seed,
                                      "-timeout=0",
                                      "-reload=0",
                                      "-max_len=8192",
                                      "-len_control=0",
                                      "-entropic_scale_per_exec_time=1",
                                      "-report_slow_units=100000",
                                      "-verbosity=0"};
  if (Plan.Kind == EngineKind::AFL) {
    Expected<std::string> AFL = findProgram("afl-fuzz");
    if (!AFL)
      return AFL.takeError();
    Command = {*AFL,
               "-i",
               In,
               "-o",
               (Folder + "/out").str(),
               "-s",
               Seed,
               "-t",
               "3600000",
               "-G",
               "8192",
               "--",
               Targets + "afl"};
  }
  Expected<std::string> Setpriv = findProgram("setpriv");
  if (!Setpriv)
    return Setpriv.takeError();
  Command.insert(Command.begin(), {*Setpriv, "--pdeathsig=TERM"});

  // No other engine may inherit this one's end of the socket.
  static std::mutex Spawning;
  std::lock_guard Guard(Spawning);
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Ends))
    return errorCodeToError(errnoAsErrorCode());
  Socket = Ends[0];
  fcntl(Ends[1], F_SETFD, 0);
  std::string Variable = formatv("{0}={1}", engine::SocketVariable, Ends[1]);
  StringRef Environment[] = {Variable,
                             "AFL_NO_UI=1",
                             "AFL_NO_AFFINITY=1",
                             "AFL_SKIP_CPUFREQ=1",
                             "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1",
                             "AFL_FAST_CAL=1",
                             "AFL_DISABLE_TRIM=1"};
  std::string Message;
  Pid = sys::ExecuteNoWait(*Setpriv, to_vector_of<StringRef>(Command),
                           Environment, {"", Log, Log}, 0, &Message, nullptr,
                           nullptr, /*DetachProcess=*/true)
            .Pid;
  close(Ends[1]);
  return Pid ? Error::success() : createStringError(Message);
}

Engine::~Engine() {
  close(Socket);
  if (Pid) {
    kill(Pid, SIGTERM);
    kill(Pid, SIGCONT);
    sys::RetryAfterSignal(-1, waitpid, Pid, nullptr, 0);
  }
  if (!Folder.empty())
    (void)sys::fs::remove_directories(Folder);
}

Expected<std::optional<Request>> Engine::next() {
  pollfd Poll = {Socket, POLLIN, 0};
  if (poll(&Poll, 1, 100) <= 0)
    return std::nullopt;
  constexpr ssize_t Header = offsetof(engine::Question, Bytes);
  ssize_t Size = recv(Socket, &Asked, sizeof(Asked), 0);
  if (Size < Header) {
    Ended = true;
    if (Proposed || !Pid)
      return std::nullopt;
    return makeError(
        "the engine does not start:\n{0}",
        expectedToOptional(readFile(Folder + "/log")).value_or(""));
  }
  Request R = Codec.decode({Asked.Bytes, size_t(Size - Header)});
  R.WantsFeatures = true;
  // Now and then a fresh child, so that nothing builds up in it.
  R.KeepChild = ++Proposed % 512;
  return R;
}

void Engine::answer(const Outcome &O, bool HasNewFinding) {
  // A case with a finding counts as dull, or the engine would breed more of it.
  ArrayRef<Feature> Features =
      ArrayRef(O.Features)
          .take_front(O.Findings.empty() && O.Rejection.empty()
                          ? std::size(Reply.Features)
                          : 1);
  Reply.Number = Asked.Number;
  // An engine of ours carries on: the campaign has saved the finding.
  Reply.HasNewFinding = HasNewFinding && !Pid;
  copy(Features, Reply.Features);
  send(Socket, &Reply,
       offsetof(engine::Answer, Features) + Features.size() * sizeof(Feature),
       MSG_NOSIGNAL);
}

} // namespace rafuzz
