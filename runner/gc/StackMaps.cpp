#include "runner/gc/StackMaps.h"

namespace rafuzz::gc {

namespace {
struct Header {
  uint32_t Version, NumFunctions, NumConstants, NumRecords;
};
struct FunctionEntry {
  uint64_t Address, StackSize, NumRecords;
};
} // namespace

static const Record *nextRecord(const Record *R) {
  auto Align = [](size_t Size) { return (Size + 7) & ~size_t(7); };
  const auto *Bytes = reinterpret_cast<const uint8_t *>(R);
  // A padding word, the number of live-out registers, and four bytes for each.
  size_t LiveOuts = Align(sizeof(Record) + R->NumLocations * sizeof(Location));
  size_t Count = reinterpret_cast<const uint16_t *>(Bytes + LiveOuts)[1];
  return reinterpret_cast<const Record *>(Bytes +
                                          Align(LiveOuts + 4 + 4 * Count));
}

CallSite findCallSite(const uint8_t *StackMaps, uint64_t ReturnAddress) {
  const auto *Head = reinterpret_cast<const Header *>(StackMaps);
  const auto *F = reinterpret_cast<const FunctionEntry *>(Head + 1);
  const FunctionEntry *End = F + Head->NumFunctions;
  const auto *Constants = reinterpret_cast<const uint64_t *>(End);
  const auto *R =
      reinterpret_cast<const Record *>(Constants + Head->NumConstants);
  for (; F != End; ++F)
    for (uint64_t N = F->NumRecords; N--; R = nextRecord(R))
      if (F->Address + R->ReturnOffset == ReturnAddress)
        return {R, Constants, F->Address};
  return {};
}

static uint64_t readULEB128(const uint8_t *&At) {
  uint64_t Value = 0;
  for (unsigned Shift = 0;; Shift += 7) {
    Value |= uint64_t(*At & 0x7f) << Shift;
    if (*At++ < 0x80)
      return Value;
  }
}

uint64_t findLandingPad(const uint8_t *Table, const CallSite &Call) {
  // Three encodings: of the pads' base, which LLVM omits; of the type table,
  // with its offset if there is one; and of the call sites, always ULEB128.
  constexpr uint8_t Omitted = 0xff;
  const uint8_t *At = Table + 1;
  if (*At++ != Omitted)
    readULEB128(At);
  ++At;
  uint64_t Size = readULEB128(At);
  for (const uint8_t *End = At + Size; At < End;) {
    uint64_t Start = readULEB128(At), Length = readULEB128(At);
    uint64_t Pad = readULEB128(At);
    readULEB128(At);
    if (Pad && Call.Map->ReturnOffset - 1 - Start < Length)
      return Call.Function + Pad;
  }
  return 0;
}

} // namespace rafuzz::gc
