// The fuzz target of both libFuzzer and AFL++. It hands each input to a
// campaign and copies the allocator's features into the engine's counters. The
// allocator runs in a worker, so a known crash does not end the engine.

#include "engines/Wire.h"
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <utility>

using namespace rafuzz;
using namespace rafuzz::engine;

#ifdef RAFUZZ_AFL
extern uint8_t *Counters asm("__afl_area_ptr");
// Without compiled-in edges, AFL++ would take the map to be empty.
extern uint32_t LastCounter asm("__afl_final_loc");
[[gnu::constructor(101)]] static void claimMap() {
  LastCounter = NumCounters - 1;
}
#else
[[gnu::used,
  gnu::section(
      "__libfuzzer_extra_counters")]] static uint8_t Counters[NumCounters];
#endif

static int Socket;
static Answer Reply;

/// Returns the number of features.
static size_t awaitAnswer(Ticket Number) {
  while (true) {
    ssize_t Size = recv(Socket, &Reply, sizeof(Reply), 0);
    if (Size > 0 && Reply.Number == Number)
      return (Size - offsetof(Answer, Features)) / sizeof(Feature);
    // The campaign has ended, and has said why.
    if (Size == 0 || (Size < 0 && errno != EINTR))
      _exit(2);
  }
}

/// When the engine is started by hand, the campaign is its child.
static int startCampaign() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, Ends))
    _exit(2);
  if (fork() == 0) {
    dup2(Ends[1], STDIN_FILENO);
    closefrom(STDERR_FILENO + 1);
    auto Driver = std::filesystem::read_symlink("/proc/self/exe")
                      .replace_filename("rafuzz");
    execl("/bin/sh", "sh", "-fc",
          "exec \"$0\" fuzz --engine=parent $RAFUZZ_OPTIONS", Driver.c_str(),
          nullptr);
    _exit(2);
  }
  close(Ends[1]);
  return Ends[0];
}

int initialize() asm("LLVMFuzzerInitialize");
int initialize() {
  const char *Given = getenv(SocketVariable);
  Socket = Given ? std::stoi(Given) : startCampaign();
  if (!Given)
    awaitAnswer(0);
  return 0;
}

int testOneInput(const char *Data, size_t Size) asm("LLVMFuzzerTestOneInput");
int testOneInput(const char *Data, size_t Size) {
  static Question Input;
  static pid_t Self;
  // AFL++ keeps its forked targets stopped between inputs, where they would
  // not notice that all else is gone.
  if (std::exchange(Self, getpid()) != Self) {
#ifdef RAFUZZ_AFL
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    Input.Number = Ticket(Self) << 32;
  }
  ++Input.Number;
  Size = std::min(Size, sizeof(Input.Bytes));
  memcpy(Input.Bytes, Data, Size);
  while (send(Socket, &Input, offsetof(Question, Bytes) + Size, MSG_NOSIGNAL) <
             0 &&
         errno == EINTR)
    ;
  for (size_t I = 0, Count = awaitAnswer(Input.Number); I != Count; ++I)
    Counters[Reply.Features[I].Place % NumCounters] = Reply.Features[I].Count;
  if (Reply.HasNewFinding)
    abort();
  return 0;
}
