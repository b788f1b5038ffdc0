/* How a kind of thing joins scenes, files, the editor and scripts: one file in this folder that defines a
 * carom_kind_class, and one row in kinds.c.
 *
 * A kind describes itself as a plain struct, its `data`, of at most CAROM_MOST_DATA bytes. Each field is a member:
 *     BOOL bool          NUMBER float         INTEGER uint32_t     CHOICE an enum or uint32_t
 *     TEXT, PATH const char *                 VECTOR vec3s         ROTATION versors
 *     MATRIX mat3s       LIMITS carom_limits  LINK carom_link      POINTS, TRIANGLES, LINKS, PARTS carom_list
 * An `optional` field that is left out is CAROM_UNSET in its first number; limits are disabled, and text, links and
 * lists are zero. The hooks get data whose ranges are checked and whose links all have their `thing`. */
#ifndef CAROM_SCENE_KINDS_KIND_H
#define CAROM_SCENE_KINDS_KIND_H

#include <math.h>

#include <carom/thing.h>

#include "base/count.h"
#include "base/error.h"
#include "base/memory.h"

enum { CAROM_MOST_DATA = 768 };

#define CAROM_UNSET NAN

static inline bool carom_is_set(float number) {
    return !isnan(number);
}

/* The engine's descriptions use zero for what is left out. */
static inline float carom_or_zero(float number) {
    return carom_is_set(number) ? number : 0;
}

/* A row of a table begins with its key, its type, its member of the struct named DATA, and its help. */
#define CAROM_FIELD(key, kind, member, words)                                                                          \
    .name = (key), .type = CAROM_VALUE_##kind, .private_offset = offsetof(DATA, member), .help = (words)
#define CAROM_NAME_FIELD(member) CAROM_FIELD("name", TEXT, member, "What links, scripts and reports call it")
#define CAROM_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define CAROM_FILTER_FIELDS(filter)                                                                                    \
    {CAROM_FIELD("layers", INTEGER, filter.layers, "The layers that it is on"), .role = CAROM_ROLE_BITS,               \
     .initial.integer = 1, .advanced = true},                                                                          \
    {                                                                                                                  \
        CAROM_FIELD("mask", INTEGER, filter.mask, "The layers that it meets"),                                         \
            .role = CAROM_ROLE_BITS, .initial.integer = CAROM_ALL_LAYERS, .advanced = true                             \
    }
#define CAROM_FIELDS(table) .fields = (table), .field_count = CAROM_COUNT(table)

extern const carom_range carom_positive, carom_not_negative, carom_fraction;
extern const char *const carom_up_axis_names[], *const carom_region_names[];

/* One thing being made. */
typedef struct carom_making {
    carom_scene *scene;
    carom_world *world;
    const carom_record *record;
    carom_id id;          /* in the scene's design; zero if it is not from there */
    carom_thing self;     /* the handle of a kept kind, chosen already */
    const char *prefix;   /* the name of the placed structure that it comes with, or ""; its own name has it already */
    carom_error *error;   /* never NULL; the caller adds the file and the thing's place */
    const char *at_field; /* may be set on failure, to add a field to that place */
    bool is_predicate;    /* the message goes on from the place, with no colon */
} carom_making;

/* Fails with "FILE: PLACE.FIELD" and a predicate, such as "is zero; it must point somewhere". `field` may be NULL. */
#define carom_making_fail(making, field, ...)                                                                          \
    ((making)->at_field = (field), (making)->is_predicate = true,                                                      \
     carom_fail((making)->error, CAROM_ERROR_INVALID, __VA_ARGS__))

typedef struct carom_capture carom_capture;
const carom_scene *carom_capture_scene(const carom_capture *capture);

/* There are two sorts of kind.
 *
 * One with `next` lives elsewhere, as sticks do in the world, and has all of create, read, apply, remove and next. If
 * its home keeps no names, it sets `scene_keeps_name` and the scene does.
 *
 * One without is kept: the scene holds its record, hands out its handles, and puts both in snapshots. All its hooks are
 * optional. `create` and `apply` may refuse or do more, and `read` finds the record's values in `data` already. */
typedef struct carom_kind_class {
    carom_kind_info info;
    bool scene_keeps_name;
    bool next_is_by_age;   /* `next` goes in order of creation already, and not by slot */
    const char *rivals[2]; /* two fields, each of which takes the other away when it is set */

    bool (*create)(carom_making *making, const void *data, carom_thing *made); /* `made` has its kind set already */
    bool (*read)(const carom_scene *scene, carom_thing thing, void *data);     /* false if it does not exist */
    bool (*apply)(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error);
    bool (*remove)(carom_scene *scene, carom_thing thing, carom_error *error);
    carom_thing (*next)(const carom_scene *scene, carom_thing thing);

    /* The rest are optional for all. */

    carom_thing (*find)(const carom_scene *scene, const char *name); /* quicker than reading each */

    /* Fills in a reading that `read` leaves out for its cost, if that is the one wanted. */
    void (*read_costly)(const carom_scene *scene, carom_thing thing, const carom_field *wanted, void *data);

    /* Turns what `read` gave into what a file should hold. */
    bool (*capture)(carom_capture *capture, carom_thing thing, void *data, carom_error *error);

    /* For a kind that keeps more of its own at scene->states[kind]. `remember` appends it to a snapshot's bytes, and
     * `recall` gets them back once the world and the kept records are restored. */
    bool (*remember)(const carom_scene *scene, carom_heap *heap, carom_bytes *bytes, carom_error *error);
    bool (*recall)(carom_scene *scene, const carom_bytes *bytes, carom_error *error);
    void (*release)(carom_scene *scene); /* when the scene is destroyed, before its world is */
} carom_kind_class;

const carom_kind_class *carom_kind_class_of(carom_kind kind); /* never NULL */

/* For `apply`. Always false. */
bool carom_refuse_change(const carom_field *field, carom_error *error);

/* The `apply` of a kind that has no field that can change, and the `remove` of one whose handle is a body's. */
bool carom_apply_nothing(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                         carom_error *error);
bool carom_remove_as_entity(carom_scene *scene, carom_thing thing, carom_error *error);

/* Whether a field is this member of DATA, or lies within it. */
#define CAROM_CHANGED(field, member) ((field)->private_offset - offsetof(DATA, member) < sizeof(((DATA *)0)->member))

/* Defines remove_from_world() and next_in_world() for a kind that has carom_NOUN_remove() and carom_NOUN_next(). */
#define CAROM_LIVES_IN_WORLD(KIND, noun)                                                                               \
    static bool remove_from_world(carom_scene *scene, carom_thing thing, carom_error *error) {                         \
        return carom_##noun##_remove(carom_scene_world(scene), CAROM_HANDLE(carom_##noun, thing), error);              \
    }                                                                                                                  \
    static carom_thing next_in_world(const carom_scene *scene, carom_thing thing) {                                    \
        const carom_##noun next = carom_##noun##_next(carom_scene_world(scene), CAROM_HANDLE(carom_##noun, thing));    \
        return CAROM_THING(CAROM_KIND_##KIND, next);                                                                   \
    }

#endif
