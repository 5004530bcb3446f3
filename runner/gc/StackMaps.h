// Reads the two tables that tell the collector about a call: LLVM's stack maps,
// version 3, and the call sites of the exception table.

#pragma once

#include <stddef.h>
#include <stdint.h>

namespace rafuzz::gc {

struct Location {
  enum : uint8_t { Register = 1, Direct, Indirect, Constant, PooledConstant };

  uint8_t Kind, Unused;
  uint16_t Size, DwarfRegister, AlsoUnused;
  int32_t Offset;
};

struct Record {
  uint64_t ID;
  uint32_t ReturnOffset;
  uint16_t Flags, NumLocations;

  const Location *locations() const {
    return reinterpret_cast<const Location *>(this + 1);
  }
};

struct CallSite {
  /// Null if the stack maps do not know the call.
  const Record *Map = nullptr;
  const uint64_t *Constants = nullptr;
  uint64_t Function = 0;
};

CallSite findCallSite(const uint8_t *StackMaps, uint64_t ReturnAddress);

/// Table belongs to the call's function. Zero if the call is not an invoke.
uint64_t findLandingPad(const uint8_t *Table, const CallSite &Call);

} // namespace rafuzz::gc
