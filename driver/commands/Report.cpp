#include "driver/Summary.h"
#include "driver/Table.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Options.h"
#include "driver/report/Page.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"

namespace rafuzz {

static cl::opt<std::string> Folder(cl::Positional, cl::Required,
                                   cl::desc("DIR"), cl::sub(options::Report));

static cl::opt<std::string>
    Output("o", cl::value_desc("FILE"),
           cl::desc("Where the page goes (default: DIR/report.html)"),
           cl::sub(options::Report), cl::cat(options::Category));

/// Only an earlier report or an empty file can be replaced without loss.
static bool canOverwrite(StringRef Path) {
  if (Path == "-" || !sys::fs::exists(Path))
    return true;
  if (!sys::fs::is_regular_file(Path))
    return false;
  std::optional<std::string> Text = expectedToOptional(readFile(Path));
  return Text && (Text->empty() || (Text->starts_with("<!doctype html>") &&
                                    Text->contains("\n<title>rafuzz: ")));
}

Expected<ExitStatus> runReport() {
  std::vector<std::string> Problems;
  Expected<Markup> Page = makePage(Folder, Problems);
  if (!Page)
    return Page.takeError();
  std::string Path = Output.empty() ? Folder + "/report.html" : Output;
  if (!canOverwrite(Path))
    return makeError("{0} exists and is not a rafuzz report; remove it, or "
                     "name another file with -o",
                     Path);
  if (Error E = writeFile(Path, Page->Source))
    return E;
  if (options::JSON)
    printJSON(json::Object{{"path", asUTF8(Path)}});
  else
    outs() << forTerminal(Path) << '\n';
  if (!Problems.empty())
    return makeError("the page lacks what cannot be read:\n{0}",
                     join(Problems, "\n"));
  return ExitStatus::NothingNew;
}

} // namespace rafuzz
