#include "model/normals.h"

#include "geometry/vector.h"
#include "model/arena.h"
#include "model/intern.h"

static const float crease_cosine = 0.82f; /* 35 degrees, so a cylinder of 12 sides is round and one of 8 is not */

enum { MAX_BLENDED = 64 }; /* at the hub of a larger fan, comparing every pair would take too long */

/* The corners, sorted by the place they are at. */
typedef struct fans {
    uint32_t *corners;
    uint32_t *ends; /* of each place's run */
    size_t count;
} fans;

vec3s carom_triangle_normal(vec3s a, vec3s b, vec3s c) {
    double u[3], v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = (double)b.raw[axis] - a.raw[axis];
        v[axis] = (double)c.raw[axis] - a.raw[axis];
    }
    const double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
    const double length = sqrt(x * x + y * y + z * z);
    return length > 0 ? v3((float)(x / length), (float)(y / length), (float)(z / length)) : v3_zero();
}

static bool gather_fans(carom_arena *arena, const vec3s *positions, size_t position_count, const uint32_t *corners,
                        size_t corner_count, fans *into) {
    uint32_t *places = carom_arena_new(arena, uint32_t, position_count);
    if (!places || !carom_number_places(positions, position_count, places, &into->count)) return false;
    into->corners = carom_arena_new(arena, uint32_t, corner_count);
    into->ends = carom_arena_new(arena, uint32_t, into->count + 1);
    if (!into->corners || !into->ends) return false;

    /* A counting sort. Each entry of `ends` starts as its run's beginning, and moves on as the run fills. */
    for (size_t i = 0; i < corner_count; i++) {
        into->ends[places[corners[i]] + 1]++;
    }
    for (size_t place = 1; place < into->count; place++) {
        into->ends[place] += into->ends[place - 1];
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        into->corners[into->ends[places[corners[i]]]++] = i;
    }
    return true;
}

static float corner_angle(const vec3s *positions, const uint32_t *corners, uint32_t corner) {
    const uint32_t *triangle = corners + corner - corner % 3;
    const vec3s at = positions[corners[corner]];
    const vec3s to_next = v3_unit_or(v3_sub(positions[triangle[(corner + 1) % 3]], at), v3_zero());
    const vec3s to_last = v3_unit_or(v3_sub(positions[triangle[(corner + 2) % 3]], at), v3_zero());
    return acosf(clamp_to(v3_dot(to_next, to_last), -1, 1));
}

/* Weighting by angle makes the result the same however the faces were cut into triangles. */
static void blend_fan(const vec3s *positions, const uint32_t *corners, const uint32_t *fan, size_t count,
                      vec3s *normals) {
    vec3s flat[MAX_BLENDED];
    float angles[MAX_BLENDED];
    for (size_t i = 0; i < count; i++) {
        flat[i] = normals[fan[i]];
        angles[i] = corner_angle(positions, corners, fan[i]);
    }
    for (size_t i = 0; i < count; i++) {
        vec3s sum = v3_zero();
        for (size_t j = 0; j < count; j++) {
            if (v3_dot(flat[i], flat[j]) > crease_cosine) sum = v3_add_scaled(sum, flat[j], angles[j]);
        }
        normals[fan[i]] = v3_unit_or(sum, flat[i]);
    }
}

bool carom_generate_normals(const vec3s *positions, size_t position_count, const uint32_t *corners, size_t corner_count,
                            vec3s *normals) {
    for (size_t i = 0; i < corner_count; i += 3) {
        const vec3s flat =
            carom_triangle_normal(positions[corners[i]], positions[corners[i + 1]], positions[corners[i + 2]]);
        normals[i] = normals[i + 1] = normals[i + 2] = flat;
    }
    carom_arena scratch = {0};
    fans sorted = {0};
    const bool done = gather_fans(&scratch, positions, position_count, corners, corner_count, &sorted);
    for (size_t place = 0; done && place < sorted.count; place++) {
        const size_t start = place > 0 ? sorted.ends[place - 1] : 0, count = sorted.ends[place] - start;
        if (count <= MAX_BLENDED) blend_fan(positions, corners, sorted.corners + start, count, normals);
    }
    for (size_t i = 0; i < corner_count; i++) {
        if (v3_is_zero(normals[i])) normals[i] = v3(0, 1, 0);
    }
    carom_arena_free(&scratch);
    return done;
}
