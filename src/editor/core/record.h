/* Questions about records of any kind, answered from the field tables. */
#ifndef CAROM_EDITOR_CORE_RECORD_H
#define CAROM_EDITOR_CORE_RECORD_H

#include <carom/design.h>

#include "base/memory.h"

enum {
    /* What things are joined by, or acted on by: it goes with them when they are copied or deleted. */
    CAROM_TIE_KINDS = CAROM_BIT(CAROM_KIND_JOINT) | CAROM_BIT(CAROM_KIND_STICK) | CAROM_BIT(CAROM_KIND_CAGE) |
                      CAROM_BIT(CAROM_KIND_SKIN) | CAROM_BIT(CAROM_KIND_FORCE),
    /* What is one body of the world, and shares its handle. */
    CAROM_BODILY_KINDS = CAROM_BIT(CAROM_KIND_BODY) | CAROM_BIT(CAROM_KIND_VEHICLE) | CAROM_BIT(CAROM_KIND_CHARACTER),
    /* How the design is looked at, which is no part of what it makes. */
    CAROM_VIEWING_KINDS = CAROM_BIT(CAROM_KIND_CAMERA) | CAROM_BIT(CAROM_KIND_PLOT),
    CAROM_UNSELECTABLE_KINDS =
        CAROM_VIEWING_KINDS | CAROM_BIT(CAROM_KIND_NONE) | CAROM_BIT(CAROM_KIND_WORLD) | CAROM_BIT(CAROM_KIND_SHAPE),
};

static inline bool carom_kind_among(carom_kind kind, uint32_t kinds) {
    return (kinds & CAROM_BIT(kind)) != 0;
}

carom_kind carom_kind_of(const carom_design *design, carom_id id); /* CAROM_KIND_NONE if there is no such record */

/* Walks the records of some kinds in the order in which they are built:
 *     for (carom_walk at = {0}; carom_walk_next(design, kinds, &at);) ... */
typedef struct carom_walk {
    carom_kind kind;
    size_t passed; /* of its kind, itself included */
    carom_id id;
    const carom_record *record;
} carom_walk;

bool carom_walk_next(const carom_design *design, uint32_t kinds, carom_walk *at);

/* A set of ids. All zero is empty, and has no room. */
typedef struct carom_marks {
    bool *flags;
    size_t limit;
} carom_marks;

bool carom_marks_reserve(carom_marks *marks, size_t limit); /* false when out of memory */
void carom_marks_release(carom_marks *marks);

static inline bool carom_marked(const carom_marks *marks, carom_id id) {
    return id < marks->limit && marks->flags[id];
}

/* How many of a record's links lead to anything but a shape, and how many of those are marked. */
typedef struct carom_tally {
    size_t links, marked;
    bool needs_marked; /* one that is marked is required */
} carom_tally;

carom_tally carom_tally_links(const carom_record *record, const carom_marks *marks);

/* The next field that a record can be given. Start from NULL, which is also returned at the end. */
const carom_field *carom_next_field(const carom_record *record, const carom_field *field);
const carom_field *carom_field_named(const carom_record *record, const char *name); /* NULL if it has none */
const char *carom_variant_name(const carom_record *record);                         /* or else that of its kind */

/* A record's places are all its positions, in lists too, in order. A level counts as a place over the origin. A
 * list that is seldom wanted, as a skin's rest places are, is left out. */
typedef struct carom_place {
    const carom_field *field; /* NULL past the last */
    size_t index;             /* in its list */
    vec3s position;
} carom_place;

size_t carom_place_count(const carom_record *record);
carom_place carom_place_at(const carom_record *record, size_t index);

/* Whether it has a place of its own and also a list of them, as a car with a route has. Its first part is then the
 * thing itself, which moves and turns without the list. */
enum { CAROM_PART_ITSELF = 1 };
bool carom_record_trails_list(const carom_record *record);

static inline bool carom_part_is_solid(const carom_record *record, uint32_t part) {
    return part == 0 || (part == CAROM_PART_ITSELF && carom_record_trails_list(record));
}

/* The mean of its places, or else of those of what it links to. False if there are none. */
bool carom_record_middle(const carom_design *design, const carom_record *record, vec3s *position);

versors carom_record_rotation(const carom_record *record);

static inline carom_pose carom_record_pose(const carom_record *record) {
    return (carom_pose){carom_place_at(record, 0).position, carom_record_rotation(record)};
}

/* A copy of a list, to change and then free(), with room for `extra` more. NULL when out of memory. */
void *carom_list_copy(carom_list list, size_t item_size, size_t extra, carom_error *error);

#endif
