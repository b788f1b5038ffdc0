/* What the fuzz targets share. `./dev fuzz` runs them in a scratch copy of props/, where they write their input. */
#ifndef CAROM_TESTS_FUZZ_HARNESS_H
#define CAROM_TESTS_FUZZ_HARNESS_H

#include <carom/thing.h>

/* libFuzzer calls these. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t capacity, unsigned seed);

/* Aborts, which libFuzzer records as a finding. */
void require(bool holds, const char *promise, const char *detail);

/* A refusal must have a status and a message in valid UTF-8. */
void require_cause(const carom_error *error);

/* Writes the input to a file. False for one that could name a file outside the folder, which is then left untried. */
bool put_input(const char *path, const uint8_t *data, size_t size);

/* One thread, the scalar kernels, and no output. */
extern const carom_scene_desc quiet_scene;

/* A design must survive being written and read again. */
void require_round_trip(const carom_design *design, const char *path);

/* False if it asks for so many particles or substeps that running it would only slow the search. */
bool is_quick_to_run(const carom_design *design);

/* Takes a few steps, which may fail, and requires the same again after going back. */
void require_repeatable(carom_scene *scene, int steps);

#endif
