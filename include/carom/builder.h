/* Ready-made structures. Each is first a blueprint, which needs no world, and can be built in any number of them. */
#ifndef CAROM_BUILDER_H
#define CAROM_BUILDER_H

#include <carom/cage.h>

CAROM_BEGIN_DECLS

/* What all the builders ask. In their descriptions, zero is the default of every field that names no other. */
typedef struct carom_build {
    const char *name; /* labels are this and the indices, as in "flag.3.0"; NULL or empty: no labels */
    float mass;       /* of the whole, kg, shared equally by its particles; zero: 1 kg each */
    float radius;     /* of the particles, m; zero: to suit their spacing */
    float compliance, damping, break_force, yield_force; /* of each stick, as in carom_stick_desc */
    const carom_allocator *allocator;                    /* for the blueprint; NULL: the heap */
} carom_build;

/* Which ends or edges are pinned. A rope and a truss have only the first two. */
typedef enum carom_pin {
    CAROM_PIN_START = 1 << 0,       /* of a cloth, the edge that `across` starts from */
    CAROM_PIN_END = 1 << 1,         /* and the one that it leads to */
    CAROM_PIN_TOP = 1 << 2,         /* the edge that `down` starts from */
    CAROM_PIN_BOTTOM = 1 << 3,      /* and the one that it leads to */
    CAROM_PIN_TOP_CORNERS = 1 << 4, /* only the two ends of an edge */
    CAROM_PIN_BOTTOM_CORNERS = 1 << 5,
} carom_pin;

/* A chain of particles, labelled "name.0" at the start to "name.SEGMENTS" at the end. */
typedef struct carom_rope_desc {
    carom_build build;
    vec3s start, end;
    uint32_t segments; /* zero: 16 */
    float length;      /* m; zero: straight. A longer rope is laid out sagging along -Y. */
    unsigned pins;
} carom_rope_desc;

/* A grid of particles, row after row, labelled "name.COLUMN.ROW". Its sides are rigid sticks that collide. Its
 * diagonals are ghosts that only pull, so it shears a little and drapes. */
typedef struct carom_cloth_desc {
    carom_build build;
    vec3s corner;
    vec3s across, down;     /* its two whole edges, from that corner */
    uint32_t columns, rows; /* of particles, at least 2; zero: 16 */
    unsigned pins;
} carom_cloth_desc;

/* A Warren bridge truss: two sides, a braced deck and a braced top, rigid in all directions. Its particles are
 * "name.left.I" and "name.right.I" along the deck, from 0 to `bays`, and "name.top_left.I" and "name.top_right.I"
 * over the middle of each bay. Left is as seen from the start, with Y up.
 *
 * With `planks`, sticks run along the deck at most 0.2 m apart, to carry wheels and feet. They join the particles
 * "name.plank.I.K", with K from 1 on the left, and each row of those rests on a "name.keel.I" under the deck. */
typedef struct carom_truss_desc {
    carom_build build;
    vec3s start, end; /* the middles of the two ends of the deck */
    uint32_t bays;    /* zero: 6 */
    float width;      /* m; zero: the length of a bay */
    float height;     /* m; zero: the length of a bay; negative: the truss is under its deck */
    unsigned pins;
    bool planks;
} carom_truss_desc;

/* A cage of 9 particles, labelled "name.0" to "name.8" in cage.h's order, and 32 sticks: 12 edges, and as ghosts 12
 * face diagonals and 8 spokes to the centre. */
typedef struct carom_box_desc {
    carom_build build;
    carom_pose pose; /* of its centre */
    vec3s size;      /* whole edges, between the centres of the corner particles */
} carom_box_desc;

typedef struct carom_blueprint_stick {
    uint32_t a, b;         /* indices of particles */
    carom_stick_desc desc; /* its own two handles are ignored */
} carom_blueprint_stick;

/* The items may be edited before it is built. A program may also fill one in from arrays of its own. */
typedef struct carom_blueprint {
    carom_particle_desc *particles;
    size_t particle_count;
    carom_blueprint_stick *sticks;
    size_t stick_count;
    bool caged; /* its first nine particles make a cage */
} carom_blueprint;

/* Each returns NULL on failure. */
carom_blueprint *carom_blueprint_rope(const carom_rope_desc *desc, carom_error *error);
carom_blueprint *carom_blueprint_cloth(const carom_cloth_desc *desc, carom_error *error);
carom_blueprint *carom_blueprint_truss(const carom_truss_desc *desc, carom_error *error);
carom_blueprint *carom_blueprint_box(const carom_box_desc *desc, carom_error *error);
void carom_blueprint_destroy(carom_blueprint *blueprint); /* only those four's; NULL is ignored */

/* Where a build writes the handles, in the blueprint's order. Each may be NULL. */
typedef struct carom_built {
    carom_particle *particles;
    carom_stick *sticks;
    carom_cage *cage;
} carom_built;

/* Adds all of it to a world, or none of it. */
bool carom_blueprint_build(const carom_blueprint *blueprint, carom_world *world, carom_built built, carom_error *error);

/* Shorthands that draw a blueprint and build it. Find the particles by their labels. The last returns the zero
 * handle on failure. */
bool carom_build_rope(carom_world *world, const carom_rope_desc *desc, carom_error *error);
bool carom_build_cloth(carom_world *world, const carom_cloth_desc *desc, carom_error *error);
bool carom_build_truss(carom_world *world, const carom_truss_desc *desc, carom_error *error);
carom_cage carom_build_box(carom_world *world, const carom_box_desc *desc, carom_error *error);

CAROM_END_DECLS
#endif
