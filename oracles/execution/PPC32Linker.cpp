#include "oracles/execution/PPC32Linker.h"
#include "runner/Wire.h"
#include "llvm/Object/ELFObjectFile.h"

namespace rafuzz {

using namespace object;
using namespace support::endian;

namespace {

class PPC32Linker {
public:
  PPC32Linker(const ELFObjectFileBase &File, const StringMap<uint64_t> &Symbols)
      : File(File), Symbols(Symbols) {}

  Expected<Image> link();

private:
  Error load(ELFSectionRef Section);
  Expected<uint32_t> addressOf(SymbolRef Symbol) const;
  Error apply(ELFRelocationRef Relocation, SectionRef Section);

  const ELFObjectFileBase &File;
  const StringMap<uint64_t> &Symbols;
  Image Result;
  /// The addresses of the sections that are loaded.
  DenseMap<SectionRef, uint32_t> Starts;
};

} // namespace

Error PPC32Linker::load(ELFSectionRef Section) {
  std::string &Segment = Section.isText() ? Result.Code : Result.Data;
  uint64_t Offset = alignTo(Segment.size(), Section.getAlignment());
  if (Offset + Section.getSize() > wire::SegmentLimit)
    return makeError(TooLargeMessage);
  Starts[Section] =
      (Section.isText() ? wire::CodeAddress : wire::DataAddress) + Offset;
  Segment.resize(Offset + Section.getSize());
  if (!Section.isBSS())
    copy(cantFail(Section.getContents()), Segment.begin() + Offset);
  return Error::success();
}

Expected<uint32_t> PPC32Linker::addressOf(SymbolRef Symbol) const {
  if (section_iterator Section = cantFail(Symbol.getSection());
      Section != File.section_end())
    return Starts.lookup(*Section) + cantFail(Symbol.getValue());
  StringRef Name = cantFail(Symbol.getName());
  if (uint64_t Address = Symbols.lookup(Name))
    return Address;
  return makeError(MissingFunctionMessage, Name);
}

Error PPC32Linker::apply(ELFRelocationRef Relocation, SectionRef Section) {
  if (Relocation.getSymbol() == File.symbol_end())
    return makeError("a relocation has no symbol");
  Expected<uint32_t> Target = addressOf(*Relocation.getSymbol());
  if (!Target)
    return Target.takeError();
  uint32_t Value = *Target + cantFail(Relocation.getAddend());
  uint32_t Place = Starts[Section] + Relocation.getOffset();
  char *Bytes = Section.isText() ? &Result.Code[Place - wire::CodeAddress]
                                 : &Result.Data[Place - wire::DataAddress];
  switch (Relocation.getType()) {
  case ELF::R_PPC_ADDR32:
    write32be(Bytes, Value);
    break;
  case ELF::R_PPC_REL32:
    write32be(Bytes, Value - Place);
    break;
  case ELF::R_PPC_ADDR16_LO:
    write16be(Bytes, Value);
    break;
  case ELF::R_PPC_ADDR16_HA:
    write16be(Bytes, (Value + 0x8000) >> 16);
    break;
  case ELF::R_PPC_REL24:
    write32be(Bytes, read32be(Bytes) | ((Value - Place) & 0x03fffffc));
    break;
  default:
    return makeError(
        "the linker does not know {0}",
        getELFRelocationTypeName(ELF::EM_PPC, Relocation.getType()));
  }
  return Error::success();
}

Expected<Image> PPC32Linker::link() {
  for (ELFSectionRef Section : File.sections())
    if (Section.getFlags() & ELF::SHF_ALLOC)
      if (Error E = load(Section))
        return E;
  for (SectionRef Table : File.sections())
    if (section_iterator Section = cantFail(Table.getRelocatedSection());
        Section != File.section_end() && Starts.contains(*Section))
      for (RelocationRef Relocation : Table.relocations())
        if (Error E = apply(Relocation, *Section))
          return E;
  for (SymbolRef Symbol : File.symbols())
    if (cantFail(Symbol.getName()) == "main")
      if (Error E = addressOf(Symbol).moveInto(Result.Entry))
        return E;
  return std::move(Result);
}

Expected<Image> linkPPC32(const ELFObjectFileBase &File,
                          const StringMap<uint64_t> &Symbols) {
  return PPC32Linker(File, Symbols).link();
}

} // namespace rafuzz
