/* The inside of a design. */
#ifndef CAROM_SCENE_DESIGN_DESIGN_H
#define CAROM_SCENE_DESIGN_DESIGN_H

#include "scene/design/record.h"
#include "scene/io/dictionary.h"

#define CAROM_SCENE_FORMAT "carom-scene"
#define CAROM_STRUCTURE_FORMAT "carom-structure"
enum { CAROM_FORMAT_VERSION = 1, CAROM_WORLD_ID = 1 };

struct carom_design {
    carom_heap heap;
    CAROM_ARRAY(const carom_record *) records; /* by id; NULL where there is none */
    carom_indices order[CAROM_KIND_COUNT];     /* ids */
    carom_dictionary id_by_name[CAROM_KIND_COUNT];
    bool is_structure;
    char *file; /* what it was read from, for error messages; may be NULL */
};

/* Takes every id below `limit` as used. */
bool carom_design_reserve_ids(carom_design *design, size_t limit, carom_error *error);

/* Appends a record that it shares, with an id that is free or with zero for a new one. Returns the id, or zero. */
carom_id carom_design_adopt(carom_design *design, carom_id id, const carom_record *record, carom_error *error);

/* What a name stands for among some kinds: one of their records, "structure.label", or an address such as
 * "bodies[3]". The link's name points into the text. Its id is zero if the name stands for nothing. */
carom_link carom_design_link_named(const carom_design *design, uint32_t targets, const char *name);

/* "is "NAME", but none of the bodies has that name", with a suggestion if there is one. */
carom_error carom_design_describe_unknown(const carom_design *design, uint32_t targets, const char *name);

/* `name` with a number after `*last_number` that makes it free; `*last_number` becomes that number. */
carom_label carom_design_numbered_name(const carom_design *design, carom_kind kind, const char *name,
                                       size_t *last_number);

/* The one kind in a set, or CAROM_KIND_NONE if it has several. */
carom_kind carom_only_kind(uint32_t kinds);

/* Whether a structure file may have a section. Beside the structure it keeps how it was last looked at and tested. */
static inline bool carom_structure_file_holds(carom_kind kind) {
    return carom_kind_describe(kind)->structural || kind == CAROM_KIND_WORLD || kind == CAROM_KIND_CAMERA ||
           kind == CAROM_KIND_PLOT;
}

#endif
