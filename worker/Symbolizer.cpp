#include "worker/Symbolizer.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include <map>

namespace rafuzz {

/// The worker is not position-independent, so its file has the right addresses.
static const object::ELF64LEObjectFile &getProgram() {
  static const auto Binary =
      cantFail(object::ObjectFile::createObjectFile("/proc/self/exe"));
  return cast<object::ELF64LEObjectFile>(*Binary.getBinary());
}

static std::vector<StackFrame> readLineTables(uint64_t Address) {
  static const auto LineTables = DWARFContext::create(getProgram());
  DIInliningInfo Inlined = LineTables->getInliningInfoForAddress(
      {Address}, {DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath,
                  DINameKind::ShortName});
  std::vector<StackFrame> Frames;
  for (unsigned Index : seq(Inlined.getNumberOfFrames()))
    if (const DILineInfo &Info = Inlined.getFrame(Index))
      Frames.push_back({Info.FunctionName, Info.FileName, Info.Line,
                        !StringRef(Info.FileName).ends_with(".cpp")});
  return Frames;
}

static std::vector<StackFrame> readSymbolTable(uint64_t Address) {
  const auto &Program = getProgram().getELFFile();
  const auto *Table = find_if(cantFail(Program.sections()), [](auto &Section) {
    return Section.sh_type == ELF::SHT_SYMTAB;
  });
  for (const auto &Symbol : cantFail(Program.symbols(Table))) {
    if (Address - Symbol.st_value >= Symbol.st_size ||
        Symbol.getType() != ELF::STT_FUNC)
      continue;
    StringRef Name = cantFail(
        Symbol.getName(cantFail(Program.getStringTableForSymtab(*Table))));
    StackFrame Frame;
    if (!nonMicrosoftDemangle(Name, Frame.Function, true,
                              /*ParseParams=*/false))
      Frame.Function = Name;
    // The linker makes hidden inline functions local.
    Frame.IsFromHeader = Symbol.getBinding() == ELF::STB_WEAK ||
                         StringRef(Frame.Function).contains('<');
    return {Frame};
  }
  return {};
}

ArrayRef<StackFrame> symbolizeAddress(uint64_t Address) {
  static auto &Cache = *new std::map<uint64_t, std::vector<StackFrame>>;
  auto [Entry, IsNew] = Cache.try_emplace(Address);
  if (IsNew)
    Entry->second = readLineTables(Address);
  if (IsNew && Entry->second.empty())
    Entry->second = readSymbolTable(Address);
  return Entry->second;
}

} // namespace rafuzz
