/* Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Which faces a point sees is decided on a lattice of integers, where
 * the answer is exact, so the surface stays closed and convex whatever the points. */
#include <string.h>

#include "model/collider/polytope.h"

#define LATTICE_STEPS 0x1p19f /* to a unit; a triple product of differences then fits in 63 bits */
#define DOUBT 1e-5f           /* a height in floats is not trusted below this */
#define OUT_OF_REACH 1e3f     /* the offset of a plane that no point is above */

typedef struct lattice_point {
    int64_t x, y, z;
} lattice_point;

typedef struct edge {
    uint8_t from, to;
} edge;

typedef struct growth {
    carom_polytope *hull;
    carom_seed *seeds; /* those still outside */
    size_t seed_count, furthest;
    float slack;
    lattice_point places[CAROM_MAX_PART_VERTICES];
    bool dead[CAROM_POLYTOPE_FACES];
    uint32_t vacant[CAROM_POLYTOPE_FACES], vacant_count;
    uint32_t fresh[CAROM_POLYTOPE_FACES], fresh_count; /* the faces around the latest vertex */
} growth;

static lattice_point on_lattice(vec3s point) {
    const vec3s steps = v3_scale(v3_clamp(point, v3_all(-1), v3_all(1)), LATTICE_STEPS);
    return (lattice_point){(int64_t)steps.x, (int64_t)steps.y, (int64_t)steps.z};
}

static lattice_point lattice_sub(lattice_point a, lattice_point b) {
    return (lattice_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static lattice_point exact_normal(const growth *grown, const uint8_t corners[3]) {
    const lattice_point a = lattice_sub(grown->places[corners[1]], grown->places[corners[0]]);
    const lattice_point b = lattice_sub(grown->places[corners[2]], grown->places[corners[0]]);
    return (lattice_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static bool is_exactly_above(const growth *grown, const uint8_t corners[3], lattice_point point) {
    const lattice_point normal = exact_normal(grown, corners), offset = lattice_sub(point, grown->places[corners[0]]);
    return normal.x * offset.x + normal.y * offset.y + normal.z * offset.z > 0;
}

static void set_plane(carom_polytope *hull, uint32_t face, vec3s normal, float offset) {
    v3x4_set(&hull->planes[face / 4].normal, face % 4, normal);
    hull->planes[face / 4].offset[face % 4] = offset;
}

static void clear_plane(carom_polytope *hull, uint32_t face) {
    set_plane(hull, face, v3_zero(), OUT_OF_REACH);
}

static uint8_t add_vertex(growth *grown, const carom_seed *seed) {
    const uint32_t index = grown->hull->vertex_count++;
    grown->hull->vertices[index] = seed->point;
    grown->hull->names[index] = seed->name;
    grown->places[index] = on_lattice(seed->point);
    return (uint8_t)index;
}

static void add_face(growth *grown, uint8_t a, uint8_t b, uint8_t c) {
    carom_polytope *hull = grown->hull;
    if (grown->vacant_count == 0 && hull->face_count % 4 == 0) {
        hull->planes[hull->face_count / 4] = (carom_face_block){.offset = f4_all(OUT_OF_REACH)};
    }
    const uint32_t face = grown->vacant_count > 0 ? grown->vacant[--grown->vacant_count] : hull->face_count++;
    memcpy(hull->faces[face], (uint8_t[]){a, b, c}, 3);
    const lattice_point exact = exact_normal(grown, hull->faces[face]);
    const vec3s rough = v3((float)exact.x, (float)exact.y, (float)exact.z);
    const vec3s normal = v3_scale(rough, 1 / max_of(v3_length(rough), 1));
    set_plane(hull, face, normal, v3_dot(normal, hull->vertices[a]));
    grown->fresh[grown->fresh_count++] = face;
}

/* Gives each seed whose face is dead to a fresh one, drops those that are now inside, and finds the furthest. */
static void rehome_seeds(growth *grown) {
    const carom_polytope *hull = grown->hull;
    carom_face_block planes[CAROM_POLYTOPE_FACES / 4];
    const uint32_t blocks = blocks_for(grown->fresh_count);
    for (uint32_t i = 0; i < 4 * blocks; i++) {
        const uint32_t face = grown->fresh[i < grown->fresh_count ? i : 0];
        v3x4_set(&planes[i / 4].normal, i % 4, carom_polytope_normal(hull, face));
        planes[i / 4].offset[i % 4] = hull->planes[face / 4].offset[face % 4];
    }
    float most = 0;
    for (size_t i = 0; i < grown->seed_count;) {
        carom_seed *seed = &grown->seeds[i];
        if (grown->dead[seed->face]) {
            const vec3x4 at = v3x4_all(seed->point);
            float4_peak peak = peak_begin();
            for (uint32_t k = 0; k < blocks; k++) {
                peak_offer(&peak, v3x4_dot(planes[k].normal, at) - planes[k].offset, k);
            }
            seed->height = peak_value(&peak);
            if (seed->height <= grown->slack) {
                *seed = grown->seeds[--grown->seed_count];
                continue;
            }
            const uint32_t slot = peak_index(&peak);
            seed->face = grown->fresh[slot < grown->fresh_count ? slot : 0];
        }
        grown->furthest = seed->height > most ? i : grown->furthest;
        most = max_of(most, seed->height);
        i++;
    }
    for (uint32_t i = 0; i < grown->fresh_count; i++) {
        grown->dead[grown->fresh[i]] = false;
    }
    grown->fresh_count = 0;
}

/* An edge between two removed faces comes once in each direction, and the two cancel. */
static void toggle_edge(edge *horizon, uint32_t *count, uint8_t from, uint8_t to) {
    for (uint32_t i = 0; i < *count; i++) {
        if (horizon[i].from != to || horizon[i].to != from) continue;
        horizon[i] = horizon[--*count];
        return;
    }
    horizon[(*count)++] = (edge){from, to};
}

/* Removes the faces that a point sees, and returns the number of edges around the hole. */
static uint32_t open_towards(growth *grown, vec3s point, edge *horizon) {
    carom_polytope *hull = grown->hull;
    const vec3x4 at = v3x4_all(point);
    uint32_t count = 0;
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        const float4 heights = v3x4_dot(hull->planes[i].normal, at) - hull->planes[i].offset;
        for (uint32_t lanes = i4_bits(heights > -DOUBT); lanes; lanes &= lanes - 1) {
            const uint32_t face = 4 * i + first_bit(lanes);
            const uint8_t *corners = hull->faces[face];
            if (!is_exactly_above(grown, corners, on_lattice(point))) continue;
            toggle_edge(horizon, &count, corners[0], corners[1]);
            toggle_edge(horizon, &count, corners[1], corners[2]);
            toggle_edge(horizon, &count, corners[2], corners[0]);
            clear_plane(hull, face);
            grown->dead[face] = true;
            grown->vacant[grown->vacant_count++] = face;
        }
    }
    return count;
}

static void add_furthest(growth *grown) {
    const carom_seed seed = grown->seeds[grown->furthest];
    grown->seeds[grown->furthest] = grown->seeds[--grown->seed_count];
    edge horizon[3 * CAROM_POLYTOPE_FACES];
    const uint32_t edge_count = open_towards(grown, seed.point, horizon);
    if (edge_count > 0) {
        const uint8_t apex = add_vertex(grown, &seed);
        for (uint32_t i = 0; i < edge_count; i++) {
            add_face(grown, horizon[i].from, horizon[i].to, apex);
        }
    }
    rehome_seeds(grown);
}

/* Closes the holes that dead faces and swallowed vertices leave in the arrays. */
static void compact(growth *grown) {
    carom_polytope *hull = grown->hull;
    bool used[CAROM_MAX_PART_VERTICES] = {0};
    uint32_t face_count = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        if (grown->dead[face]) continue;
        if (face != face_count) {
            memcpy(hull->faces[face_count], hull->faces[face], 3);
            set_plane(hull, face_count, carom_polytope_normal(hull, face), hull->planes[face / 4].offset[face % 4]);
            clear_plane(hull, face);
        }
        const uint8_t *corners = hull->faces[face_count++];
        used[corners[0]] = used[corners[1]] = used[corners[2]] = true;
    }
    hull->face_count = face_count;

    uint8_t moved_to[CAROM_MAX_PART_VERTICES], vertex_count = 0;
    hull->bounds = aabb_empty();
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        if (!used[i]) continue;
        hull->bounds = aabb_include(hull->bounds, hull->vertices[i]);
        hull->vertices[vertex_count] = hull->vertices[i];
        hull->names[vertex_count] = hull->names[i];
        moved_to[i] = vertex_count++;
    }
    if (vertex_count == hull->vertex_count) return;
    hull->vertex_count = vertex_count;
    for (uint32_t i = 0; i < 3 * face_count; i++) {
        hull->faces[i / 3][i % 3] = moved_to[hull->faces[i / 3][i % 3]];
    }
}

/* Four seeds that are far apart, and the seeds' extent along axes that follow them. */
typedef struct skeleton {
    carom_seed corners[4];
    vec3s axes[3]; /* along, across and out of the plane of the first three */
    vec3s low, high;
} skeleton;

/* From the line through `start` along a unit `direction`, or from `start` if that is zero. */
static carom_seed furthest_from(const carom_seed *seeds, size_t count, vec3s start, vec3s direction) {
    size_t furthest = 0;
    float most = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = v3_sub(seeds[i].point, start);
        const float distance2 = v3_length2(v3_add_scaled(offset, direction, -v3_dot(offset, direction)));
        furthest = distance2 > most ? i : furthest;
        most = max_of(most, distance2);
    }
    return seeds[furthest];
}

static skeleton skeleton_of(const carom_seed *seeds, size_t count) {
    skeleton found = {.low = v3_zero(), .high = v3_zero()};
    found.corners[0] = found.corners[3] = furthest_from(seeds, count, seeds[0].point, v3_zero());
    const vec3s start = found.corners[0].point;
    found.corners[1] = furthest_from(seeds, count, start, v3_zero());
    const vec3s along = v3_unit_or(v3_sub(found.corners[1].point, start), v3(1, 0, 0));
    found.corners[2] = furthest_from(seeds, count, start, along);
    const vec3s cross = v3_cross(along, v3_sub(found.corners[2].point, start));
    const vec3s out = v3_length(cross) > DOUBT ? v3_scale(cross, 1 / v3_length(cross)) : v3_perpendicular(along);
    memcpy(found.axes, (vec3s[]){along, v3_cross(out, along), out}, sizeof found.axes);

    for (size_t i = 0; i < count; i++) {
        const vec3s offset = v3_sub(seeds[i].point, start);
        const vec3s local = v3(v3_dot(offset, along), v3_dot(offset, found.axes[1]), v3_dot(offset, out));
        if (fabsf(local.z) > max_of(found.high.z, -found.low.z)) found.corners[3] = seeds[i];
        found.low = v3_min(found.low, local);
        found.high = v3_max(found.high, local);
    }
    return found;
}

static void grow(carom_polytope *hull, const skeleton *start, carom_seed *seeds, size_t count, uint32_t limit,
                 float slack) {
    growth grown; /* too large to clear whole */
    grown.hull = hull;
    grown.seeds = seeds;
    grown.seed_count = count;
    grown.slack = max_of(slack, DOUBT / 2);
    grown.furthest = grown.vacant_count = grown.fresh_count = hull->vertex_count = hull->face_count = 0;
    memset(grown.dead, true, sizeof grown.dead);

    for (int i = 0; i < 4; i++) {
        add_vertex(&grown, &start->corners[i]);
    }
    const bool flipped = is_exactly_above(&grown, (uint8_t[]){0, 1, 2}, grown.places[3]);
    const uint8_t second = flipped ? 2 : 1, third = flipped ? 1 : 2;
    add_face(&grown, 0, second, third);
    add_face(&grown, second, 0, 3);
    add_face(&grown, third, second, 3);
    add_face(&grown, 0, third, 3);
    for (size_t i = 0; i < count; i++) {
        seeds[i].face = 0;
    }
    rehome_seeds(&grown);
    while (grown.seed_count > 0 && hull->vertex_count < limit) {
        add_furthest(&grown);
    }
    hull->complete = grown.seed_count == 0;
    compact(&grown);
}

/* The corners of a box around seeds that lie along a line. */
static size_t rod_corners(const skeleton *bones, carom_seed *corners) {
    const vec3s middle = v3_scale(v3_add(bones->low, bones->high), 0.5f);
    const vec3s half = v3_scale(v3_max(v3_sub(bones->high, bones->low), v3_all(CAROM_LEAST_THICKNESS)), 0.5f);
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = bones->corners[i & 1];
        corners[i].point = bones->corners[0].point;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float reach = middle.raw[axis] + (i >> axis & 1 ? half.raw[axis] : -half.raw[axis]);
            corners[i].point = v3_add_scaled(corners[i].point, bones->axes[axis], reach);
        }
    }
    return 8;
}

/* The corners of a slab around seeds that lie in a plane. Their outline is the base of a pyramid over them. */
static size_t slab_corners(carom_polytope *pyramid, skeleton bones, carom_seed *seeds, size_t count, uint32_t limit,
                           carom_seed *corners) {
    const vec3s out = bones.axes[2], start = bones.corners[0].point;
    for (size_t i = 0; i < count; i++) {
        seeds[i].point = v3_add_scaled(seeds[i].point, out, -v3_dot(v3_sub(seeds[i].point, start), out));
    }
    const vec3s middle = v3_scale(v3_add(start, v3_add(bones.corners[1].point, bones.corners[2].point)), 1.0f / 3);
    bones.corners[3] = (carom_seed){.point = v3_add_scaled(middle, out, 0.2f), .name = CAROM_NONE};
    grow(pyramid, &bones, seeds, count, limit < 6 ? 4 : limit / 2 + 1, 4 * DOUBT);

    const float level = (bones.low.z + bones.high.z) / 2;
    size_t made = 0;
    for (uint32_t i = 0; i < pyramid->vertex_count; i++) {
        if (pyramid->names[i] == CAROM_NONE) continue;
        for (int side = -1; side <= 1; side += 2) {
            const float shift = level + (float)side * CAROM_LEAST_THICKNESS / 2;
            corners[made++] =
                (carom_seed){.point = v3_add_scaled(pyramid->vertices[i], out, shift), .name = pyramid->names[i]};
        }
    }
    return made;
}

void carom_polytope_build(carom_polytope *hull, carom_seed *seeds, size_t count, uint32_t limit, float slack) {
    skeleton bones = skeleton_of(seeds, count);
    const vec3s size = v3_sub(bones.high, bones.low);
    carom_seed corners[CAROM_MAX_PART_VERTICES + 1];
    hull->thickened = min_of(size.y, size.z) < 0.9f * CAROM_LEAST_THICKNESS;
    hull->complete = true;
    if (hull->thickened) {
        const bool is_rod = size.y < CAROM_LEAST_THICKNESS;
        count = is_rod ? rod_corners(&bones, corners) : slab_corners(hull, bones, seeds, count, limit, corners);
        seeds = corners;
        bones = skeleton_of(seeds, count);
    }
    const bool outline_complete = hull->complete;
    grow(hull, &bones, seeds, count, limit, slack);
    hull->complete &= outline_complete;
}
