/* A building site for a benchmark's scene. After a failure every call does nothing, so builders need not check.
 *
 * Builders use only exactly rounded arithmetic, so that a scene is the same on every machine. */
#ifndef CAROM_APP_BENCH_SITE_H
#define CAROM_APP_BENCH_SITE_H

#include <carom/scene.h>

#include "base/count.h"
#include "base/memory.h"

enum { CAROM_SITE_MAX_SHAPES = 64 };

/* Set `scene` and `size`, and leave the rest zero. */
typedef struct carom_site {
    carom_scene *scene;
    float size;                  /* multiplies the number of bodies */
    float bin_width, bin_height; /* inside, once a bin is built */
    uint64_t random;
    carom_shape *shapes[CAROM_SITE_MAX_SHAPES];
    size_t shape_count;
    carom_heap heap;
    CAROM_ARRAY(vec3s) anchors; /* of the joints, as given */
    carom_error error;          /* of the first failure */
} carom_site;

/* Frees the scene, which may be NULL, and all else that the site holds. */
void carom_site_clear(carom_site *site);

/* Writes the scene, before its first step, as a scene file of the plainest kind. */
bool carom_site_save(const carom_site *site, const char *path, carom_error *error);

bool carom_site_failed(const carom_site *site);
void carom_site_fail_memory(carom_site *site);

/* How many to have along each side of a square that has `side` at size 1. */
int carom_site_side(const carom_site *site, int side, int least);

/* The middle of cell `index` in a square lattice about the Y axis, which fills layer by layer from y = 0. */
vec3s carom_lattice_point(int index, int side, float pitch);

float carom_site_uniform(carom_site *site, float low, float high);
vec3s carom_site_direction(carom_site *site);
versors carom_site_rotation(carom_site *site);
vec3s carom_site_jitter(carom_site *site, vec3s position); /* a few centimetres sideways */

/* The site holds these shapes until it is cleared. */
carom_shape *carom_site_shape(carom_site *site, carom_shape_desc desc);
carom_shape *carom_site_sphere(carom_site *site, float radius);
carom_shape *carom_site_box(carom_site *site, float x, float y, float z);
carom_shape *carom_site_capsule(carom_site *site, float radius, float height);
carom_shape *carom_site_rock(carom_site *site, float radius); /* a new hull of 16 points, balanced on its origin */

/* Names the body, and makes it 1 kg unless it has a mass. */
carom_body carom_site_body(carom_site *site, carom_body_desc desc);
void carom_site_ball_joint(carom_site *site, carom_body a, carom_body b, vec3s anchor);

/* Both have their upper side at y = 0. The bin is closed. */
void carom_site_floor(carom_site *site, float width);
void carom_site_bin(carom_site *site, float width, float height);

#endif
