#include "oracles/execution/Linker.h"
#include "oracles/execution/PPC32Linker.h"
#include "runner/Wire.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"
#include "llvm/ExecutionEngine/JITLink/ppc64.h"
#include "llvm/Object/ELFObjectFile.h"

namespace rafuzz {

using namespace jitlink;

namespace {

/// Lays a graph out in an Image, for another process to load.
class ImageMemory : public JITLinkMemoryManager {
public:
  explicit ImageMemory(Image &Result) : Result(Result) {}

  void allocate(const JITLinkDylib *, LinkGraph &G,
                OnAllocatedFunction Done) override {
    BasicLayout Layout(G);
    uint64_t CodeEnd = wire::CodeAddress, DataEnd = wire::DataAddress;
    for (auto &[Group, Segment] : Layout.segments()) {
      bool IsCode =
          (Group.getMemProt() & orc::MemProt::Exec) != orc::MemProt::None;
      uint64_t &End = IsCode ? CodeEnd : DataEnd;
      Segment.Addr = orc::ExecutorAddr(alignTo(End, Segment.Alignment));
      End =
          Segment.Addr.getValue() + Segment.ContentSize + Segment.ZeroFillSize;
    }
    if (std::max(CodeEnd - wire::CodeAddress, DataEnd - wire::DataAddress) >
        wire::SegmentLimit)
      return Done(makeError(TooLargeMessage));

    Result.Code.resize(CodeEnd - wire::CodeAddress);
    Result.Data.resize(DataEnd - wire::DataAddress);
    for (auto &[Group, Segment] : Layout.segments()) {
      uint64_t Address = Segment.Addr.getValue();
      Segment.WorkingMem = Address < wire::DataAddress
                               ? &Result.Code[Address - wire::CodeAddress]
                               : &Result.Data[Address - wire::DataAddress];
    }
    if (Error E = Layout.apply())
      return Done(std::move(E));
    Done(std::make_unique<NothingToFinalize>());
  }

  void deallocate(std::vector<FinalizedAlloc>,
                  OnDeallocatedFunction Done) override {
    Done(Error::success());
  }

private:
  struct NothingToFinalize : InFlightAlloc {
    void abandon(OnAbandonedFunction Done) override { Done(Error::success()); }
    void finalize(OnFinalizedFunction Done) override { Done(FinalizedAlloc()); }
  };

  Image &Result;
};

/// Every step answers at once, so the link is over when link() returns.
class ImageContext : public JITLinkContext {
public:
  ImageContext(ImageMemory &Memory, Image &Result, std::string &Failure)
      : JITLinkContext(nullptr), Memory(Memory), Result(Result),
        Failure(Failure) {}

  JITLinkMemoryManager &getMemoryManager() override { return Memory; }
  void notifyFailed(Error E) override { Failure = toString(std::move(E)); }
  void notifyFinalized(JITLinkMemoryManager::FinalizedAlloc) override {}

  void lookup(const LookupMap &Missing,
              std::unique_ptr<JITLinkAsyncLookupContinuation> Next) override {
    if (Missing.empty())
      return Next->run(AsyncLookupResult());
    Next->run(makeError(MissingFunctionMessage,
                        *min_element(map_range(Missing, [](auto &Entry) {
                          return *Entry.first;
                        }))));
  }

  Error notifyResolved(LinkGraph &G) override {
    for (const Symbol *S : G.defined_symbols())
      if (S->hasName() && *S->getName() == "main")
        Result.Entry = S->getAddress().getValue();
    return Error::success();
  }

private:
  ImageMemory &Memory;
  Image &Result;
  std::string &Failure;
};

} // namespace

/// Under PowerPC's ELFv1 ABI, which JITLink does not know, a function's symbol
/// names a descriptor. That holds the address of its code, and then its TOC.
static void callPastDescriptors(LinkGraph &G) {
  const Section *Descriptors = G.findSectionByName(".opd");
  if (!Descriptors)
    return;
  for (Block *Caller : G.blocks())
    for (Edge &Call : Caller->edges()) {
      Symbol &Callee = Call.getTarget();
      if (Call.getKind() != ppc64::RequestCall || !Callee.isDefined() ||
          &Callee.getSection() != Descriptors)
        continue;
      for (const Edge &Code :
           Callee.getBlock().edges_at(Callee.getOffset() + Call.getAddend())) {
        Call.setTarget(Code.getTarget());
        Call.setAddend(Code.getAddend());
      }
    }
}

/// The last two bits of a DS-form offset belong to the opcode. JITLink writes
/// over them, which turns lwa into ld, so they go into the addend.
static void keepOpcodeBits(LinkGraph &G) {
  for (Block *Code : G.blocks())
    for (Edge &E : Code->edges())
      if (is_contained({ppc64::TOCDelta16DS, ppc64::TOCDelta16LODS},
                       E.getKind())) {
        E.setAddend(E.getAddend() +
                    (support::endian::read16(&Code->getContent()[E.getOffset()],
                                             G.getEndianness()) &
                     3));
        E.setKind(E.getKind() == ppc64::TOCDelta16DS ? ppc64::TOCDelta16
                                                     : ppc64::TOCDelta16LO);
      }
}

/// A call to a local function that needs no TOC names a section and an offset.
/// JITLink would make a stub for the section, and add the offset to the stub.
static void callLocalFunctionsDirectly(LinkGraph &G) {
  for (Block *Code : G.blocks())
    for (Edge &Call : Code->edges())
      if (Call.getKind() == ppc64::RequestCallNoTOC && Call.getAddend())
        Call.setKind(ppc64::CallBranchDelta);
}

static void enterPastDescriptor(Image &Program) {
  if (Program.Entry < wire::DataAddress)
    return;
  const char *Descriptor = &Program.Data[Program.Entry - wire::DataAddress];
  Program.Entry = support::endian::read64be(Descriptor);
  Program.TOC = support::endian::read64be(Descriptor + 8);
}

static Expected<Image> linkWithJITLink(StringRef Object,
                                       const StringMap<uint64_t> &Symbols) {
  auto Graph = createLinkGraphFromObject(
      {Object, "case"}, std::make_shared<orc::SymbolStringPool>());
  if (!Graph)
    return Graph.takeError();
  // Calls to absolute symbols are direct. A stub would need PowerPC's TOC.
  for (Symbol *S : to_vector((*Graph)->external_symbols()))
    if (uint64_t Address = Symbols.lookup(*S->getName());
        Address && *S->getName() != ".TOC.")
      (*Graph)->makeAbsolute(*S, orc::ExecutorAddr(Address));
  if ((*Graph)->getTargetTriple().isPPC64()) {
    callPastDescriptors(**Graph);
    callLocalFunctionsDirectly(**Graph);
    keepOpcodeBits(**Graph);
  }

  Image Result;
  ImageMemory Memory(Result);
  std::string Failure;
  link(std::move(*Graph),
       std::make_unique<ImageContext>(Memory, Result, Failure));
  if (!Failure.empty())
    return createStringError(Failure);
  enterPastDescriptor(Result);
  return Result;
}

Expected<Image> linkImage(StringRef Original,
                          const StringMap<uint64_t> &Symbols) {
  std::string Object = Original.str();
  auto File = object::ObjectFile::createELFObjectFile({Object, "case"});
  if (!File)
    return File.takeError();
  // A descriptor's symbol has the size of the code, which JITLink refuses.
  if (const auto *ELF = dyn_cast<object::ELF64BEObjectFile>(File->get()))
    for (object::SymbolRef S : ELF->symbols())
      const_cast<object::ELF64BE::Sym *>(
          cantFail(ELF->getSymbol(S.getRawDataRefImpl())))
          ->st_size = 0;
  Expected<Image> Program =
      (*File)->getArch() == Triple::ppc
          ? linkPPC32(cast<object::ELFObjectFileBase>(**File), Symbols)
          : linkWithJITLink(Object, Symbols);
  if (Program && !Program->Entry)
    return makeError("there is no main");
  return Program;
}

} // namespace rafuzz
