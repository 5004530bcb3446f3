// The limit of rafuzz's speed: the fixed workload through the same worker and
// passes, with no oracle. scripts/bench times it.

#include "driver/Worker.h"
#include "driver/variants/Build.h"
#include "llvm/Support/CommandLine.h"

using namespace rafuzz;

static cl::opt<uint64_t> Cases("cases", cl::Required);
static cl::opt<uint64_t> Seed("seed", cl::Required);
static ExitOnError Check("rafuzz-limit: ");

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "The fixed workload, with no oracle");
  std::unique_ptr<Worker> W =
      Check(Worker::start(Check(buildProgram({}, Program::Worker, 1))));
  for (uint64_t First = 0; First < Cases; First += Request::MaxCount)
    Check(W->run(
        {.What = Mode::Bare,
         .Generator = "bench",
         .Target = "x86_64",
         .Seed = Seed,
         .First = First,
         .Count = std::min<uint64_t>(Request::MaxCount, Cases - First)}));
}
