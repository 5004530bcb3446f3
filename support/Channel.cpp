#include "support/Channel.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>

namespace rafuzz {

bool Channel::write(StringRef Bytes) const {
  while (!Bytes.empty()) {
    ssize_t Sent = sys::RetryAfterSignal(-1, ::send, Descriptor, Bytes.begin(),
                                         Bytes.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return false;
    Bytes = Bytes.drop_front(Sent);
  }
  return true;
}

std::string Channel::read(size_t Size) const {
  std::string Bytes(Size, 0);
  size_t Have = 0;
  while (Have != Size) {
    ssize_t Got = sys::RetryAfterSignal(-1, ::recv, Descriptor, &Bytes[Have],
                                        Size - Have, MSG_WAITALL);
    if (Got <= 0)
      break;
    Have += Got;
  }
  Bytes.resize(Have);
  return Bytes;
}

bool Channel::sendFrame(StringRef Bytes) const {
  return write(bytesOf(support::ulittle64_t(Bytes.size()))) && write(Bytes);
}

std::optional<std::string> Channel::receiveFrame() const {
  std::string Header = read(sizeof(uint64_t));
  if (Header.size() != sizeof(uint64_t))
    return std::nullopt;
  uint64_t Size = support::endian::read64le(Header.data());
  // Such a length is text that the other end has printed instead.
  if (!isUInt<32>(Size))
    return std::nullopt;
  std::string Bytes = read(Size);
  if (Bytes.size() != Size)
    return std::nullopt;
  return Bytes;
}

} // namespace rafuzz
