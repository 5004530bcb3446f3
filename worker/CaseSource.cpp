#include "worker/CaseSource.h"
#include "allocator/Flags.h"
#include "fuzzers/Flags.h"
#include "worker/Mutant.h"

namespace rafuzz {

CaseSource::CaseSource(const Request &R, unsigned Offset)
    : Bytes(R.Bytes ? ByteSource(*R.Bytes)
                    : ByteSource(R.Seed, R.First + Offset)) {
  if (R.Generator.empty()) {
    Input = R.Input;
    return;
  }
  if (R.Generator == Mutator) {
    Input = R.Input;
    Input.Name = Input.isMIR() ? "input.mir" : "input.ll";
    Input.Impatient = true;
    Input.MustAllocate = Input.ExpectsError = Input.ExpectsCrash = false;
    addAllocatorFlags(Bytes, Input, Bytes.oneIn(4) ? Bytes.between(8, 16) : 0);
    Donor = R.Donor;
    return;
  }

  Seed = R.Seed;
  Index = R.First + Offset;
  Maker = findGenerator(R.Generator);
  Spec = findTarget(R.Target);
  Input = Maker->Plan(Bytes, *Spec);
}

Expected<std::unique_ptr<Unit>> CaseSource::load(ArrayRef<std::string> Flags,
                                                 CodeGenFileType FileType,
                                                 LLVMContext &Context) {
  if (Error E = applyFlags(Flags))
    return E;
  if (std::optional<StringRef> Text = std::exchange(Donor, std::nullopt))
    if (Error E = makeMutant(Bytes, Input, *Text, Context).moveInto(Input.Text))
      return E;
  if (!Maker)
    return Unit::parse(Input, FileType, Context);
  Expected<std::unique_ptr<Unit>> U = Unit::create(Input, FileType, Context);
  if (U) {
    ByteSource Rest = Bytes;
    Maker->Build({Rest, *Spec, Input, (*U)->module(), (*U)->machineModule(),
                  Seed, Index, &Dropped});
    BytesUsed = Rest.used();
  }
  return U;
}

LLVMContext &sharedContext() {
  static auto &Context = *new LLVMContext;
  return Context;
}

CodeGenFileType fileTypeFor(const Request &R, const Case &Input) {
  if (Input.Execute)
    return CodeGenFileType::ObjectFile;
  return !Input.hasTightLimits() || R.What == Mode::Explain
             ? CodeGenFileType::AssemblyFile
             : CodeGenFileType::Null;
}

} // namespace rafuzz
