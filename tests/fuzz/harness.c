#include "harness.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const carom_scene_desc quiet_scene = {.threads = 1, .simd = CAROM_SIMD_SCALAR};

void require(bool holds, const char *promise, const char *detail) {
    if (holds) return;
    (void)fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

void require_cause(const carom_error *error) {
    require(error->status != CAROM_OK && error->message[0], "a refusal gives its cause", "");
    json_t *text = json_string(error->message);
    require(text, "a message is UTF-8", error->message);
    json_decref(text);
}

bool put_input(const char *path, const uint8_t *data, size_t size) {
    for (size_t i = 0; i + 1 < size; i++) {
        if (memcmp(data + i, "\"/", 2) == 0 || memcmp(data + i, "\"\\", 2) == 0 || memcmp(data + i, "..", 2) == 0) {
            return false;
        }
    }
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "the folder can be written to", path);
    return true;
}

void require_round_trip(const carom_design *design, const char *path) {
    carom_error error = {0};
    char *text = carom_design_to_text(design, path, &error);
    if (!text) { /* a path whose folder does not exist cannot be made relative */
        require_cause(&error);
        return;
    }
    carom_design *again = carom_design_from_text(text, path, &error);
    require(again, "what is written can be read", error.message);
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        require(carom_design_count(again, kind) == carom_design_count(design, kind), "nothing is lost", text);
    }
    carom_design_destroy(again);
    free(text);
}

static uint32_t integer_of(const carom_design *design, carom_id id, const char *field) {
    const carom_value value = carom_design_get(design, id, field);
    return value.type == CAROM_VALUE_INTEGER ? value.integer : 0;
}

bool is_quick_to_run(const carom_design *design) {
    static const char *const sizes[] = {"segments", "columns", "rows", "bays", "substeps"};
    for (carom_id id = 1; id < carom_design_id_limit(design); id++) {
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            if (integer_of(design, id, sizes[i]) > 24) return false;
        }
    }
    return true;
}

static uint64_t hash_after(carom_scene *scene, int steps) {
    carom_error error = {0};
    while (steps > 0 && carom_scene_step(scene, &error)) {
        steps--;
    }
    if (steps > 0) require_cause(&error);
    return carom_world_hash(carom_scene_world(scene));
}

void require_repeatable(carom_scene *scene, int steps) {
    carom_error error = {0};
    carom_scene_snapshot *before = carom_scene_snapshot_take(scene, &error);
    require(before, "a snapshot can be taken", error.message);
    const uint64_t first = hash_after(scene, steps);
    require(carom_scene_snapshot_restore(before, scene, &error), "a snapshot can be restored", error.message);
    require(hash_after(scene, steps) == first, "a restored scene goes on as it did", "");
    carom_scene_snapshot_destroy(before);
}
