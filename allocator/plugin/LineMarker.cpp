// A clang plugin that makes each changed line of a patch record that it ran.
//
// It comes before any optimization, so the record is exact. It touches no other
// line, so the patched allocator's speed can still be compared with stock's.

#include "model/ChangedLines.h"
#include "support/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <map>

using namespace rafuzz;

/// For each line of a file, its first instruction in each block.
using CodeByLine = std::map<unsigned, SmallVector<Instruction *, 2>>;

static StringMap<CodeByLine> locateCode(Module &M) {
  StringMap<CodeByLine> Files;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      const DILocation *At = I.getDebugLoc();
      if (!At || isa<PHINode, AllocaInst>(I))
        continue;
      auto &Code = Files[sys::path::remove_leading_dotslash(At->getFilename())]
                        [At->getLine()];
      if (Code.empty() || Code.back()->getParent() != I.getParent())
        Code.push_back(&I);
    }
  return Files;
}

/// A line such as a constant argument has no code but its statement's.
static ArrayRef<Instruction *> codeOfLine(const CodeByLine &File,
                                          unsigned First, unsigned Last) {
  auto After = File.upper_bound(Last);
  if (After == File.begin() || std::prev(After)->first < First)
    return {};
  return std::prev(After)->second;
}

/// Removed lines would have run if what follows them in their function does.
/// At the end of a block, that is the closing brace.
static ArrayRef<Instruction *> codeAfterGap(const CodeByLine &File,
                                            unsigned Next) {
  auto Code = File.lower_bound(Next);
  if (Code == File.end())
    return {};
  const DISubprogram *Home = Code->second[0]->getFunction()->getSubprogram();
  if (!Home || Home->getLine() >= Next)
    return {};
  return Code->second;
}

namespace {
struct LineMarker : PassInfoMixin<LineMarker> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    auto Rows = ExitOnError(ChangedLinesFile)(
        errorOrToExpected(MemoryBuffer::getFile(ChangedLinesFile)));
    StringMap<CodeByLine> Files = locateCode(M);
    IRBuilder<> Builder(M.getContext());
    // Weak, for a program that has no use for the record.
    auto *Type = ArrayType::get(Builder.getInt8Ty(), MaxChangedLines);
    auto *States =
        new GlobalVariable(M, Type, false, GlobalValue::WeakAnyLinkage,
                           Constant::getNullValue(Type), RAFUZZ_LINE_STATES);

    SmallVector<uint32_t> Marked;
    for (line_iterator Row(*Rows); !Row.is_at_end(); ++Row) {
      auto [Rest, LastText] = Row->rsplit(' ');
      auto [Path, FirstText] = Rest.rsplit(' ');
      unsigned First = 0, Last = 0, Index = Row.line_number() - 1;
      to_integer(FirstText, First);
      to_integer(LastText, Last);
      ArrayRef<Instruction *> Code = Last ? codeOfLine(Files[Path], First, Last)
                                          : codeAfterGap(Files[Path], First);
      if (!Code.empty())
        Marked.push_back(Index);
      for (Instruction *I : Code) {
        Builder.SetInsertPoint(I);
        // Volatile, so that it happens even on the way to a crash.
        Builder.CreateStore(Builder.getInt8(uint8_t(LineState::Run)),
                            Builder.CreateConstGEP2_32(Type, States, 0, Index),
                            /*isVolatile=*/true);
      }
    }

    Constant *Indices = ConstantDataArray::get(M.getContext(), Marked);
    auto *List = new GlobalVariable(M, Indices->getType(), true,
                                    GlobalValue::PrivateLinkage, Indices);
    List->setSection(RAFUZZ_MARKED_LINES);
    List->setAlignment(Align(sizeof(uint32_t)));
    appendToUsed(M, List);
    return PreservedAnalyses::none();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "rafuzz-line-marker", "1",
          [](PassBuilder &Passes) {
            Passes.registerPipelineStartEPCallback(
                [](ModulePassManager &Manager, OptimizationLevel) {
                  Manager.addPass(LineMarker());
                });
          }};
}
