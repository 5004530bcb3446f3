#include "driver/variants/Build.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"

namespace rafuzz {

static cl::opt<Program> Which(
    "program", cl::desc("What to link the variant's allocator into"),
    cl::init(Program::Worker),
    cl::values(clEnumValN(Program::Worker, "worker", "rafuzz's own (default)"),
               clEnumValN(Program::LLC, "llc", "a plain llc, without probes"),
               clEnumValN(Program::ISelFuzzer, "llvm-isel-fuzzer",
                          "LLVM's libFuzzer target")),
    cl::sub(options::Build), cl::cat(options::Category));

Expected<ExitStatus> runBuild() {
  Expected<Variant> V = options::resolveVariant(options::VariantSpec);
  if (!V)
    return V.takeError();
  Expected<std::string> Path = buildProgram(*V, Which, options::jobs());
  if (!Path)
    return Path.takeError();
  outs() << *Path << '\n';
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
