#pragma once

#include "support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace rafuzz {

/// One end of a stream socket. Each call fails if the other end is gone.
class Channel {
public:
  explicit Channel(int Descriptor) : Descriptor(Descriptor) {}

  bool write(StringRef Bytes) const;
  /// Shorter than Size only at the end of the stream.
  std::string read(size_t Size) const;

  /// A frame is a length and that many bytes.
  bool sendFrame(StringRef Bytes) const;
  std::optional<std::string> receiveFrame() const;

  int descriptor() const { return Descriptor; }

private:
  int Descriptor;
};

template <typename T> StringRef bytesOf(const T &Value) {
  return {reinterpret_cast<const char *>(&Value), sizeof(Value)};
}

} // namespace rafuzz
