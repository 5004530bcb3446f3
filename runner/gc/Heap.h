// What generated programs and the collector agree on.
//
//   void rafuzz_gc_start(ptr StackMaps, ptr ExceptionTable)
//     Empties the heap. It is not a statepoint. The table may be null.
//   ptr addrspace(1) rafuzz_gc_new(i64 Content)
//     Collects, and returns an object that links to itself.
//   i64 rafuzz_gc_poll(i64 Throw)
//     Collects, and returns a digest of the deopt values of all calls so far.
//     If Throw is odd and the call is an invoke, it goes to the landing pad.

#pragma once

#include <stdint.h>

namespace rafuzz::gc {

constexpr unsigned DataWords = 14;

/// A base pointer points to Data.
struct Object {
  /// Set while a collection has already moved the object.
  uint64_t *MovedTo;
  uint64_t *Link;
  uint64_t Data[DataWords];
};

/// In a deopt bundle, each value follows one of these. The digest takes the
/// word that a pointer points to, since its address keeps changing.
enum DeoptKind : uint32_t { DeoptWord, DeoptPointer };

inline uint64_t digest(uint64_t Before, uint64_t Value) {
  return Before * 1000003 + Value;
}

/// Each word of a new object follows from the one before.
inline uint64_t nextContent(uint64_t Word) {
  return Word * 6364136223846793005 + 1;
}

} // namespace rafuzz::gc
