/* Shapes for tests. Each call gives one reference. */
#ifndef CAROM_TESTS_SHAPE_SAMPLES_H
#define CAROM_TESTS_SHAPE_SAMPLES_H

#include "support/check.h"

#include "physics/shape/shape.h"

carom_shape *sample_from(carom_shape_desc desc);
carom_shape *sample_sphere(float radius);
carom_shape *sample_box(vec3s size);
carom_shape *sample_capsule(float radius, float height);
carom_shape *sample_cylinder(float radius, float height);

/* A box with its centre at `center`, as a hull and as a closed mesh. */
carom_shape *sample_box_hull(vec3s size, vec3s center);
carom_shape *sample_box_mesh(vec3s size, vec3s center);

/* Takes over the caller's references to the parts. */
carom_shape *sample_compound(const carom_shape_part *parts, size_t count);

/* A square of 1 m cells facing up, centred on the origin, whose vertices are up to `roughness` off y = 0. */
carom_shape *sample_terrain(uint32_t cells, float roughness);

/* Up to a few metres across. */
carom_shape *sample_random(random_source *random, carom_shape_type type);

#endif
