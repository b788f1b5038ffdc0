/* A world holds bodies, joints, particles, sticks and forces, and moves them in fixed steps.
 *
 * Worlds share no changing state, so each may be used on its own thread. Within one world, functions that take it
 * as `const` may run side by side; all others need it to themselves. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

typedef struct carom_world carom_world;
typedef struct carom_integrator carom_integrator;

/* The width of the solver's lanes. Every level gives the same bits. */
typedef enum carom_simd {
    CAROM_SIMD_AUTO, /* the fastest that this CPU has */
    CAROM_SIMD_SCALAR,
    CAROM_SIMD_SSE2,
    CAROM_SIMD_AVX2,
    CAROM_SIMD_AVX512,
    CAROM_SIMD_NEON,
    CAROM_SIMD_COUNT,
} carom_simd;

const char *carom_simd_name(carom_simd level); /* "auto", "scalar", "sse2", "avx2", "avx512" or "neon" */
bool carom_simd_available(carom_simd level);

/* The laws of a world. Start from carom_default_settings(), since zero is a real value for most of them. */
typedef struct carom_settings {
    vec3s gravity;                      /* m/s^2; (0, -9.81, 0) */
    float timestep;                     /* s; 1/60 */
    bool sleep;                         /* whether bodies at rest stop being simulated; true */
    uint32_t substeps;                  /* up to CAROM_MAX_SUBSTEPS; 0: chosen for each island from its load */
    const carom_integrator *integrator; /* moves bodies with no contact or joint; semi-implicit Euler */
    float bounce_speed;                 /* m/s; slower impacts under gravity do not bounce; 0.2 */
    float hit_speed;                    /* m/s; slower impacts raise no hit event; 0.5 */
} carom_settings;

#define CAROM_MAX_SUBSTEPS 1024
#define CAROM_MAX_THREADS 256

carom_settings carom_default_settings(void);

/* How a world runs. Only `settings` affects the results. */
typedef struct carom_world_desc {
    const carom_settings *settings;   /* NULL: the defaults */
    uint32_t threads;                 /* counting the caller's; 0: one for each core */
    carom_simd simd;                  /* a level that this CPU lacks is refused */
    const carom_allocator *allocator; /* copied; NULL: the heap */
} carom_world_desc;

/* `desc` may be NULL. Returns NULL on failure. */
carom_world *carom_world_create(const carom_world_desc *desc, carom_error *error);
void carom_world_destroy(carom_world *world); /* NULL is ignored */

/* Makes room for this many bodies and joints in all, with none to spare. It is never needed, but a world that is told
 * its size fills faster and holds less memory. More can still be added. */
bool carom_world_reserve(carom_world *world, size_t bodies, size_t joints, carom_error *error);

carom_settings carom_world_settings(const carom_world *world);
bool carom_world_set_settings(carom_world *world, const carom_settings *settings, carom_error *error);

/* Advances by one timestep. The next state is computed from the frozen present and only then committed, so a step
 * that runs out of memory or stops being finite leaves the world as it was. */
bool carom_world_step(carom_world *world, carom_error *error);

/* A digest of the step count and the motion of everything in the world: equal runs give equal hashes. */
uint64_t carom_world_hash(const carom_world *world);

typedef enum carom_stage {
    CAROM_STAGE_CHARACTERS,
    CAROM_STAGE_FORCES,
    CAROM_STAGE_PAIRS,
    CAROM_STAGE_CONTACTS,
    CAROM_STAGE_STRUCTURES,
    CAROM_STAGE_ISLANDS,
    CAROM_STAGE_COLORS,
    CAROM_STAGE_SOLVE,
    CAROM_STAGE_FLIGHT,
    CAROM_STAGE_SETTLE,
    CAROM_STAGE_COMMIT,
    CAROM_STAGE_COUNT,
} carom_stage;

const char *carom_stage_name(carom_stage stage);

typedef struct carom_stats {
    uint64_t steps;
    double time; /* simulated seconds */
    uint32_t threads;
    carom_simd simd; /* the level in use, never auto */
    size_t bodies, awake_bodies, joints;
    size_t particles, sticks;
    size_t memory, peak_memory; /* bytes held from the allocator, shapes aside */

    /* Of the last step: */
    size_t pairs, contacts, islands, awake_particles;
    uint32_t most_substeps;
    double stage_ms[CAROM_STAGE_COUNT];  /* wall time */
    double serial_ms[CAROM_STAGE_COUNT]; /* the part of it that no other thread could share */
} carom_stats;

carom_stats carom_world_stats(const carom_world *world);

/* Visits every box of the broad-phase trees, for display. The roots have depth 0; a leaf holds one body. */
void carom_world_visit_tree(const carom_world *world,
                            void (*visit)(carom_aabb box, uint32_t depth, bool leaf, void *user), void *user);

CAROM_END_DECLS
#endif
