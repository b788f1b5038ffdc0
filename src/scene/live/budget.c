/* One short entry in "structures" can stand for a million things, so they are counted before any is made. */
#include <string.h>

#include "scene/limits.h"
#include "scene/live/live.h"

static size_t integer_of(const carom_record *record, const char *field) {
    const carom_value value = carom_record_get(record, field);
    return value.type == CAROM_VALUE_INTEGER ? value.integer : 0;
}

/* A builder has only some of these fields, and a box has none. */
static size_t count_built(const carom_record *structure) {
    enum { PARTICLES_IN_A_BAY = 4, PARTICLES_IN_A_BOX = 9 };
    const size_t count = integer_of(structure, "segments") + PARTICLES_IN_A_BAY * integer_of(structure, "bays") +
                         integer_of(structure, "columns") * integer_of(structure, "rows");
    return count > 0 ? count : PARTICLES_IN_A_BOX;
}

/* A file that cannot be read counts for nothing: placing it will say why. */
static size_t count_in_file(const char *path, carom_dictionary *counted) {
    size_t count = 0;
    if (carom_dictionary_find(counted, path, &count)) return count;
    carom_design *design = carom_design_load(path, NULL);
    for (carom_kind kind = CAROM_KIND_WORLD + 1; design && kind < CAROM_KIND_COUNT; kind++) {
        count += carom_design_count(design, kind);
    }
    carom_design_destroy(design);
    carom_dictionary_put(counted, path, count);
    return count;
}

static bool fail_beyond(const carom_design *design, carom_id id, const char *excess, int limit, carom_error *error) {
    carom_set_error(error, CAROM_ERROR_INVALID, "%s%s; the limit is %d", carom_design_place(design, id).text, excess,
                    limit);
    return design->file && carom_error_prefix(error, design->file, ": ");
}

bool carom_check_placed_structures(const carom_design *design, carom_error *error) {
    carom_dictionary counted = {0};
    size_t total = 0;
    bool fits = true;
    for (size_t i = 0; fits && i < carom_design_count(design, CAROM_KIND_STRUCTURE); i++) {
        const carom_id id = carom_design_at(design, CAROM_KIND_STRUCTURE, i);
        const carom_record *structure = carom_design_record(design, id);
        const carom_value file = carom_record_get(structure, "file");
        total += file.type == CAROM_VALUE_PATH ? count_in_file(file.text, &counted) : count_built(structure);
        if (total > CAROM_MOST_PLACED) {
            fits =
                fail_beyond(design, id, " brings the placed structures to too many things", CAROM_MOST_PLACED, error);
        } else if (strlen(carom_record_name(structure)) > CAROM_MOST_PREFIX_BYTES) {
            fits = fail_beyond(design, id, ".name has too many bytes", CAROM_MOST_PREFIX_BYTES, error);
        }
    }
    carom_dictionary_release(&counted);
    return fits;
}
