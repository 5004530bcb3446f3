// Csmith's programs. Making one costs far more than allocating it, so a series
// of neighbouring cases shares a program, and differs in its flags.

#include "fuzzers/Flags.h"
#include "fuzzers/csmith/Tools.h"
#include "oracles/execution/Emulator.h"
#include "runner/Wire.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include <sys/mman.h>

namespace rafuzz {
namespace {

constexpr unsigned SeriesLength = 64;

/// The program in hand. It is shared between processes, so that a case that
/// crashes does not take it along.
struct Program {
  /// Set last. Null while there is none.
  const TargetSpec *Spec;
  uint64_t Seed, Series;
  /// Why the series has no program, or else empty.
  char Dropped[200];
  uint32_t Checksum;
  size_t Size;
  char Bitcode[4 << 20];
};

} // namespace

static Program &Last = *static_cast<Program *>(
    mmap(nullptr, sizeof(Program), PROT_READ | PROT_WRITE,
         MAP_SHARED | MAP_ANONYMOUS, -1, 0));

static Expected<RunResult> runWithFuel(StringRef Bitcode,
                                       const TargetSpec &Spec) {
  // Several times what the fuel lasts.
  constexpr unsigned Milliseconds = 3000;
  Expected<std::string> Object = csmith::compileWithFuel(Bitcode, Spec);
  if (!Object)
    return Object.takeError();
  Expected<Emulator &> Runner = Emulator::get(Spec);
  if (!Runner)
    return Runner.takeError();
  return Runner->run(*Object, Milliseconds);
}

static Error makeProgram(ByteSource Bytes, const TargetSpec &Spec) {
  Expected<std::string> Bitcode = csmith::makeBitcode(Bytes, Spec);
  if (!Bitcode)
    return Bitcode.takeError();
  if (Bitcode->size() > sizeof(Last.Bitcode))
    return makeError("the Csmith program is too large");
  Expected<RunResult> Run = runWithFuel(*Bitcode, Spec);
  if (!Run)
    return Run.takeError();
  if (Run->How != RunResult::Returned)
    return makeError("the Csmith program {0}", Run->Signal == wire::Breakpoint
                                                   ? "does not terminate"
                                                   : Run->Detail);
  Last.Checksum = Run->asInteger(32, Spec);
  Last.Size = Bitcode->copy(Last.Bitcode, Bitcode->size());
  return Error::success();
}

static Error loadProgram(const Workbench &Bench) {
  uint64_t Series = Bench.Index / SeriesLength;
  if (Last.Spec != &Bench.Spec || Last.Seed != Bench.Seed ||
      Last.Series != Series) {
    Last.Spec = nullptr;
    std::string Reason =
        toString(makeProgram({~Bench.Seed, Series}, Bench.Spec));
    Last.Dropped[Reason.copy(Last.Dropped, sizeof(Last.Dropped) - 1)] = 0;
    Last.Seed = Bench.Seed;
    Last.Series = Series;
    Last.Spec = &Bench.Spec;
  }
  if (*Last.Dropped)
    return createStringError(StringRef(Last.Dropped));
  auto Whole = parseBitcodeFile({{Last.Bitcode, Last.Size}, "csmith"},
                                Bench.M.getContext());
  if (!Whole)
    return Whole.takeError();
  // Take only what main needs, and leave the choice of a CPU to the flags.
  Bench.M.getOrInsertFunction("main",
                              (*Whole)->getFunction("main")->getFunctionType());
  if (Linker::linkModules(Bench.M, std::move(*Whole), Linker::LinkOnlyNeeded))
    return makeError("the Csmith program does not link");
  for (Function &F : Bench.M)
    for (StringRef Name : {"target-cpu", "target-features", "tune-cpu"})
      F.removeFnAttr(Name);
  Bench.Input.Expected = Last.Checksum;
  return Error::success();
}

extern const Generator CsmithGenerator = {
    .Name = "csmith",
    .Family = "",
    .BatchSize = SeriesLength / 2,
    .Executes = true,
    .Supports = [](const TargetSpec &Spec) { return !Spec.Qemu.empty(); },
    .Plan =
        [](ByteSource &Bytes, const TargetSpec &Spec) {
          // C keeps few values live, so it takes this much to make it spill.
          Case C = planCase(Bytes, Spec, "input.ll", Bytes.between(4, 6));
          planExecution(Bytes, Spec, C);
          return C;
        },
    .Build =
        [](const Workbench &Bench) {
          if (Error E = loadProgram(Bench))
            *Bench.Dropped = toString(std::move(E));
        },
};

} // namespace rafuzz
