// This file is compiled with -fno-access-control.

#include "allocator/PassNames.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

namespace rafuzz {

StringRef getPassArgument(const Pass &P) {
  const PassInfo *Info = Pass::lookupPassInfo(P.getPassID());
  return Info ? Info->getPassArgument() : P.getPassName();
}

std::string findPassArgument(StringRef Description) {
  for (const auto &[ID, Info] : PassRegistry::getPassRegistry()->PassInfoMap)
    if (!Description.empty() && Info->getPassName() == Description)
      return Info->getPassArgument().str();
  return Description.str();
}

StringRef getRunningPass() {
  // LLVM may lack RTTI, so the vtable identifies the pass manager's entries.
  auto GetVTable = [](const PrettyStackTraceEntry *Entry) {
    return *reinterpret_cast<const void *const *>(Entry);
  };
  const PassManagerPrettyStackEntry Newest(nullptr);
  for (const PrettyStackTraceEntry *Entry = Newest.getNextEntry(); Entry;
       Entry = Entry->getNextEntry())
    if (GetVTable(Entry) == GetVTable(&Newest))
      return getPassArgument(
          *static_cast<const PassManagerPrettyStackEntry *>(Entry)->P);
  return UnmanagedPass;
}

} // namespace rafuzz
