// What a fuzz target defines. It returns 0, and ends the program if it finds a fault.
#ifndef TACTUS_TESTS_FUZZ_H
#define TACTUS_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
