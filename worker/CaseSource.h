#pragma once

#include "allocator/Unit.h"
#include "fuzzers/Generator.h"
#include "worker/Protocol.h"

namespace rafuzz {

/// One case of a request, generated or given, which can be loaded repeatedly.
class CaseSource {
public:
  CaseSource(const Request &R, unsigned Offset);

  /// A generated case gains its witness and result when it is loaded.
  Case &input() { return Input; }
  /// Why loading gave no program, if so.
  StringRef dropped() const { return Dropped; }

  /// Flags need not be the case's own.
  Expected<std::unique_ptr<Unit>> load(ArrayRef<std::string> Flags,
                                       CodeGenFileType FileType,
                                       LLVMContext &Context);

  /// Once it is loaded.
  unsigned bytesUsed() const { return BytesUsed; }

private:
  Case Input;
  uint64_t Seed = 0, Index = 0;
  std::string Dropped;
  const Generator *Maker = nullptr;
  const TargetSpec *Spec = nullptr;
  /// Set until the Mutator has done its work.
  std::optional<StringRef> Donor;
  /// As planning has left them.
  ByteSource Bytes;
  unsigned BytesUsed = 0;
};

/// Generated MIR has next to no IR, so its cases can save time by sharing a
/// context without affecting each other.
LLVMContext &sharedContext();

/// What the pipeline has to write for this case.
CodeGenFileType fileTypeFor(const Request &R, const Case &Input);

} // namespace rafuzz
