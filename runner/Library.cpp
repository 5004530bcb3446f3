// The functions that compilers call without being asked. None may use the
// runner's data: on PowerPC the caller has a TOC of its own.

#include <stddef.h>
#include <stdint.h>

extern "C" {

void *memset(void *To, int Byte, size_t Size) {
  for (size_t I = 0; I != Size; ++I)
    static_cast<char *>(To)[I] = static_cast<char>(Byte);
  return To;
}

void *memmove(void *To, const void *From, size_t Size) {
  for (size_t I = 0; I != Size; ++I) {
    size_t At = To < From ? I : Size - 1 - I;
    static_cast<char *>(To)[At] = static_cast<const char *>(From)[At];
  }
  return To;
}

void *memcpy(void *To, const void *From, size_t Size) {
  return memmove(To, From, Size);
}

#if __SIZEOF_POINTER__ == 4
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
uint64_t __udivdi3(uint64_t A, uint64_t B) {
  uint64_t Quotient = 0;
  for (int Bit = 64; Bit--;)
    if (A >> Bit >= B) {
      A -= B << Bit;
      Quotient |= uint64_t(1) << Bit;
    }
  return Quotient;
}

uint64_t __umoddi3(uint64_t A, uint64_t B) { return A - __udivdi3(A, B) * B; }

uint64_t __divdi3(int64_t A, int64_t B) {
  auto Magnitude = [](int64_t X) { return X < 0 ? -uint64_t(X) : X; };
  uint64_t Quotient = __udivdi3(Magnitude(A), Magnitude(B));
  return (A < 0) == (B < 0) ? Quotient : -Quotient;
}

uint64_t __moddi3(int64_t A, int64_t B) { return A - __divdi3(A, B) * B; }

double __floatdidf(int64_t A) {
  return int32_t(A >> 32) * 0x1p32 + uint32_t(A);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#endif
}
