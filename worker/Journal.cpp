#include "worker/Journal.h"
#include "worker/Features.h"
#include "worker/LineStates.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ScopedPrinter.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace rafuzz {

static int createMemoryFile(const char *Name) {
  int File = memfd_create(Name, MFD_CLOEXEC);
  if (File < 0 || fcntl(File, F_SETFL, O_APPEND))
    reportFatalUsageError("cannot make a file in memory");
  return File;
}

/// Returns the file's content and empties it.
static std::string drain(int File) {
  std::string Content(lseek(File, 0, SEEK_END), 0);
  if (pread(File, Content.data(), Content.size(), 0) < 0 || ftruncate(File, 0))
    reportFatalUsageError("cannot read a file in memory");
  return Content;
}

Journal::Journal()
    : Notes(createMemoryFile("notes")), Printed(createMemoryFile("output")),
      Asked(createMemoryFile("request")) {
  void *Block = mmap(nullptr, sizeof(Memory), PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Block == MAP_FAILED)
    reportFatalUsageError("cannot map shared memory");
  Shared = static_cast<Memory *>(Block);
}

static void append(int File, StringRef Bytes) {
  raw_fd_ostream(File, /*shouldClose=*/false, /*unbuffered=*/true) << Bytes;
}

std::optional<Request> Journal::beginRequest(const Channel &From) {
  std::optional<std::string> Frame = From.receiveFrame();
  if (!Frame)
    return std::nullopt;
  drain(Asked);
  append(Asked, *Frame);
  Request R = decodeRequest(*Frame);
  Shared->Now = {};
  std::fill_n(Shared->Cases, R.Count, Measures());
  return R;
}

Request Journal::currentRequest() {
  std::string Frame = drain(Asked);
  append(Asked, Frame);
  return decodeRequest(Frame);
}

void Journal::sendResults(const Channel &To, unsigned Count) {
  progress().Answered = true;
  To.sendFrame(bytesOf(Shared->Cases).take_front(Count * sizeof(Measures)));
  To.sendFrame(drain(Notes));
}

void Journal::captureOutput() {
  dup2(Printed, STDOUT_FILENO);
  dup2(Printed, STDERR_FILENO);
}

std::string Journal::takeOutput() { return drain(Printed); }

void Journal::note(NoteKind Kind, StringRef First, StringRef Second,
                   OracleKind Oracle) {
  append(Notes, encodeNote(progress().Offset, Kind, Oracle, First, Second));
}

void Journal::noteFeatures(bool All) {
  if (std::string Lines = takeLineStates(); !Lines.empty())
    note(NoteKind::Lines, Lines);
  std::vector<Feature> Found = takeFeatures(All);
  if (!Found.empty())
    note(NoteKind::Features, {reinterpret_cast<const char *>(Found.data()),
                              Found.size() * sizeof(Feature)});
}

void Journal::noteRejection(const Twine &Message) {
  std::string Text = takeOutput() + Message.str();
  if (progress().Purpose == CompilePurpose::Reference)
    return unsupported(OracleKind::Execution, "the reference allocator fails");
  if (progress().Purpose == CompilePurpose::Attribution)
    return;
  if (measures().Failed.Values != OracleCounts().Values)
    return unsupported(OracleKind::Crash,
                       "LLVM reports an error outside the allocator");
  // The verifier prints the whole function before it gets to the point.
  size_t Point = Text.find("*** Bad machine code");
  StringRef Reason =
      StringRef(Text).substr(Point == std::string::npos ? 0 : Point).trim();
  note(NoteKind::Rejection, Reason.empty() ? "LLVM gives no reason" : Reason);
}

void Journal::pass(OracleKind Oracle) { ++measures().Passed[Oracle]; }

void Journal::noteRefusal(const Twine &Message, bool IsExpected) {
  if (IsExpected)
    measures().FailedAsExpected = true;
  else
    noteRejection(Message);
}

void Journal::setTarget(StringRef Triple) {
  auto &Target = measures().Target;
  Target.fill(0);
  copy(Triple.take_front(Target.size() - 1), Target.begin());
}

void Journal::noteFinding(NoteKind Kind, Finding &F) {
  F.Target = measures().Target.data();
  note(Kind, to_string(toJSON(F)), F.Evidence);
}

void Journal::fail(Finding F) {
  ++measures().Failed[F.Oracle];
  noteFinding(NoteKind::Finding, F);
}

void Journal::amend(Finding F) { noteFinding(NoteKind::Amendment, F); }

void Journal::unsupported(OracleKind Oracle, const Twine &Reason) {
  note(NoteKind::Unsupported, Reason.str(), "", Oracle);
}

void Journal::abandon() {
  endFeatures();
  progress().End.Why = Death::Abandoned;
  _exit(EXIT_FAILURE);
}

void Journal::reject(const Twine &Message) {
  noteRejection(Message);
  Journal::abandon();
}

} // namespace rafuzz
