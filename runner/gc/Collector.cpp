// A copying collector that moves every live object at every statepoint, and
// poisons the old copy. A pointer that the compiler has failed to relocate then
// reads poison, or traps at the next collection.

#include "runner/gc/Heap.h"
#include "runner/gc/StackMaps.h"

using namespace rafuzz::gc;

/// What RewriteStatepointsForGC gives its statepoints. A call that only has a
/// deopt bundle gets another ID and lists no pointers, so nothing moves there.
constexpr uint64_t StatepointID = 0xABCDEF00;
constexpr uint64_t Poison = 0xdeadbeefdeadbeef;
constexpr size_t MaxPointers = 1024;

/// A ring, so that a stale pointer does not soon point to an object again.
constexpr size_t HeapObjects = 1 << 14;
static Object Heap[HeapObjects];
/// The objects in use, counted without wrapping.
static size_t Oldest, Next;

/// Cleared before each program, so that none can use its predecessor's.
const uint8_t *RafuzzStackMaps;
static const uint8_t *ExceptionTable;
static uint64_t Digest;

/// The caller's state, as the assembly stubs lay it out.
struct Frame {
  /// By DWARF number. Those that a call may overwrite hold poison.
  uint64_t Registers[16];
  uint64_t Unused, ReturnAddress;
};

static void require(bool Condition) {
  if (!Condition)
    __builtin_trap();
}

// NOLINTBEGIN(performance-no-int-to-ptr): addresses come out of registers

/// Null for a constant.
static uint64_t *placeOf(const Location &L, Frame &Caller) {
  if (L.Kind == Location::Constant || L.Kind == Location::PooledConstant)
    return nullptr;
  require(L.Kind != Location::Direct && L.DwarfRegister < 16 && L.Size == 8);
  uint64_t *Register = &Caller.Registers[L.DwarfRegister];
  return L.Kind == Location::Register
             ? Register
             : reinterpret_cast<uint64_t *>(*Register + L.Offset);
}

static uint64_t read(const Location &L, Frame &Caller, const CallSite &Call) {
  if (const uint64_t *Place = placeOf(L, Caller))
    return *Place;
  return L.Kind == Location::Constant ? L.Offset : Call.Constants[L.Offset];
}

static Object &allocate() {
  require(Next - Oldest < HeapObjects);
  return Heap[Next++ % HeapObjects];
}

/// Base must be an object from before the collection, which began at End.
static uint64_t move(uint64_t Base, size_t End) {
  uint64_t Offset = Base - reinterpret_cast<uint64_t>(Heap[0].Data);
  size_t Index = Offset / sizeof(Object);
  require(Offset % sizeof(Object) == 0 && Index < HeapObjects &&
          (Index - Oldest) % HeapObjects < End - Oldest);
  Object &Old = Heap[Index];
  if (!Old.MovedTo)
    Old.MovedTo = (allocate() = Old).Data;
  return reinterpret_cast<uint64_t>(Old.MovedTo);
}

/// Pairs holds a base and a derived pointer in turn.
static void collect(const Location *Pairs, size_t Count, Frame &Caller) {
  // One place may be in several pairs, so all are read before any is written.
  static uint64_t Moved[MaxPointers];
  require(Count <= MaxPointers);
  size_t End = Next;
  for (size_t I = 0; I != Count; I += 2) {
    const uint64_t *Base = placeOf(Pairs[I], Caller);
    const uint64_t *Derived = placeOf(Pairs[I + 1], Caller);
    require(Base && Derived);
    Moved[I] = move(*Base, End);
    Moved[I + 1] = Moved[I] + (*Derived - *Base);
  }
  for (size_t I = 0; I != Count; ++I)
    *placeOf(Pairs[I], Caller) = Moved[I];

  for (size_t Scanned = End; Scanned != Next; ++Scanned) {
    uint64_t *&Link = Heap[Scanned % HeapObjects].Link;
    Link = reinterpret_cast<uint64_t *>(
        move(reinterpret_cast<uint64_t>(Link), End));
  }
  for (; Oldest != End; ++Oldest) {
    Object &Dead = Heap[Oldest % HeapObjects];
    Dead.Link = reinterpret_cast<uint64_t *>(Poison);
    for (uint64_t &Word : Dead.Data)
      Word = Poison;
  }
}

static CallSite serveStatepoint(Frame &Caller) {
  CallSite Call = findCallSite(RafuzzStackMaps, Caller.ReturnAddress);
  require(Call.Map);
  // The calling convention, the flags and the number of deopt values.
  const Location *L = Call.Map->locations() + 3;
  const Location *Pairs = L + L[-1].Offset;
  for (; L != Pairs; L += 2) {
    uint64_t Value = read(L[1], Caller, Call);
    if (read(L[0], Caller, Call) == DeoptPointer)
      Value = *reinterpret_cast<const uint64_t *>(Value);
    Digest = digest(Digest, Value);
  }
  if (Call.Map->ID == StatepointID)
    collect(Pairs, Call.Map->locations() + Call.Map->NumLocations - Pairs,
            Caller);
  return Call;
}

// NOLINTEND(performance-no-int-to-ptr)

extern "C" {

void rafuzzStartHeap(const uint8_t *Maps, const uint8_t *Table) {
  RafuzzStackMaps = Maps;
  ExceptionTable = Table;
  Oldest = Next = Digest = 0;
}

uint64_t *rafuzzNew(uint64_t Content, Frame &Caller) {
  serveStatepoint(Caller);
  Object &New = allocate();
  New.MovedTo = nullptr;
  New.Link = New.Data;
  for (uint64_t &Word : New.Data)
    Word = Content = nextContent(Content);
  return New.Data;
}

/// The stub restores the callee-saved registers on its way out, so returning to
/// the landing pad is all that unwinding has to do.
uint64_t rafuzzPoll(uint64_t Throw, Frame &Caller) {
  CallSite Call = serveStatepoint(Caller);
  if (Throw % 2 && ExceptionTable)
    if (uint64_t Pad = findLandingPad(ExceptionTable, Call))
      Caller.ReturnAddress = Pad;
  return Digest;
}
}
