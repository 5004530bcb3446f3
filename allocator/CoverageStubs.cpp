// The allocator's objects count their edges. Programs without a fuzzing engine
// link these in place of the engine's callbacks.

void registerCounters() asm("__sanitizer_cov_8bit_counters_init");
void registerCounters() {}

void registerAddresses() asm("__sanitizer_cov_pcs_init");
void registerAddresses() {}
