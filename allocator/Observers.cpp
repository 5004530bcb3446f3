#include "allocator/Observers.h"

namespace rafuzz {

static Phase PrivateProgress = Phase::BeforeAllocator;
Audience Listening = {{}, &PrivateProgress};

} // namespace rafuzz
