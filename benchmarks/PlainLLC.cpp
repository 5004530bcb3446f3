// The peer of `rafuzz check`: the installed llc and its verifier on each file,
// with the flags that check gives that file. scripts/bench times it.

#include "driver/InputFile.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "llvm/Support/CommandLine.h"

using namespace rafuzz;

static cl::list<std::string> Paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("PATH..."));
static ExitOnError Check("rafuzz-plain-llc: ");

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "llc -verify-machineinstrs on files");
  std::string LLC = (paths::LLVMTools + Twine("/llc")).str();
  for (const std::string &File : Check(listInputFiles(Paths))) {
    Case Input = Check(readInputFile(File, {}, /*Execute=*/false));
    SmallVector<StringRef> Command = {"timeout",
                                      "120",
                                      LLC,
                                      File,
                                      "-o",
                                      "/dev/null",
                                      "-verify-machineinstrs",
                                      "-disable-symbolication"};
    append_range(Command, Input.Flags);
    Check(runCommand(Command));
  }
}
