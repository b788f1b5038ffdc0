/* The scene in which a specimen is looked at and tried: it stands, fixed, on an invisible floor at y = 0. */
#ifndef CAROM_WINDOW_BENCH_H
#define CAROM_WINDOW_BENCH_H

#include <carom/scene.h>

/* Where the model's origin is while it stands there. */
vec3s carom_bench_origin(const carom_model *model);

/* With no `shape` it collides as its meshes' boxes. The start is marked. Returns NULL on failure. */
carom_scene *carom_bench_create(const carom_model *model, carom_shape *shape, carom_body *body, carom_error *error);

/* Lets the body fall, tilted, from about its own height. Each `attempt` tilts it another way. */
bool carom_bench_drop(carom_scene *scene, carom_body body, unsigned attempt, carom_error *error);

enum { CAROM_POURED_SPHERES = 128 };

/* Adds a column of small spheres above the body and whatever was poured before. */
bool carom_bench_pour(carom_scene *scene, carom_body body, carom_error *error);

#endif
