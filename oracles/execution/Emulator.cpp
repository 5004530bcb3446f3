#include "oracles/execution/Emulator.h"
#include "model/Native.h"
#include "runner/Wire.h"
#include "support/Paths.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/xxhash.h"
#include <sys/resource.h>
#include <sys/socket.h>

namespace rafuzz {

uint64_t RunResult::asInteger(unsigned Width, const TargetSpec &Spec) const {
  // There the first of two result registers holds the high half.
  bool IsHigh = Width <= 32 && Triple(Spec.Triple).isPPC32();
  return (IsHigh ? Value >> 32 : Value) & maxUIntN(std::min(Width, 64U));
}

static auto &Emulators = *new StringMap<Emulator>;

Expected<Emulator &> Emulator::get(const TargetSpec &Spec) {
  Emulator &E = Emulators[Spec.Name];
  E.Spec = &Spec;
  if (Error Failure = E.startIfDown())
    return Failure;
  return E;
}

void Emulator::stop() {
  if (Process)
    Process->kill();
  Process.reset();
}

void stopEmulators() {
  for (auto &Entry : Emulators)
    Entry.second.stop();
}

/// Leaves a process that has loaded all it needs no way to open a file or a
/// socket, to fork, or to take much more memory.
static bool confine(pid_t Process) {
  for (auto [Resource, Value] : {std::pair{RLIMIT_NOFILE, 0},
                                 {RLIMIT_FSIZE, 0},
                                 {RLIMIT_CORE, 0},
                                 {RLIMIT_NPROC, 0},
                                 {RLIMIT_DATA, 512 << 20}}) {
    const rlimit Limit = {rlim_t(Value), rlim_t(Value)};
    if (prlimit(Process, Resource, &Limit, nullptr))
      return false;
  }
  return true;
}

Error Emulator::startIfDown() {
  if (Process && !Process->hasHungUp())
    return Error::success();
  stop();
  std::string Runner = formatv("{0}/lib/runner-{1}", paths::Build, Spec->Name);
  if (Symbols.empty()) {
    auto File = object::ObjectFile::createObjectFile(Runner);
    if (!File)
      return createFileError(Runner, File.takeError());
    for (const object::SymbolRef &Symbol : File->getBinary()->symbols())
      Symbols[cantFail(Symbol.getName())] = cantFail(Symbol.getAddress());
  }

  std::vector<std::string> Command = {Runner};
  if (!runsNatively() || !Triple(Spec->Triple).isX86())
    Command = {(paths::QemuFolder + ("/" + Spec->Qemu)).str(), "-cpu",
               Spec->QemuCPU.str(), Runner};
  else if (!__builtin_cpu_supports("x86-64-v3"))
    return makeError("--native needs a host with AVX2");
  if (Error E = Subprocess::startInScratch(Command).moveInto(Process))
    return E;
  std::string Greeting = exchange("", 1000);
  if (Greeting == bytesOf(wire::Reply()) && confine(Process->id()))
    return Error::success();
  stop();
  return makeError("the runner does not start: {0}",
                   StringRef(Greeting).trim(StringRef("\0\n", 2)));
}

std::string Emulator::exchange(StringRef Message, unsigned Milliseconds) {
  // The runner limits CPU time. This is for one that sleeps or is stopped.
  const timeval Patience = {4 + Milliseconds / 100, 0};
  const Channel &Link = Process->channel();
  for (int Direction : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(Link.descriptor(), SOL_SOCKET, Direction, &Patience,
               sizeof(Patience));
  if (!Link.write(Message))
    return "";
  std::string Answer = Link.read(sizeof(wire::Reply));
  return StringRef(Answer).starts_with("qemu") ? Answer + Link.read(200)
                                               : Answer;
}

static RunResult interpret(const wire::Reply &R, unsigned Milliseconds) {
  if (R.Signal == wire::OutOfTime)
    return {RunResult::Died, 0,
            formatv("runs for more than {0} ms", Milliseconds), R.Signal};
  if (R.Signal)
    return {RunResult::Died, 0,
            formatv("traps with signal {0} ({1})", uint64_t(R.Signal),
                    strsignal(R.Signal)),
            R.Signal};
  if (R.Damaged)
    return {RunResult::DamagedRegister, R.Result,
            formatv("changes the callee-saved register at offset {0} of the "
                    "runner's save area",
                    R.Damaged - 1)};
  return {RunResult::Returned, R.Result, ""};
}

Expected<RunResult> Emulator::run(StringRef Object, unsigned Milliseconds) {
  Expected<Image> Program = linkImage(Object, Symbols);
  if (!Program)
    return Program.takeError();
  wire::Program Header = {xxh3_64bits(Object),  Program->Code.size(),
                          Program->Data.size(), Program->Entry,
                          Program->TOC,         Milliseconds,
                          canRunAVX512()};
  std::string Message = (bytesOf(Header) + Program->Code + Program->Data).str();

  // A runner that was killed, stopped or left in the middle of an exchange says
  // nothing about this program, which gets a new one.
  std::string Answer;
  for (unsigned Attempts = 2; Attempts--; stop()) {
    if (Error E = startIfDown())
      return E;
    Answer = exchange(Message, Milliseconds);
    wire::Reply Reply;
    if (Answer.size() != sizeof(Reply))
      continue;
    memcpy(&Reply, Answer.data(), sizeof(Reply));
    if (Reply.Tag != Header.Tag)
      continue;
    if (Reply.Signal || Reply.Damaged)
      stop();
    return interpret(Reply, Milliseconds);
  }
  if (Answer.empty())
    return makeError("the runner ends or stalls without a reply");
  return RunResult{RunResult::Died, 0,
                   ("prints: " + StringRef(Answer).trim()).str()};
}

} // namespace rafuzz
