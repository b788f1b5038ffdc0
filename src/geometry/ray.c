#include "geometry/ray.h"

#include "geometry/double3.h"

typedef struct line {
    double3 origin, travel;
} line;

static const carom_span whole_line = {.enter = -INFINITY, .leave = INFINITY};

/* Each clip_ function cuts a span down to what is also in another solid, and is false if nothing is left. */
static bool clip_to_plane(carom_span *span, const line *path, carom_plane plane) {
    const double height = d3_dot(d3_from(plane.normal), path->origin) - plane.offset;
    const double climb = d3_dot(d3_from(plane.normal), path->travel);
    if (climb == 0) return height <= 0;

    const double crossing = -height / climb;
    if (climb > 0) {
        span->leave = fmin(span->leave, crossing);
    } else if (crossing > span->enter) {
        span->enter = crossing;
        span->normal = plane.normal;
    }
    return span->enter <= span->leave;
}

static bool clip_to_faces(carom_span *span, const line *path, const carom_convex *convex) {
    const uint32_t count = carom_convex_face_count(convex);
    for (uint32_t face = 0; face < count; face++) {
        if (!clip_to_plane(span, path, carom_convex_face_plane(convex, face))) return false;
    }
    return true;
}

/* Works outwards from the closest approach, which unlike the usual quadratic stays accurate from afar. */
static bool clip_to_ball(carom_span *span, const line *path, double radius) {
    const double speed2 = d3_length2(path->travel);
    if (speed2 == 0) return d3_length2(path->origin) <= radius * radius;

    const double middle = -d3_dot(path->origin, path->travel) / speed2;
    const double3 closest = d3_add_scaled(path->origin, path->travel, middle);
    const double half_chord2 = radius * radius - d3_length2(closest);
    if (half_chord2 < 0) return false;

    const double half = sqrt(half_chord2 / speed2);
    span->leave = fmin(span->leave, middle + half);
    if (middle - half > span->enter) {
        span->enter = middle - half;
        span->normal = d3_round(d3_unit(d3_add_scaled(closest, path->travel, -half)));
    }
    return span->enter <= span->leave;
}

/* An endless tube round the Y axis is a ball to a line that has been flattened. */
static bool clip_to_tube(carom_span *span, line path, double radius) {
    path.origin.y = 0;
    path.travel.y = 0;
    return clip_to_ball(span, &path, radius);
}

static bool through_capsule(const carom_convex *capsule, const line *path, carom_span *span) {
    carom_span side = whole_line;
    if (!clip_to_tube(&side, *path, capsule->radius)) return false;

    const float half_height = capsule->half_size.y;
    bool met = clip_to_plane(&side, path, (carom_plane){v3(0, 1, 0), half_height}) &&
               clip_to_plane(&side, path, (carom_plane){v3(0, -1, 0), half_height});
    *span = met ? side : (carom_span){.enter = INFINITY, .leave = -INFINITY};
    for (int end = -1; end <= 1; end += 2) {
        line from_cap = *path;
        from_cap.origin.y -= end * (double)half_height;
        carom_span cap = whole_line;
        if (!clip_to_ball(&cap, &from_cap, capsule->radius)) continue;
        met = true;
        span->leave = fmax(span->leave, cap.leave);
        if (cap.enter <= span->enter) {
            span->enter = cap.enter;
            span->normal = cap.normal;
        }
    }
    return met;
}

bool carom_line_through_convex(const carom_convex *convex, vec3s origin, vec3s travel, carom_span *span) {
    const line path = {d3_from(origin), d3_from(travel)};
    *span = whole_line;
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        return clip_to_ball(span, &path, convex->radius);
    case CAROM_CONVEX_CAPSULE:
        return through_capsule(convex, &path, span);
    case CAROM_CONVEX_CYLINDER:
        return clip_to_faces(span, &path, convex) && clip_to_tube(span, path, convex->radius);
    case CAROM_CONVEX_BOX:
    case CAROM_CONVEX_HULL:
        return clip_to_faces(span, &path, convex);
    case CAROM_CONVEX_TRIANGLE:
        break;
    }
    return false;
}

/* After Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013. A shear turns the line into the Z axis.
 * Triangles that share an edge then test it with the same two products, so they cannot both find the line outside. */
bool carom_line_through_triangle(const vec3s corners[3], vec3s origin, vec3s travel, double *fraction) {
    const vec3s size = v3_abs(travel);
    const int longer = size.x > size.y ? 0 : 1;
    const int z = size.raw[longer] > size.z ? longer : 2;
    const int x = (z + 1) % 3;
    const int y = (z + 2) % 3;
    if (travel.raw[z] == 0) return false;

    const double per_length = 1.0 / travel.raw[z];
    double3 sheared[3];
    for (int i = 0; i < 3; i++) {
        sheared[i].z = ((double)corners[i].raw[z] - origin.raw[z]) * per_length;
        sheared[i].x = ((double)corners[i].raw[x] - origin.raw[x]) - travel.raw[x] * sheared[i].z;
        sheared[i].y = ((double)corners[i].raw[y] - origin.raw[y]) - travel.raw[y] * sheared[i].z;
    }

    const double u = d3_cross(sheared[1], sheared[2]).z;
    const double v = d3_cross(sheared[2], sheared[0]).z;
    const double w = d3_cross(sheared[0], sheared[1]).z;
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || u + v + w == 0) return false;
    *fraction = (u * sheared[0].z + v * sheared[1].z + w * sheared[2].z) / (u + v + w);
    return true;
}
