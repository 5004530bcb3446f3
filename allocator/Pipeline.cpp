#include "allocator/Pipeline.h"
#include "allocator/Flags.h"
#include "allocator/Statepoints.h"
#include "allocator/Wrap.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

namespace rafuzz {

void initializeLLVM() {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  for (auto *Initialize :
       {initializeCore, initializeCodeGen, initializeScalarOpts,
        initializeVectorization, initializeTransformUtils})
    Initialize(Registry);
}

bool isBuilt(const Triple &TheTriple) {
  std::string Message;
  return TargetRegistry::lookupTarget(TheTriple, Message);
}

static Expected<TargetMachine *> createMachine(Triple TheTriple) {
  std::string Message;
  const Target *TheTarget =
      TargetRegistry::lookupTarget(codegen::getMArch(), TheTriple, Message);
  if (!TheTarget)
    return createStringError(Message);
  TargetOptions Options = codegen::InitTargetOptionsFromCodeGenFlags(TheTriple);
  // These are llc's own defaults.
  Options.MCOptions.AsmVerbose = true;
  Options.MCOptions.PreserveAsmComments = true;
  Options.MCOptions.MCUseDwarfDirectory =
      MCTargetOptions::DefaultDwarfDirectory;
  Options.BinutilsVersion = TargetMachine::parseBinutilsVersion("");
  Options.VerifyArgABICompliance = false;
  TargetMachine *Machine = TheTarget->createTargetMachine(
      TheTriple, codegen::getCPUStr(), codegen::getFeaturesStr(), Options,
      codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
      optLevelFlag());
  if (auto Threshold = codegen::getExplicitLargeDataThreshold())
    Machine->setLargeDataThreshold(*Threshold);
  if (codegen::getFloatABIForCalls() != FloatABI::Default)
    Machine->Options.FloatABIType = codegen::getFloatABIForCalls();
  return Machine;
}

Pipeline::Pipeline(TargetMachine *Machine)
    : Machine(Machine), ModuleInfo(new MachineModuleInfoWrapperPass(Machine)) {
  const Triple &TheTriple = Machine->getTargetTriple();
  const TargetOptions &Options = Machine->Options;
  Passes.add(new TargetLibraryInfoWrapperPass(
      TargetLibraryInfoImpl(TheTriple, Options.VecLib)));
  Passes.add(new RuntimeLibraryInfoWrapper(
      TheTriple, Options.ExceptionModel, Options.FloatABIType,
      Options.EABIVersion, Options.MCOptions.ABIName, Options.VecLib));
}

Pipeline::~Pipeline() = default;

Error Pipeline::addNamedPasses(CodeGenFileType FileType) {
  TargetPassConfig *Config = Machine->createPassConfig(Passes);
  Passes.add(Config);
  Passes.add(ModuleInfo);
  for (const std::string &Name : runPassFlag()) {
    if (Name == "none")
      continue;
    const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
    if (!Info || !Info->getNormalCtor())
      return makeError("-run-pass: there is no pass named '{0}'", Name);
    Passes.add(Info->createPass());
  }
  Config->setInitialized();
  if (FileType != CodeGenFileType::Null)
    Passes.add(createPrintMIRPass(Stream));
  Passes.add(createFreeMachineFunctionPass());
  return Error::success();
}

Expected<Pipeline &> Pipeline::get(const Triple &ModuleTriple,
                                   CodeGenFileType FileType) {
  static auto &Pipelines = *new StringMap<std::unique_ptr<Pipeline>>;
  std::unique_ptr<Pipeline> &Kept =
      Pipelines[(pipelineFlags() + ModuleTriple.str() + Twine(int(FileType)))
                    .str()];
  if (Kept)
    return *Kept;

  std::string Name = tripleFlag().empty() ? ModuleTriple.str()
                                          : Triple::normalize(tripleFlag());
  Expected<TargetMachine *> Machine = createMachine(
      Triple(Name.empty() ? sys::getDefaultTargetTriple() : Name));
  if (!Machine)
    return Machine.takeError();
  std::unique_ptr<Pipeline> New(new Pipeline(*Machine));
  if (!runPassFlag().empty()) {
    if (Error E = New->addNamedPasses(FileType))
      return E;
  } else if (New->Machine->addPassesToEmitFile(
                 New->Passes, New->Stream, nullptr, FileType,
                 /*DisableVerify=*/true, New->ModuleInfo)) {
    return makeError("the target cannot write this type of file");
  }
  New->Machine->getObjFileLowering()->Initialize(
      New->machineModule().getContext(), *New->Machine);
  Kept = std::move(New);
  return *Kept;
}

MachineModuleInfo &Pipeline::machineModule() { return ModuleInfo->getMMI(); }

/// Passes keep their allocation orders from module to module, although
/// -stress-regalloc may have changed. Each starts afresh once in a run.
static SmallPtrSet<RegisterClassInfo *, 16> Refreshed;

WRAP(void, UpdateOrders,
     "_ZN4llvm17RegisterClassInfo20runOnMachineFunctionERKNS_"
     "15MachineFunctionEb",
     RegisterClassInfo *Orders, const MachineFunction &MF, bool Reverse) {
  if (Refreshed.insert(Orders).second)
    *Orders = RegisterClassInfo();
  realUpdateOrders(Orders, MF, Reverse);
}

StringRef Pipeline::run(Module &M) {
  Refreshed.clear();
  Output.clear();
  rewriteStatepointsIfAsked(M, *Machine);
  Passes.run(M);
  return Output;
}

} // namespace rafuzz
