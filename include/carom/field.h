/* The one description of each kind of thing: a table of its fields. Scene files, the editor, scripts, plots and error
 * messages all work from these tables. design.h holds things at rest as records, and thing.h reaches live ones. */
#ifndef CAROM_FIELD_H
#define CAROM_FIELD_H

#include <carom/joint.h>

CAROM_BEGIN_DECLS

/* ---- Kinds ---- */

/* In the order in which they are built: a thing links only to its own kind and to those before it. */
typedef enum carom_kind {
    CAROM_KIND_NONE,
    CAROM_KIND_WORLD,
    CAROM_KIND_SHAPE,
    CAROM_KIND_BODY,
    CAROM_KIND_JOINT,
    CAROM_KIND_PARTICLE,
    CAROM_KIND_STRUCTURE, /* a structure file or a builder's work, placed */
    CAROM_KIND_STICK,
    CAROM_KIND_CAGE,
    CAROM_KIND_SKIN,
    CAROM_KIND_CHARACTER,
    CAROM_KIND_VEHICLE,
    CAROM_KIND_FORCE,
    CAROM_KIND_MODEL, /* scenery */
    CAROM_KIND_LAMP,
    CAROM_KIND_CAMERA,
    CAROM_KIND_SCRIPT,
    CAROM_KIND_PLOT,
    CAROM_KIND_COUNT,
} carom_kind;

/* Sets of kinds and of variants are masks of these. */
#define CAROM_BIT(index) (1u << (index))

/* A record of a design. It stays the same through every edit, and is never reused. Zero: none. */
typedef uint32_t carom_id;

/* Something live in a scene. Where the kind has a handle of its own (carom_body, carom_joint, carom_stick,
 * carom_instance and so on), this is that handle: see CAROM_THING and CAROM_HANDLE. All zero: nothing. */
typedef struct carom_thing {
    carom_kind kind;
    uint32_t slot, generation;
} carom_thing;

#define CAROM_THING(kind, handle) ((carom_thing){(kind), (handle).slot, (handle).generation})
#define CAROM_HANDLE(type, thing) ((type){(thing).slot, (thing).generation})

static inline bool carom_thing_equal(carom_thing a, carom_thing b) {
    return a.kind == b.kind && a.slot == b.slot && a.generation == b.generation;
}

/* ---- Values ---- */

/* A reference. In a design it is an `id`, with a `name` only if it reaches into a placed structure. What is read from
 * a live thing has `thing`. What is given to one may have any of the three. All zero: to nothing. */
typedef struct carom_link {
    carom_id id;
    const char *name; /* with an id, a label within that structure; alone, the name of a live thing */
    carom_thing thing;
} carom_link;

/* One part of a compound shape. */
typedef struct carom_compound_part {
    carom_link shape;
    carom_pose pose;
} carom_compound_part;

typedef struct carom_list {
    const void *items;
    size_t count;
} carom_list;

typedef enum carom_value_type {
    CAROM_VALUE_NONE,      /* left out: setting it brings back the default, if there is one */
    CAROM_VALUE_BOOL,      /* flag */
    CAROM_VALUE_NUMBER,    /* number */
    CAROM_VALUE_INTEGER,   /* integer */
    CAROM_VALUE_CHOICE,    /* integer: an index in the field's `choices` */
    CAROM_VALUE_TEXT,      /* text */
    CAROM_VALUE_PATH,      /* text: a file name that can be opened as it stands; only files hold it relative */
    CAROM_VALUE_VECTOR,    /* vector */
    CAROM_VALUE_ROTATION,  /* rotation */
    CAROM_VALUE_MATRIX,    /* matrix */
    CAROM_VALUE_LIMITS,    /* limits, always enabled */
    CAROM_VALUE_LINK,      /* link */
    CAROM_VALUE_POINTS,    /* list of vec3s */
    CAROM_VALUE_TRIANGLES, /* list of uint32_t[3] */
    CAROM_VALUE_LINKS,     /* list of carom_link */
    CAROM_VALUE_PARTS,     /* list of carom_compound_part */
} carom_value_type;

/* A value owns nothing. Setting one copies its text and lists; those of one that was read are valid until its record
 * or scene next changes. */
typedef struct carom_value {
    carom_value_type type;
    union {
        bool flag;
        float number;
        uint32_t integer;
        const char *text;
        vec3s vector;
        versors rotation;
        mat3s matrix;
        carom_limits limits;
        carom_link link;
        carom_list list;
    };
} carom_value;

/* As in CAROM_VALUE(NUMBER, .number = 2). */
#define CAROM_VALUE(kind, ...) ((carom_value){.type = CAROM_VALUE_##kind, __VA_ARGS__})

bool carom_value_equal(const carom_value *a, const carom_value *b); /* bit for bit, and through text and lists */

/* ---- Fields ---- */

/* What a field means in space, which is all that it takes to move, turn, scale or mirror any kind of thing. */
typedef enum carom_role {
    CAROM_ROLE_NONE,
    CAROM_ROLE_POSITION,  /* a point in the world, or a list of them; a kind's first is where the thing is */
    CAROM_ROLE_HEIGHT,    /* a level in the world: a Y coordinate */
    CAROM_ROLE_ROTATION,  /* the thing's orientation in the world */
    CAROM_ROLE_DIRECTION, /* a vector in world axes, which turns and mirrors as a line does */
    CAROM_ROLE_VELOCITY,  /* a direction that is the thing's own velocity */
    CAROM_ROLE_AXIS,      /* a vector in world axes about which something turns: a mirror also reverses it */
    CAROM_ROLE_LENGTH,    /* a number, vector or list of points in the thing's own frame, which grows with it */
    CAROM_ROLE_SCALE,     /* a factor for the thing's size; as a vector, one number may stand for all three */
    CAROM_ROLE_ANGLE,
    CAROM_ROLE_COLOR, /* sRGB */
    CAROM_ROLE_BITS,  /* an integer that is a set of 32 flags */
} carom_role;

/* What every number in a field must satisfy. */
typedef struct carom_range {
    double low, high; /* either may be infinite */
    bool above_low;   /* `low` itself is out */
    const char *words;
} carom_range;

typedef struct carom_field {
    const char *name; /* a dot leads into a nested object, as in "motor.speed" */
    carom_value_type type;
    const char *help;           /* one line */
    const char *unit;           /* may be NULL */
    const carom_range *range;   /* NULL: any finite number */
    const char *const *choices; /* ending with NULL */
    carom_role role;
    uint32_t targets; /* the kinds that a link may lead to */
    uint32_t only;    /* the variants that have this field; zero: all */
    bool variant;     /* it is the choice that decides which other fields apply, and comes first or after "name" */
    bool required;    /* a file must give it, or must if it gives the object that it is nested in */
    bool optional;    /* it has no default: left out, it reads as CAROM_VALUE_NONE */
    bool reading;     /* only live things have it, and it cannot be set */
    bool advanced;    /* seldom wanted: a panel may fold it away */

    carom_value initial;   /* as the table has it, which may be incomplete: use carom_field_default() */
    size_t private_offset; /* where the library keeps it; not part of the API */
} carom_field;

typedef struct carom_kind_info {
    const char *name;          /* "body" */
    const char *section;       /* in a file: "bodies" */
    const carom_field *fields; /* of all its variants; no variant has two of one name */
    size_t field_count;        /* zero only for CAROM_KIND_NONE */
    bool single;               /* there is at most one */
    bool structural;           /* a structure file may hold it */
} carom_kind_info;

const carom_kind_info *carom_kind_describe(carom_kind kind); /* never NULL */
carom_kind carom_kind_named(const char *name);               /* by its name or its section; else CAROM_KIND_NONE */

/* A kind without variants has only variant 0. NULL if that variant has no such field. */
const carom_field *carom_kind_field(carom_kind kind, uint32_t variant, const char *name);

static inline bool carom_field_applies(const carom_field *field, uint32_t variant) {
    return field->only == 0 || (field->only & CAROM_BIT(variant)) != 0;
}

/* For a required field, a value to start from. CAROM_VALUE_NONE for optional fields, text, paths, links and lists. */
carom_value carom_field_default(const carom_field *field);

/* Refuses a value of the wrong type or out of range: "mass is -1; it must be above 0". It also settles what may be
 * given loosely: text for a choice, a path or a link, an integer for a number and the reverse, a number for a scale,
 * and a rotation that is not of unit length. Every function that sets a field does this itself. */
bool carom_field_check(const carom_field *field, carom_value *value, carom_error *error);

/* Reads what a person would type, in any locale: "2.5", "1 2 3", "[1, 2, 3]", "true", "static". Text, paths and links
 * (as names) point into `text`. Empty text gives CAROM_VALUE_NONE. It does not read lists. */
bool carom_field_parse(const carom_field *field, const char *text, carom_value *value, carom_error *error);

/* The reverse, cut short to fit. A list gives its size ("12 points"), and a link only its `name`. */
void carom_field_format(const carom_field *field, const carom_value *value, char *text, size_t capacity);

CAROM_END_DECLS
#endif
