#include "app/window/sandbox/tools/missile.h"

#include <cglm/struct/vec3.h>

const char *carom_missile_name(carom_missile missile) {
    static const char *const NAMES[CAROM_MISSILE_COUNT] = {"sphere", "box", "capsule", "cylinder", "hull", "compound"};
    return NAMES[missile];
}

/* The corners of three golden rectangles at right angles. */
static carom_shape *create_icosahedron(float radius, carom_error *error) {
    const float half_length = radius, half_width = 0.618034f * radius;
    vec3s corners[12] = {0};
    for (int i = 0; i < 12; i++) {
        const int axis = i / 4;
        corners[i].raw[axis] = i & 1 ? half_length : -half_length;
        corners[i].raw[(axis + 1) % 3] = i & 2 ? half_width : -half_width;
    }
    return carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = corners, .point_count = 12},
                              error);
}

static carom_shape *create_round(carom_shape_type type, float radius, float height, carom_error *error) {
    return carom_shape_create(&(carom_shape_desc){.type = type, .radius = radius, .height = height}, error);
}

static carom_shape *create_dumbbell(float radius, carom_error *error) {
    carom_shape *weight = create_round(CAROM_SHAPE_SPHERE, 0.7f * radius, 0, error);
    carom_shape *bar = weight ? create_round(CAROM_SHAPE_CAPSULE, 0.25f * radius, radius, error) : NULL;
    const carom_shape_part parts[] = {
        {.shape = bar},
        {.shape = weight, .pose.position.y = 1.25f * radius},
        {.shape = weight, .pose.position.y = -1.25f * radius},
    };
    const carom_shape_desc desc = {.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = 3};
    carom_shape *dumbbell = bar ? carom_shape_create(&desc, error) : NULL;
    carom_shape_release(weight);
    carom_shape_release(bar);
    return dumbbell;
}

carom_shape *carom_missile_create_shape(carom_missile missile, float radius, carom_error *error) {
    const carom_shape_desc box = {.type = CAROM_SHAPE_BOX, .size = glms_vec3_broadcast(1.6f * radius)};
    switch (missile) {
    case CAROM_MISSILE_BOX:
        return carom_shape_create(&box, error);
    case CAROM_MISSILE_CAPSULE:
        return create_round(CAROM_SHAPE_CAPSULE, 0.65f * radius, 1.8f * radius, error);
    case CAROM_MISSILE_CYLINDER:
        return create_round(CAROM_SHAPE_CYLINDER, 0.8f * radius, 1.8f * radius, error);
    case CAROM_MISSILE_HULL:
        return create_icosahedron(radius, error);
    case CAROM_MISSILE_COMPOUND:
        return create_dumbbell(radius, error);
    default:
        return create_round(CAROM_SHAPE_SPHERE, radius, 0, error);
    }
}
