#include "driver/commands/NamedInput.h"
#include "driver/InputFile.h"
#include "driver/campaign/Trust.h"
#include "driver/commands/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

static Error requireTrust(StringRef Directory, StringRef Action) {
  if (options::Trust || isTrustedFinding(Directory))
    return Error::success();
  return makeError(
      "{0} was not produced by you on this machine, and this command "
      "would {1}. Read it, and then pass --trust",
      Directory, Action);
}

/// A finding's Spec may name patch files.
static Error requireTrustedPatches(StringRef Directory, StringRef Spec) {
  auto IsShipped = [](StringRef Name) {
    return Name == "stock" || is_contained(InstrumentationNames, Name) ||
           isShipped(Name);
  };
  if (all_of(split(Spec, ','), IsShipped))
    return Error::success();
  return requireTrust(Directory, "compile and run its patches");
}

Expected<NamedInput> NamedInput::load(StringRef Path) {
  NamedInput Result;
  if (sys::fs::is_directory(Path)) {
    if (!options::LLCFlags.empty() || options::Execute)
      return makeError("a finding brings its own flags; --execute and llc "
                       "flags are for files");
    Result.Folder = Path;
    if (Error E = FindingFolder::load(Path).moveInto(Result.Saved))
      return E;
    if (Result.Saved.Input.Execute)
      if (Error E = requireTrust(Path, "execute its code"))
        return E;
  } else if (Error E = readInputFile(Path, options::LLCFlags, options::Execute)
                           .moveInto(Result.Saved.Input)) {
    return E;
  }
  return Result;
}

Expected<Subjects> NamedInput::buildSubjects() const {
  if (Folder.empty() || !options::LLCs.empty())
    return options::buildSubjects("");
  // A folder may come from anyone, so it cannot name a program to run.
  if (!Saved.LLC.empty() && !options::VariantSpec.getNumOccurrences())
    return makeError(
        "{0} was found on {1}; name the subject with --llc or --variant",
        Folder, Saved.LLC);
  if (!options::VariantSpec.getNumOccurrences())
    if (Error E = requireTrustedPatches(Folder, Saved.Variant))
      return E;
  if (options::Against.empty())
    if (Error E = requireTrustedPatches(Folder, Saved.Against))
      return E;

  Expected<Variant> Subject =
      options::VariantSpec.getNumOccurrences()
          ? options::resolveVariant(options::VariantSpec)
          : options::resolveVariant(Saved.Variant, Folder);
  if (!Subject)
    return Subject.takeError();
  std::optional<Variant> Baseline;
  if (!options::Against.empty() || !Saved.Against.empty())
    if (Error E =
            (options::Against.empty() ? Variant::resolve(Saved.Against, Folder)
                                      : Variant::resolve(options::Against))
                .moveInto(Baseline))
      return E;
  // The finding is that the two differ, whatever they declare.
  if (Baseline)
    Subject->Expect.IdenticalOutput = Baseline->Expect.IdenticalOutput =
        Saved.What.Oracle == OracleKind::Differential;
  return Subjects::build(std::move(*Subject), std::move(Baseline),
                         options::jobs());
}

} // namespace rafuzz
