#include "driver/variants/UserBuild.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace rafuzz {
namespace {
/// An entry of Ninja's compilation database.
struct Edge {
  std::string File, Output, Command;
};

bool fromJSON(const json::Value &V, Edge &E, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("file", E.File) && O.map("output", E.Output) &&
         O.map("command", E.Command);
}
} // namespace

static std::string inBuild(const Twine &Path) {
  return (paths::LLVMBuild + ("/" + Path)).str();
}

Expected<UserBuild> UserBuild::load() {
  Expected<CommandResult> Listing =
      runCommand({"ninja", "-C", paths::LLVMBuild, "-n", "-t", "compdb"});
  if (!Listing)
    return Listing.takeError();
  auto Edges = json::parse<std::vector<Edge>>(Listing->Output);
  if (!Edges)
    return createFileError(inBuild("build.ninja"), Edges.takeError());

  UserBuild Build;
  for (const Edge &E : *Edges) {
    StringRef File = E.File, Output = E.Output;
    if (!(Output.starts_with("lib/") || Output.starts_with("include/")) ||
        !sys::fs::exists(inBuild(Output)))
      continue;
    if (Output.ends_with(".o") && File.consume_front(paths::LLVMSource + "/"))
      Build.Compiled.insert(File.str());
    for (StringRef Command : split(E.Command, " && "))
      if (Command.contains("-tblgen ") && Command.contains(".td "))
        Build.Steps.push_back({E.Output, Command.str()});
  }
  return Build;
}

Expected<std::vector<TableGenStep>>
UserBuild::stepsReading(std::set<std::string> &Files,
                        StringRef VariantFolder) const {
  std::vector<TableGenStep> Moved;
  for (const auto &[Output, Command] : Steps) {
    if (none_of(Files, [&](StringRef File) {
          return StringRef(Command).contains(("/" + File + " ").str());
        }))
      continue;
    if (!StringRef(Command).contains(
            (" -o " + sys::path::filename(Output)).str()))
      return makeError("this command might write to your build: {0}", Command);
    StringRef Folder = sys::path::parent_path(Output);
    Moved.push_back({"llvm/" + Output,
                     formatv("cd llvm/{0} && {1}", Folder,
                             join(split(Command, paths::LLVMSource + "/llvm/"),
                                  shellQuote(VariantFolder) + "/llvm/"))});

    // One run may write several files, whose names start alike.
    auto Written = findFiles(inBuild(Folder), {".inc", ".h"});
    if (!Written)
      return Written.takeError();
    for (StringRef Path : *Written)
      if (sys::path::filename(Path).starts_with(sys::path::stem(Output)))
        Files.insert(("llvm/" + Path.drop_front(inBuild("").size())).str());
  }
  return Moved;
}

} // namespace rafuzz
