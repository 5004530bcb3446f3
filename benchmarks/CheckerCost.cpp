// Compares what the checker costs with what greedy costs on the same functions,
// in the same process. docs/checker.md has the method and the figures.

#include "driver/InputFile.h"
#include "driver/Worker.h"
#include "driver/variants/Build.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace rafuzz;

static cl::list<std::string> Paths(cl::Positional,
                                   cl::desc("[.ll, .bc or .mir files]"));
static cl::list<std::string> Flags("flag",
                                   cl::desc("An llc flag for the files"));
static ExitOnError Check("rafuzz-checker-cost: ");

namespace {
/// The sums of the lines of Mode::Meter.
struct Cost {
  enum { Size, GreedyTime, CheckerTime, GreedyMemory, CheckerMemory, Count };
  std::array<double, Count> Sums{};
  unsigned Functions = 0;

  void add(ArrayRef<double> Line) {
    for (auto [Sum, Value] : zip(Sums, Line))
      Sum += Value;
    ++Functions;
  }

  void print(const Twine &Label) const {
    auto Mean = [&](unsigned Column) { return Sums[Column] / Functions; };
    outs() << formatv("{0,-28} {1,9} {2,7:f0} {3,10:f1} {4,10:f1} {5,6:f2} "
                      "{6,10:f0} {7,10:f0}\n",
                      Label.str(), Functions, Mean(Size),
                      Mean(GreedyTime) / 1000, Mean(CheckerTime) / 1000,
                      Sums[CheckerTime] / Sums[GreedyTime], Mean(GreedyMemory),
                      Mean(CheckerMemory));
  }
};
} // namespace

static void measure(Worker &W, Request R,
                    function_ref<void(ArrayRef<double>)> Visit) {
  R.What = Mode::Meter;
  for (const Outcome &O : Check(W.run(R)))
    if (!O.AllocationFailed)
      for (const std::string &Line : O.Trace)
        Visit(Check(json::parse<std::vector<double>>(Line)));
}

/// Runs four batches of each generator on each of its targets.
static void measureGenerators(Worker &W) {
  Cost Total;
  for (const GeneratorInfo &G : W.catalogue()) {
    Cost Sum;
    for (const std::string &Target : G.Targets)
      measure(W,
              {.Generator = G.Name,
               .Target = Target,
               .Seed = 1,
               .Count = std::min<uint64_t>(4 * G.BatchSize, Request::MaxCount)},
              [&](ArrayRef<double> Line) {
                Sum.add(Line);
                Total.add(Line);
              });
    if (Sum.Functions)
      Sum.print(G.Name);
  }
  Total.print("all");
}

/// Groups the functions by size, in steps of half a decade.
static void measureFiles(Worker &W) {
  std::map<unsigned, Cost> BySize;
  for (const std::string &File : Check(listInputFiles(Paths)))
    measure(W, {.Input = Check(readInputFile(File, Flags, /*Execute=*/false))},
            [&](ArrayRef<double> Line) {
              unsigned From = 0;
              for (unsigned Step : {100, 500, 1500, 5000, 15000, 50000})
                From = Line[Cost::Size] >= Step ? Step : From;
              BySize[From].add(Line);
            });
  for (const auto &[From, Sum] : BySize)
    Sum.print("from " + Twine(From) + " instructions");
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(
      Argc, Argv, "The checker's cost on files, or else on generated cases");
  // The meter needs glibc's allocator, which can give back all that is free.
  std::unique_ptr<Worker> W =
      Check(Worker::start(Check(buildProgram({}, Program::Worker, 1)),
                          {"LD_PRELOAD=libstdc++.so.6:libc.so.6"}));
  outs() << "means for one function       functions    size  greedy us "
            "checker us  ratio  greedy KB checker KB\n";
  if (Paths.empty())
    measureGenerators(*W);
  else
    measureFiles(*W);
}
