#include "driver/commands/Options.h"
#include "model/Native.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Threading.h"

namespace rafuzz::options {

cl::opt<std::string> VariantSpec(
    "variant", cl::value_desc("V"), cl::init("stock"),
    cl::desc("The allocator to test: variant names or patch files, joined by "
             "commas"),
    cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Check), cl::sub(Replay),
    cl::sub(Reduce), cl::sub(Bisect), cl::sub(Build), cl::sub(Minimize),
    cl::sub(Coverage), cl::cat(Category));

cl::opt<std::string> Against("against", cl::value_desc("V"),
                             cl::desc("The variant to compare with"),
                             cl::sub(Fuzz), cl::sub(Check), cl::sub(Reduce),
                             cl::cat(Category));

cl::opt<std::string> Out("out", cl::value_desc("DIR"), cl::init("rafuzz-out"),
                         cl::desc("Where results go (default: rafuzz-out)"),
                         cl::sub(Merge), cl::sub(Minimize), cl::sub(Coverage),
                         cl::sub(Bisect), cl::sub(Reduce), cl::sub(Matrix),
                         cl::sub(Fuzz), cl::sub(Check), cl::sub(Gate),
                         cl::cat(Category));

cl::list<std::string> Generators("gen", cl::value_desc("G"), cl::CommaSeparated,
                                 cl::desc("Use only these generators"),
                                 cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Gate),
                                 cl::cat(Category));

cl::list<std::string>
    Targets("target", cl::value_desc("T"), cl::CommaSeparated,
            cl::desc("Use only these targets, named as in triples"),
            cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Check), cl::sub(Gate),
            cl::cat(Category));

cl::opt<uint64_t> Seed("seed", cl::value_desc("N"), cl::init(1),
                       cl::desc("The random seed (default: 1)"),
                       cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Gate),
                       cl::cat(Category));

cl::opt<bool> JSON("json", cl::desc("Print one JSON object instead of tables"),
                   cl::sub(Gate), cl::sub(Report), cl::sub(Merge),
                   cl::sub(Minimize), cl::sub(Coverage), cl::sub(Reduce),
                   cl::sub(Bisect), cl::sub(Matrix), cl::sub(Fuzz),
                   cl::sub(Check), cl::sub(Replay), cl::cat(Category));

cl::opt<bool> Execute("execute", cl::desc("Also run the file's main"),
                      cl::sub(Check), cl::sub(Reduce), cl::sub(Bisect),
                      cl::cat(Category));

cl::opt<bool> Trust("trust",
                    cl::desc("Compile the patches and execute the code of a "
                             "finding that you did not produce here"),
                    cl::sub(Replay), cl::sub(Reduce), cl::sub(Bisect),
                    cl::cat(Category));

cl::list<std::string> LLCs(
    "llc", cl::value_desc("PATH"), cl::CommaSeparated,
    cl::desc("Judge this llc from outside; bisect takes several, oldest first"),
    cl::sub(Fuzz), cl::sub(Check), cl::sub(Replay), cl::sub(Reduce),
    cl::sub(Bisect), cl::cat(Category));

cl::opt<EngineKind> Guide(
    "engine", cl::desc("What chooses the cases"), cl::init(EngineKind::Seeded),
    cl::values(clEnumValN(EngineKind::Seeded, "seeded",
                          "a random stream (default)"),
               clEnumValN(EngineKind::LibFuzzer, "libfuzzer",
                          "libFuzzer, guided by coverage"),
               clEnumValN(EngineKind::AFL, "afl", "AFL++, guided by coverage"),
               clEnumValN(EngineKind::Parent, "parent",
                          "only for the fuzz targets' own use")),
    cl::sub(Matrix), cl::sub(Fuzz), cl::cat(Category));

cl::opt<bool> ExitZero("exit-zero",
                       cl::desc("Exit with status 0 on findings too, so that a "
                                "scheduler does not retry"),
                       cl::sub(Fuzz), cl::sub(Merge), cl::cat(Category));

static cl::opt<Instrumentation>
    Sanitize("sanitize", cl::desc("Build the allocator with a sanitizer"),
             cl::init(Instrumentation::None),
             cl::values(clEnumValN(Instrumentation::Address, "address",
                                   "AddressSanitizer")),
             cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Check), cl::sub(Replay),
             cl::sub(Reduce), cl::sub(Build), cl::cat(Category));

static cl::opt<bool>
    Native("native",
           cl::desc("Run x86 code on the host, with AVX-512 if it has that"),
           cl::callback([](const bool &On) {
             On ? setenv(NativeVariable, "1", /*replace=*/1)
                : unsetenv(NativeVariable);
           }),
           cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Check), cl::sub(Replay),
           cl::sub(Reduce), cl::sub(Bisect), cl::cat(Category));

cl::opt<std::string> LLVMBuild(
    "llvm-build", cl::value_desc("DIR"),
    cl::desc(
        "Test the LLVM of this build folder, instead of the installed one"),
    cl::sub(cl::SubCommand::getAll()), cl::cat(Category));

static cl::opt<unsigned> Jobs("jobs", cl::value_desc("N"),
                              cl::desc("Parallel jobs (default: all cores)"),
                              cl::sub(cl::SubCommand::getAll()),
                              cl::cat(Category));

static cl::opt<uint64_t> Cases("cases", cl::value_desc("N"),
                               cl::desc("Stop after this many cases"),
                               cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Gate),
                               cl::cat(Category));

static cl::opt<std::string> Time(
    "time", cl::value_desc("60s"),
    cl::desc("Stop after this long, in s, m, h or d (default: 60s, for gate "
             "2m, and no limit for reduce or with --cases)"),
    cl::sub(Matrix), cl::sub(Fuzz), cl::sub(Gate), cl::sub(Reduce),
    cl::cat(Category));

std::vector<std::string> LLCFlags;

Expected<Variant> resolveVariant(StringRef Spec, StringRef Folder) {
  Expected<Variant> V = Variant::resolve(Spec, Folder);
  if (V && Sanitize.getNumOccurrences())
    V->Instrumented = Sanitize;
  return V;
}

unsigned jobs() { return hardware_concurrency(Jobs).compute_thread_count(); }

uint64_t caseLimit() { return Cases.getNumOccurrences() ? Cases : UINT64_MAX; }

Expected<double> timeLimit(double Default) {
  if (!Time.getNumOccurrences())
    return Cases.getNumOccurrences() ? 0 : Default;
  StringRef Digits = StringRef(Time).rtrim("smhd");
  double Unit = StringSwitch<double>(StringRef(Time).substr(Digits.size()))
                    .Cases({"", "s"}, 1)
                    .Case("m", 60)
                    .Case("h", 3600)
                    .Case("d", 86400)
                    .Default(0);
  double Amount = 0;
  if (!to_float(Digits, Amount) || !(Amount * Unit > 0))
    return makeError(
        "--time takes a duration such as 90s, 10m or 2h, not '{0}'",
        Time.getValue());
  return Amount * Unit;
}

Expected<Subjects> buildSubjects(StringRef DefaultBaseline) {
  if (!LLCs.empty()) {
    if (LLCs.size() > 1 || VariantSpec.getNumOccurrences() || !Against.empty())
      return makeError("--llc takes one program here, and no variant");
    Expected<std::string> Path = findProgram(LLCs.front());
    return Path ? Subjects::buildFor(*Path, jobs()) : Path.takeError();
  }
  Expected<Variant> Subject = resolveVariant(VariantSpec);
  if (!Subject)
    return Subject.takeError();
  StringRef BaselineSpec =
      Against.empty() ? DefaultBaseline : StringRef(Against);
  std::optional<Variant> Baseline;
  if (!BaselineSpec.empty())
    if (Error E = Variant::resolve(BaselineSpec).moveInto(Baseline))
      return E;
  return Subjects::build(std::move(*Subject), std::move(Baseline), jobs());
}

} // namespace rafuzz::options
