#include "driver/variants/NinjaFile.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace rafuzz {

static std::string ninjaEscape(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (StringRef("$ :").contains(C))
      Escaped += '$';
    Escaped += C;
  }
  return Escaped;
}

/// In the order of Instrumentation, for the compiler and the linker.
static constexpr StringLiteral InstrumentationFlags[] = {
    "",
    // LLVM's allocators poison what the prebuilt code would never unpoison.
    "-fsanitize=address "
    "-D__asan_poison_memory_region=__asan_unpoison_memory_region",
    // A worker's children share the mapped counters, and never exit normally.
    "-fprofile-instr-generate=/dev/null -fcoverage-mapping "
    "-mllvm -runtime-counter-relocation -O1",
};

static std::string word(const Twine &Text) {
  return ninjaEscape(shellQuote(Text.str()));
}

static std::string flagsFor(const SourceTree::Unit &U) {
  static constexpr StringLiteral ByKind[] = {"$allocator_flags", "$other_flags",
                                             "$our_flags"};
  std::string Flags = ByKind[U.Is].str();
  StringRef Folder = sys::path::parent_path(U.Path);
  Flags += " -I" + word(paths::LLVMSource + "/" + Folder);
  // A target's files see its top folder, and the tables generated for it.
  if (Folder.consume_front("llvm/lib/Target/"))
    for (const std::string &Root :
         {std::string("llvm"), paths::LLVMSource + "/llvm",
          std::string(paths::LLVMBuild)})
      Flags += " -I" + word(Root + "/lib/Target/" + Folder.split('/').first);
  return Flags;
}

/// The edges that write PATH.assertions.rsp, which holds -UNDEBUG or -DNDEBUG.
static void printABICheck(raw_ostream &OS, const SourceTree::Unit &U) {
  OS << formatv("build {0}.debug.o: dump_abi {0} || generated\n"
                "  flags = {1} $debug_abi_flags\n"
                "build {0}.release.o: dump_abi {0} || generated\n"
                "  flags = {1} $release_abi_flags\n"
                "build {0}.assertions.rsp: check_abi {0}.debug.o {0}.release.o "
                "| abi_check_inputs\n  unit = {0}\n",
                ninjaEscape(U.Path),
                flagsFor(U) + (U.IsAffected ? " $overlay" : ""));
}

static void printUnit(raw_ostream &OS, const SourceTree::Unit &U) {
  std::string Path = ninjaEscape(U.Path), Flags = flagsFor(U);
  std::string Dependencies = U.IsAffected ? " marker" : "";
  if (U.NeedsABICheck) {
    printABICheck(OS, U);
    Dependencies += " " + Path + ".assertions.rsp";
    Flags += " @" + Path + ".assertions.rsp";
  }
  OS << formatv("build {0}.o: {1} {0} |{2} || generated\n  flags = {3}\n", Path,
                U.IsAffected ? "compile_marked" : "compile", Dependencies,
                Flags);
}

std::string ninjaFileFor(const Variant &V, const SourceTree &Source) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (auto [Name, Path] :
       {std::pair<StringRef, StringRef>("cxx", paths::Compiler),
        {"project", paths::Project},
        {"source", paths::LLVMSource},
        {"user_build", paths::LLVMBuild},
        {"tools", paths::CompilerTools}})
    OS << Name << " = " << ninjaEscape(Path) << "\nquoted_" << Name << " = "
       << word(Path) << '\n';
  OS << "instrumentation = " << InstrumentationFlags[size_t(V.Instrumented)]
     << "\nlibrary = " << (Source.NeedsOwnLibrary ? "own" : "..")
     << "/lib/librafuzz-worker.a\noverlay = ";
  if (!Source.Headers.empty())
    OS << "-DRAFUZZ_OVERLAY=" << digest(join(Source.Headers, " "));

  std::string Objects[2], AllocatorObjects, Generated;
  for (const SourceTree::Unit &U : Source.Units) {
    std::string Object = ' ' + ninjaEscape(U.Path) + ".o";
    Objects[U.IsOptional] += Object;
    if (U.Is == SourceTree::Unit::Allocator)
      AllocatorObjects += Object;
  }
  for (const TableGenStep &Step : Source.Steps)
    Generated += ' ' + ninjaEscape(Step.Output);
  OS << formatv("\nobjects ={0}\noptional_objects ={1}\n"
                "build allocator: phony{0}{1}\nbuild generated: phony{2}\n"
                "allocator_objects ={3}\nbuild allocator_units: phony{3}\n"
                "include $project/allocator/variant.ninja\n",
                Objects[0], Objects[1], Generated, AllocatorObjects);
  for (const TableGenStep &Step : Source.Steps)
    OS << formatv(
        "build {0}: tablegen | ../lib/llvm-libraries.stamp\n  run = {1}\n",
        ninjaEscape(Step.Output), ninjaEscape(Step.Command));
  for (const SourceTree::Unit &U : Source.Units)
    printUnit(OS, U);
  return Text;
}

} // namespace rafuzz
