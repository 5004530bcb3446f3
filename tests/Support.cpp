#include "tests/Support.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"

namespace rafuzz {

Scratch::Scratch() {
  cantFail(
      errorCodeToError(sys::fs::createUniqueDirectory("rafuzz-test", Path)));
}

Scratch::~Scratch() { (void)sys::fs::remove_directories(Path); }

std::string Scratch::write(const Twine &Name, StringRef Content) const {
  cantFail(writeFile(*this / Name, Content));
  return *this / Name;
}

std::vector<std::string> Invocation::column(StringRef List,
                                            StringRef Key) const {
  std::vector<std::string> Values;
  if (const json::Array *Rows = Result.getArray(List))
    for (const json::Value &Row : *Rows) {
      const json::Value &Field = *Row.getAsObject()->get(Key);
      Values.push_back(Field.getAsString() ? Field.getAsString()->str()
                                           : formatv("{0}", Field).str());
    }
  return Values;
}

Invocation rafuzz(std::vector<std::string> Arguments) {
  Arguments.insert(Arguments.begin(), programPath("rafuzz"));
  return {must(runCommand(to_vector_of<StringRef>(Arguments))), {}};
}

Invocation rafuzzJSON(std::vector<std::string> Arguments, const Scratch *Out) {
  Arguments.insert(Arguments.begin() + 1, {"--json", "--jobs=1"});
  if (Out)
    Arguments.insert(Arguments.begin() + 1, "--out=" + *Out / "out");
  Invocation Run = rafuzz(std::move(Arguments));
  if (!Run.Output.empty())
    Run.Result = *must(json::parse(Run.Output)).getAsObject();
  return Run;
}

Subject::Subject(StringRef Spec)
    : Built(
          must(Subjects::build(must(Variant::resolve(Spec)), std::nullopt, 2))),
      J(must(Judge::start(Built))) {}

std::string programPath(StringRef Name) {
  return (paths::Build + ("/bin/" + Name)).str();
}

std::string projectFile(const Twine &Path) {
  return (paths::Project + ("/" + Path)).str();
}

std::string getTestInput(const Twine &Name) {
  return projectFile("tests/inputs/" + Name);
}

std::string writeScript(const Scratch &Directory, const Twine &Name,
                        const Twine &Body) {
  std::string Path = Directory.write(Name, ("#!/bin/sh\n" + Body + "\n").str());
  cantFail(errorCodeToError(sys::fs::setPermissions(Path, sys::fs::owner_all)));
  return Path;
}

std::string llvmTest(const Twine &Path) {
  return (paths::LLVMSource + ("/llvm/test/CodeGen/" + Path)).str();
}

std::string nameOfParameter(const testing::TestParamInfo<std::string> &Info) {
  std::string Name = Info.param;
  std::replace_if(
      Name.begin(), Name.end(), [](char C) { return !isAlnum(C); }, '_');
  return Name;
}

} // namespace rafuzz
