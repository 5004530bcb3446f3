#include "driver/variants/ProvideLLVM.h"
#include "support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

namespace rafuzz {

Error provideLLVM(StringRef UserBuild, ArrayRef<const char *> Arguments) {
  if (!UserBuild.empty() && !sys::fs::equivalent(UserBuild, paths::LLVMBuild)) {
    std::string Script = paths::Project + "/scripts/rafuzz";
    std::vector<const char *> Words = Arguments;
    Words.front() = Script.c_str();
    Words.push_back(nullptr);
    execv(Words.front(), const_cast<char **>(Words.data()));
    return createFileError(Script, errnoAsErrorCode());
  }
  if (sys::fs::exists(paths::LLVMSource))
    return Error::success();
  std::string Script = paths::Project + "/scripts/fetch-llvm-source";
  if (!*paths::LLVMPackage ||
      sys::ExecuteAndWait(Script,
                          {Script, paths::LLVMSource, paths::LLVMPackage}))
    return makeError("LLVM's source is not in {0}", paths::LLVMSource);
  return Error::success();
}

} // namespace rafuzz
