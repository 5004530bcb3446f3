#include "fuzzers/csmith/Tools.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include <sys/socket.h>

namespace rafuzz::csmith {

/// Takes the place of csmith.h, which needs a C library.
constexpr StringLiteral Prelude = R"(
#define RANDOM_RUNTIME_H
#include <float.h>
#include <limits.h>
#include <stdint.h>
#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#include "safe_math.h"

uint64_t rafuzz_mix(uint64_t, uint64_t);
static uint64_t checksum;
// Unrolled, its checksum loops would be most of the code.
__attribute__((minsize)) int main(void);
#define platform_main_begin()
#define crc32_gentab()
#define printf(...)
#define transparent_crc(value, name, flag) checksum = rafuzz_mix(checksum, value)
#define platform_main_end(crc, flag) return checksum ^ checksum >> 32

static unsigned fuel = 300000;
__attribute__((no_sanitize("coverage"))) void __sanitizer_cov_trace_pc(void) {
  if (!--fuel)
    __builtin_debugtrap();
}
)";

/// All that the command prints, errors included.
static Expected<std::string> filter(std::vector<std::string> Command,
                                    StringRef Input) {
  Command.insert(Command.begin(), {paths::Prlimit, "--cpu=20"});
  auto Process = Subprocess::startInScratch(Command);
  if (!Process)
    return Process.takeError();
  const Channel &Link = (*Process)->channel();
  Link.write(Input);
  shutdown(Link.descriptor(), SHUT_WR);
  std::string Output;
  for (std::string Part; !(Part = Link.read(1 << 16)).empty();)
    Output += Part;
  return Output;
}

static Expected<std::string>
clang(const TargetSpec &Spec, std::vector<std::string> Flags, StringRef Input) {
  Flags.insert(Flags.begin(),
               {paths::Compiler, ("--target=" + Spec.Triple).str(), "-w", "-c",
                "-ffreestanding", "-fno-pic", "-fno-asynchronous-unwind-tables",
                "-Xclang", "-target-cpu", "-Xclang", Spec.CPU.str()});
  for (StringRef Feature : split(Spec.Features, ','))
    if (!Feature.empty())
      Flags.insert(Flags.end(),
                   {"-Xclang", "-target-feature", "-Xclang", Feature.str()});
  Flags.insert(Flags.end(), {"-", "-o", "-"});
  Expected<std::string> Output = filter(Flags, Input);
  if (Output && identify_magic(*Output) == file_magic::unknown)
    return makeError("clang fails: {0}", StringRef(*Output).split('\n').first);
  return Output;
}

static Expected<std::string> makeSource(ByteSource &Bytes) {
  std::vector<std::string> Command = {paths::Csmith, "--no-argc", "--concise"};
  auto Add = [&](const char *Option, uint64_t Value) {
    Command.insert(Command.end(), {Option, utostr(Value)});
  };
  Add("--seed", Bytes.bits(4));
  Add("--max-funcs", Bytes.between(3, 10));
  Add("--max-array-len-per-dim", Bytes.between(3, 6));
  for (const char *Option :
       {"--no-arrays", "--no-bitfields", "--no-divs", "--no-jumps",
        "--no-pointers", "--no-structs", "--no-unions", "--no-volatiles"})
    if (Bytes.oneIn(4))
      Command.emplace_back(Option);
  Expected<std::string> Source = filter(Command, "");
  if (Source && !StringRef(*Source).contains("platform_main_end"))
    return makeError("Csmith gives no program: {0}",
                     StringRef(*Source).split('\n').first);
  return Source;
}

Expected<std::string> makeBitcode(ByteSource &Bytes, const TargetSpec &Spec) {
  // Many programs are next to empty, and those take Csmith no time.
  constexpr size_t LeastBytes = 30000;
  Expected<std::string> Source = makeSource(Bytes);
  while (Source && Source->size() < LeastBytes)
    Source = makeSource(Bytes);
  if (!Source)
    return Source;
  // Most of a program folds away if clang knows what its globals start as. An
  // endless loop must stay one, and not become undefined.
  return clang(Spec,
               {"-xc", "-emit-llvm", Bytes.pick({"-O2", "-O3", "-O1", "-Os"}),
                Bytes.pick({"-finline-functions", "-fno-inline-functions"}),
                "-fno-finite-loops", "-nostdlibinc", "-I",
                paths::CsmithHeaders},
               (Prelude + "#define static\n" + *Source).str());
}

Expected<std::string> compileWithFuel(StringRef Bitcode,
                                      const TargetSpec &Spec) {
  return clang(Spec,
               {"-xir", "-O0", "-fsanitize-coverage=bb,trace-pc,no-prune"},
               Bitcode);
}

} // namespace rafuzz::csmith
