#include "physics/shape/samples.h"

#include <stdlib.h>

carom_shape *sample_from(carom_shape_desc desc) {
    carom_error error;
    carom_shape *shape = carom_shape_create(&desc, &error);
    if (!shape) fail_msg("%s", error.message);
    return shape;
}

carom_shape *sample_sphere(float radius) {
    return sample_from((carom_shape_desc){CAROM_SHAPE_SPHERE, .radius = radius});
}

carom_shape *sample_box(vec3s size) {
    return sample_from((carom_shape_desc){CAROM_SHAPE_BOX, .size = size});
}

carom_shape *sample_capsule(float radius, float height) {
    return sample_from((carom_shape_desc){CAROM_SHAPE_CAPSULE, .radius = radius, .height = height});
}

carom_shape *sample_cylinder(float radius, float height) {
    return sample_from((carom_shape_desc){CAROM_SHAPE_CYLINDER, .radius = radius, .height = height});
}

static carom_shape *box_as(carom_shape_type type, vec3s size, vec3s center) {
    static const uint32_t triangles[] = {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3,
                                         0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1};
    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3_add(center, v3_mul(size, v3(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f)));
    }
    return sample_from(
        (carom_shape_desc){type, .points = corners, .point_count = 8, .triangles = triangles, .triangle_count = 12});
}

carom_shape *sample_box_hull(vec3s size, vec3s center) {
    return box_as(CAROM_SHAPE_HULL, size, center);
}

carom_shape *sample_box_mesh(vec3s size, vec3s center) {
    return box_as(CAROM_SHAPE_MESH, size, center);
}

carom_shape *sample_compound(const carom_shape_part *parts, size_t count) {
    carom_shape *shape = sample_from((carom_shape_desc){CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = count});
    for (size_t i = 0; i < count; i++) {
        carom_shape_release(parts[i].shape);
    }
    return shape;
}

carom_shape *sample_terrain(uint32_t cells, float roughness) {
    random_source random = {cells};
    const uint32_t side = cells + 1;
    vec3s *points = malloc(sizeof(vec3s) * side * side);
    uint32_t *triangles = malloc(sizeof(uint32_t[6]) * cells * cells);
    size_t count = 0;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t here = row * side + column;
            const float height = random_between(&random, -1, 1) * roughness;
            points[here] = v3((float)column - (float)cells / 2, height, (float)row - (float)cells / 2);
            const uint32_t cell[] = {here, here + side, here + 1, here + 1, here + side, here + side + 1};
            for (int i = 0; i < 6 && row < cells && column < cells; i++) {
                triangles[count++] = cell[i];
            }
        }
    }
    carom_shape *shape = sample_from((carom_shape_desc){CAROM_SHAPE_MESH, .points = points, .point_count = side * side,
                                                        .triangles = triangles, .triangle_count = count / 3});
    free(points);
    free(triangles);
    return shape;
}

static carom_shape *random_convex(random_source *random, carom_shape_type type) {
    vec3s points[16];
    for (int i = 0; i < 16; i++) {
        points[i] = random_point(random, 0.8f);
    }
    carom_shape_desc desc = {type, .points = points, .point_count = 16};
    desc.radius = random_between(random, 0.2f, 0.8f);
    desc.height = random_between(random, 0.2f, 1.5f);
    desc.size = v3_add(v3_all(1), random_point(random, 0.8f));
    return sample_from(desc);
}

carom_shape *sample_random(random_source *random, carom_shape_type type) {
    if (type == CAROM_SHAPE_MESH) return sample_terrain(3 + random_below(random, 2), 0.4f);
    if (type != CAROM_SHAPE_COMPOUND) return random_convex(random, type);

    carom_shape_part parts[6];
    const uint32_t count = 1 + random_below(random, 6);
    for (uint32_t i = 0; i < count; i++) {
        parts[i].shape = random_convex(random, (carom_shape_type)random_below(random, CAROM_SHAPE_MESH));
        parts[i].pose.position = random_point(random, 1);
        parts[i].pose.rotation = random_rotation(random);
    }
    return sample_compound(parts, count);
}
