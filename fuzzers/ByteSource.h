#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include <cstdint>

namespace rafuzz {

/// Where generators get every decision. Any sequence of bytes gives a valid
/// case, and zeros give the simplest choices.
class ByteSource {
public:
  /// The endless stream of one case of a campaign.
  ByteSource(uint64_t Seed, uint64_t Index)
      : State(scramble(scramble(Seed) + Index)) {}
  /// An engine's bytes, which must outlive this. A fixed stream follows them.
  explicit ByteSource(std::string_view Given) : Given(Given), State(0) {}

  /// The bytes that give the same decisions as a seeded stream's first Size.
  static std::string seededBytes(uint64_t Seed, uint64_t Index, size_t Size) {
    std::string Bytes(Size, 0);
    ByteSource Stream(Seed, Index);
    for (char &Byte : Bytes)
      Byte = Stream.nextByte();
    return Bytes;
  }

  /// How many bytes have been drawn.
  unsigned used() const { return Used; }

  /// Slightly uneven, in exchange for using few bytes.
  unsigned below(unsigned Limit) {
    if (Limit < 2)
      return 0;
    return bits(Limit <= 32 ? 1 : Limit <= 8192 ? 2 : 4) % Limit;
  }
  /// Both ends are included.
  unsigned between(unsigned Low, unsigned High) {
    return Low + below(High - Low + 1);
  }
  bool oneIn(unsigned N) { return below(N) == N - 1; }
  bool percent(unsigned Chance) { return below(100) + Chance >= 100; }

  template <typename Range> auto &pick(Range &&Choices) {
    return *std::next(adl_begin(Choices), below(range_size(Choices)));
  }
  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }

  uint64_t bits(unsigned NumBytes) {
    uint64_t Value = 0;
    while (NumBytes--)
      Value = Value << 8 | nextByte();
    return Value;
  }

private:
  /// SplitMix64: the standard engines take longer to seed than a case may.
  static uint64_t scramble(uint64_t X) {
    X = (X ^ X >> 30) * 0xbf58476d1ce4e5b9;
    X = (X ^ X >> 27) * 0x94d049bb133111eb;
    return X ^ X >> 31;
  }

  uint8_t nextByte() {
    if (Used++ % 8 == 0)
      Word = scramble(State += 0x9e3779b97f4a7c15);
    uint8_t Byte = std::exchange(Word, Word >> 8);
    return Used <= Given.size() ? Given[Used - 1] : Byte;
  }

  std::string_view Given;
  uint64_t State, Word = 0;
  unsigned Used = 0;
};

} // namespace rafuzz
