#pragma once

#include "driver/campaign/Campaign.h"
#include "llvm/Support/CommandLine.h"

/// Every subcommand, and every option that more than one of them has.
namespace rafuzz::options {

// Inline, so that they exist before the options of any file refer to them.
inline cl::SubCommand Matrix("matrix",
                             "Judge each shipped variant against stock");
inline cl::SubCommand Fuzz("fuzz", "Run generated cases through the allocator");
inline cl::SubCommand Check("check", "Judge .ll, .bc or .mir files");
inline cl::SubCommand Replay("replay", "Run saved findings again");
inline cl::SubCommand Reduce("reduce",
                             "Shrink a finding or file to a lit test");
inline cl::SubCommand
    Bisect("bisect", "Find the release, patch or commit that brings a finding");
inline cl::SubCommand Gate("gate", "Judge a patch before it is merged");
inline cl::SubCommand Merge("merge", "Join campaigns or shards in one folder");
inline cl::SubCommand Report("report", "Write one HTML page on a campaign");
inline cl::SubCommand Minimize("minimize",
                               "Keep the fewest inputs that cover the same");
inline cl::SubCommand
    Coverage("coverage",
             "Show the allocator's lines that a campaign or files reach");
inline cl::SubCommand Build("build",
                            "Build a variant's program and print its path");
inline cl::OptionCategory Category("rafuzz options");

extern cl::opt<std::string> VariantSpec, Against, Out, LLVMBuild;
extern cl::list<std::string> Generators, Targets, LLCs;
extern cl::opt<uint64_t> Seed;
extern cl::opt<EngineKind> Guide;
extern cl::opt<bool> ExitZero;
extern cl::opt<bool> JSON, Execute, Trust;

/// What follows "--".
extern std::vector<std::string> LLCFlags;

/// The variant that Spec names, with --sanitize.
Expected<Variant> resolveVariant(StringRef Spec, StringRef Folder = "");

/// --jobs, or the number of cores.
unsigned jobs();

/// --cases, or no limit.
uint64_t caseLimit();

/// --time in seconds. Without it, zero if there is --cases, or else Default.
Expected<double> timeLimit(double Default = 60);

/// Builds --variant, and --against or else DefaultBaseline unless that is
/// empty.
Expected<Subjects> buildSubjects(StringRef DefaultBaseline);

} // namespace rafuzz::options
