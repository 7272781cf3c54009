/* A fuzz target defines this. The name is libFuzzer's, so clang's fuzzer can run it as well. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Returns 0, and aborts on a fault. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
