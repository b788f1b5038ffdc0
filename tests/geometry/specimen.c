#include "geometry/specimen.h"

#include "geometry/double3.h"

enum { MOST_LINES = 128 };

static float random_size(random_source *random, float scale, bool tidy) {
    return scale * (tidy ? 0.5f * (float)(1 + random_below(random, 2)) : random_between(random, 0.15f, 1));
}

static versors tidy_rotation(random_source *random) {
    versors rotation = quat_identity();
    for (uint32_t turns = random_below(random, 3); turns > 0; turns--) {
        const float half_angle = CAROM_PI / (random_below(random, 3) == 0 ? 8 : 4);
        versors turn = {{0, 0, 0, cosf(half_angle)}};
        turn.raw[random_below(random, 3)] = sinf(half_angle);
        rotation = quat_mul(turn, rotation);
    }
    return rotation;
}

void specimen_hull(specimen *made, const vec3s *points, size_t count) {
    *made = (specimen){.frame = frame_at(v3_zero(), quat_identity())};
    made->hull = carom_hull_create(&made->heap, points, count, NULL);
    assert_non_null(made->hull);
    made->shape = (carom_convex){.kind = CAROM_CONVEX_HULL, .hull = made->hull};
}

static void random_hull(specimen *made, random_source *random, vec3s half, bool tidy) {
    vec3s points[16];
    const uint32_t count = tidy ? 6 + 2 * random_below(random, 2) : 6 + random_below(random, 11);
    for (uint32_t i = 0; i < count; i++) {
        const vec3s corner = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        points[i] = v3_mul(half, tidy ? corner : random_direction(random));
    }
    specimen_hull(made, points, count);
}

void specimen_random(specimen *made, random_source *random, carom_convex_kind kind, float scale, bool tidy) {
    vec3s half;
    for (int i = 0; i < 3; i++) {
        half.raw[i] = random_size(random, scale, tidy);
    }
    *made = (specimen){.shape = {.kind = kind, .radius = half.x, .half_size = half}};
    if (kind == CAROM_CONVEX_HULL) random_hull(made, random, half, tidy);
    if (kind == CAROM_CONVEX_TRIANGLE) {
        made->corners[0] = v3(-half.x, 0, -half.z);
        made->corners[1] = v3(-half.x, 0, half.z);
        made->corners[2] = v3(half.x, 0, tidy ? half.z : random_between(random, -scale, scale));
        made->shape.corners = made->corners;
    }
    made->frame = frame_at(v3_zero(), tidy ? tidy_rotation(random) : random_rotation(random));
    for (int i = 0; i < 3; i++) {
        const float place = tidy ? 0.5f * ((float)random_below(random, 5) - 2) : random_between(random, -0.8f, 0.8f);
        made->frame.origin.raw[i] = scale * place;
    }
}

void specimen_free(specimen *made) {
    carom_hull_destroy(&made->heap, made->hull);
}

static double reach(const specimen *of, vec3s direction) {
    const carom_convex *shape = &of->shape;
    const double3 local = d3_from(frame_unrotate(&of->frame, direction)), half = d3_from(shape->half_size);
    const double base = d3_dot(d3_from(direction), d3_from(of->frame.origin));
    switch (shape->kind) {
    case CAROM_CONVEX_SPHERE:
        return base + shape->radius;
    case CAROM_CONVEX_CAPSULE:
        return base + shape->radius + fabs(local.y) * half.y;
    case CAROM_CONVEX_CYLINDER:
        return base + shape->radius * hypot(local.x, local.z) + fabs(local.y) * half.y;
    case CAROM_CONVEX_BOX:
        return base + fabs(local.x) * half.x + fabs(local.y) * half.y + fabs(local.z) * half.z;
    default:
        break;
    }
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < (of->hull ? of->hull->vertex_count : 3); i++) {
        furthest = fmax(furthest, d3_dot(local, d3_from(of->hull ? of->hull->vertices[i] : of->corners[i])));
    }
    return base + furthest;
}

double specimen_separation(const specimen *a, const specimen *b, vec3s normal) {
    return -reach(b, v3_negate(normal)) - reach(a, normal);
}

/* The directions of its edges and the normals of its faces. */
static uint32_t list_lines(const specimen *of, bool edges, vec3s lines[MOST_LINES]) {
    const carom_hull *hull = of->hull;
    const uint32_t count = !hull ? 3 : edges ? hull->edge_count : hull->face_count;
    assert_true(count <= MOST_LINES);
    for (uint32_t i = 0; i < count; i++) {
        vec3s line = v3(i == 0, i == 1, i == 2);
        if (hull && !edges) line = hull->faces[i].normal;
        if (hull && edges) line = v3_sub(hull->vertices[hull->edges[i].to], hull->vertices[hull->edges[i].from]);
        if (of->shape.kind == CAROM_CONVEX_TRIANGLE && edges) line = v3_sub(of->corners[(i + 1) % 3], of->corners[i]);
        lines[i] = frame_rotate(&of->frame, v3_unit_or(line, v3(0, 1, 0)));
    }
    return count;
}

static double separation_either_way(const specimen *a, const specimen *b, vec3s line) {
    const vec3s normal = v3_unit_or(line, v3(0, 1, 0));
    return fmax(specimen_separation(a, b, normal), specimen_separation(b, a, normal));
}

double specimen_best_separation(const specimen *a, const specimen *b, random_source *random) {
    vec3s of_a[MOST_LINES], of_b[MOST_LINES];
    double best = -INFINITY;
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = list_lines(side ? a : b, false, of_a); i-- > 0;) {
            best = fmax(best, separation_either_way(a, b, of_a[i]));
        }
    }
    const uint32_t count_a = list_lines(a, true, of_a), count_b = list_lines(b, true, of_b);
    for (uint32_t i = 0; i < count_a * count_b; i++) {
        best = fmax(best, separation_either_way(a, b, v3_cross(of_a[i / count_b], of_b[i % count_b])));
    }
    for (int i = 0; i < 20; i++) {
        best = fmax(best, separation_either_way(a, b, random_direction(random)));
    }
    return best;
}

static double triangle_height(const vec3s corners[3], vec3s point) {
    double height = fabsf(point.y); /* they lie in the plane y = 0, facing up */
    for (int i = 0; i < 3; i++) {
        const vec3s outward = v3_unit_or(v3_cross(v3_sub(corners[(i + 1) % 3], corners[i]), v3(0, 1, 0)), v3_zero());
        height = fmax(height, v3_dot(outward, v3_sub(point, corners[i])));
    }
    return height;
}

double specimen_height(const specimen *shape, vec3s point) {
    const vec3s local = frame_to_local(&shape->frame, point);
    const double3 beyond = d3_sub(d3_from(v3_abs(local)), d3_from(shape->shape.half_size));
    const double radius = shape->shape.radius, off_axis = hypotf(local.x, local.z);
    switch (shape->shape.kind) {
    case CAROM_CONVEX_SPHERE:
        return v3_length(local) - radius;
    case CAROM_CONVEX_CAPSULE:
        return hypot(off_axis, fmax(beyond.y, 0)) - radius;
    case CAROM_CONVEX_CYLINDER:
        return fmax(off_axis - radius, beyond.y);
    case CAROM_CONVEX_BOX:
        return fmax(fmax(beyond.x, beyond.y), beyond.z);
    case CAROM_CONVEX_TRIANGLE:
        return triangle_height(shape->corners, local);
    case CAROM_CONVEX_HULL:
        break;
    }
    double height = -INFINITY;
    for (uint32_t i = 0; i < shape->hull->face_count; i++) {
        height = fmax(height, v3_dot(shape->hull->faces[i].normal, local) - shape->hull->faces[i].offset);
    }
    return height;
}
