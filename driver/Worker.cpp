#include "driver/Worker.h"
#include "driver/Interrupts.h"
#include "driver/Stopwatch.h"
#include "model/Native.h"
#include "llvm/ADT/StringExtras.h"
#include <poll.h>
#include <sys/socket.h>

namespace rafuzz {

Expected<std::unique_ptr<Worker>>
Worker::start(StringRef Program, ArrayRef<std::string> Environment) {
  auto W = std::make_unique<Worker>();
  W->Program = Program;
  W->Environment = Environment;
  if (runsNatively())
    W->Environment.push_back(formatv("{0}=1", NativeVariable));
  // Someone may kill it as it starts.
  if (errorToBool(W->launch()))
    if (Error E = W->launch())
      return E;
  return W;
}

Error Worker::launch() {
  std::vector<std::string> Command = {Program};
  if (!Environment.empty()) {
    Command = {"/usr/bin/env"};
    append_range(Command, Environment);
    Command.push_back(Program);
  }
  if (Error E = Subprocess::start(Command).moveInto(Process))
    return E;
  std::optional<std::string> List = Process->channel().receiveFrame();
  std::optional<std::string> Count = Process->channel().receiveFrame();
  if (!Count || !to_integer(*Count, Edges))
    return makeError("the worker {0} does not start", Program);
  return json::parse<Catalogue>(*List).moveInto(Generators);
}

/// Consumes heartbeats until the reply begins or the channel closes. Returns
/// false after TimeoutSeconds without a heartbeat, or if an interrupt cancels
/// the request.
static bool waitForReply(const Channel &Link, double TimeoutSeconds,
                         const Stopwatch &SinceRequest) {
  // The signal may be delivered to another thread, so poll() must time out.
  constexpr int PollMilliseconds = 100;
  for (Stopwatch SinceHeartbeat; SinceHeartbeat.seconds() < TimeoutSeconds &&
                                 !isGracePeriodOver(SinceRequest.seconds());) {
    pollfd Poll = {Link.descriptor(), POLLIN, 0};
    if (poll(&Poll, 1, PollMilliseconds) <= 0)
      continue;
    uint64_t FrameSize = 0;
    if (recv(Link.descriptor(), &FrameSize, sizeof(FrameSize), MSG_PEEK) !=
            sizeof(FrameSize) ||
        FrameSize)
      return true;
    Link.receiveFrame();
    SinceHeartbeat = {};
  }
  return false;
}

Expected<std::vector<Outcome>> Worker::run(const Request &R) {
  // A worker that is killed or falls silent is replaced. The wait is several
  // times a case's CPU limit, and grows in case the machine is merely busy.
  constexpr unsigned MaxAttempts = 5;
  timeval Patience = {R.Generator.empty() || !R.LLC.empty() ? 600 : 40, 0};
  Stopwatch SinceRequest;
  for (unsigned Attempt = 0; Attempt != MaxAttempts; ++Attempt) {
    if (Attempt && errorToBool(launch()))
      continue;
    const Channel &Link = Process->channel();
    setsockopt(Link.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &Patience,
               sizeof(Patience));
    if (Link.sendFrame(encodeRequest(R)) &&
        waitForReply(Link, Patience.tv_sec, SinceRequest))
      if (auto Outcomes = receiveOutcomes(Link))
        return std::move(*Outcomes);
    Process->kill();
    if (isGracePeriodOver(SinceRequest.seconds()))
      return make_error<InterruptedError>();
    Patience.tv_sec *= 2;
  }
  return makeError("the worker {0} keeps dying", Program);
}

} // namespace rafuzz
