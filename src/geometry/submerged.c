#include "geometry/submerged.h"

#include "base/count.h"

typedef void triangle_visitor(vec3s a, vec3s b, vec3s c, void *user);

static void visit_box(vec3s half, triangle_visitor *visit, void *user) {
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const float side = face % 2 == 0 ? 1.0f : -1.0f;
        vec3s middle = v3_zero(), u = v3_zero(), v = v3_zero();
        middle.raw[axis] = side * half.raw[axis];
        u.raw[(axis + 1) % 3] = side * half.raw[(axis + 1) % 3];
        v.raw[(axis + 2) % 3] = half.raw[(axis + 2) % 3];
        const vec3s low = v3_sub(middle, v3_add(u, v));
        const vec3s high = v3_add(middle, v3_add(u, v));
        visit(low, v3_add(middle, v3_sub(u, v)), high, user);
        visit(low, high, v3_add(middle, v3_sub(v, u)), user);
    }
}

static void visit_hull(const carom_hull *hull, triangle_visitor *visit, void *user) {
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const uint32_t *corners = hull->corners + hull->faces[face].first;
        for (uint32_t i = 2; i < hull->faces[face].count; i++) {
            visit(hull->vertices[corners[0]], hull->vertices[corners[i - 1]], hull->vertices[corners[i]], user);
        }
    }
}

/* A polyhedron is the sum of the tetrahedra between its faces and any one point. With that point on the surface of
 * the fluid, the cut itself adds nothing, and so need not be found. */
typedef struct clipping {
    vec3s apex, normal;
    carom_displacement sum; /* about the apex */
} clipping;

static void add_tetrahedron(carom_displacement *sum, vec3s a, vec3s b, vec3s c) {
    const float volume = v3_dot(a, v3_cross(v3_sub(b, a), v3_sub(c, a))) / 6;
    sum->volume += volume;
    sum->moment = v3_add_scaled(sum->moment, v3_add(a, v3_add(b, c)), volume / 4);
}

static void clip_triangle(vec3s a, vec3s b, vec3s c, void *user) {
    clipping *clip = user;
    const vec3s corners[3] = {v3_sub(a, clip->apex), v3_sub(b, clip->apex), v3_sub(c, clip->apex)};
    vec3s kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const vec3s from = corners[i], to = corners[(i + 1) % 3];
        const float from_height = v3_dot(clip->normal, from), to_height = v3_dot(clip->normal, to);
        if (from_height < 0) kept[count++] = from;
        if ((from_height < 0) != (to_height < 0)) {
            kept[count++] = v3_add_scaled(from, v3_sub(to, from), from_height / (from_height - to_height));
        }
    }
    for (int i = 2; i < count; i++) {
        add_tetrahedron(&clip->sum, kept[0], kept[i - 1], kept[i]);
    }
}

static carom_displacement polyhedron_below(const carom_convex *convex, carom_plane plane) {
    const bool is_hull = convex->kind == CAROM_CONVEX_HULL;
    const vec3s middle = is_hull ? convex->hull->center : v3_zero();
    clipping clip = {
        .apex = v3_add_scaled(middle, plane.normal, plane.offset - v3_dot(plane.normal, middle)),
        .normal = plane.normal,
    };
    if (is_hull) {
        visit_hull(convex->hull, clip_triangle, &clip);
    } else {
        visit_box(convex->half_size, clip_triangle, &clip);
    }
    return (carom_displacement){clip.sum.volume, v3_add_scaled(clip.sum.moment, clip.apex, clip.sum.volume)};
}

static carom_displacement sphere_below(float radius, carom_plane plane) {
    const float depth = clamp_to(plane.offset + radius, 0, 2 * radius);
    return (carom_displacement){
        .volume = CAROM_PI * square(depth) * (radius - depth / 3),
        .moment = v3_scale(plane.normal, -CAROM_PI / 4 * square(depth * (2 * radius - depth))),
    };
}

/* Good to a float's precision (Abramowitz and Stegun, 4.4.46), and the same on every machine. */
static float arc_cosine(float x) {
    static const float series[] = {-0.0012624911f, 0.0066700901f, -0.0170881256f, 0.0308918810f,
                                   -0.0501743046f, 0.0889789874f, -0.2145988016f, 1.5707963050f};
    float sum = 0;
    for (size_t i = 0; i < CAROM_COUNT(series); i++) {
        sum = sum * fabsf(x) + series[i];
    }
    const float angle = sqrtf(1 - fabsf(x)) * sum;
    return x < 0 ? CAROM_PI - angle : angle;
}

/* A capsule or a cylinder is a stack of discs along Y, and the plane cuts each along a chord. */
typedef struct disc_stack {
    const carom_convex *convex;
    carom_plane plane;
    float slope;   /* how fast the plane's height rises across a disc */
    vec3s upwards; /* the direction in which it does */
    carom_displacement sum;
} disc_stack;

static void add_disc(disc_stack *stack, float y, float thickness) {
    const float into_cap = max_of(fabsf(y) - stack->convex->half_size.y, 0);
    const float radius2 = max_of(square(stack->convex->radius) - square(into_cap), 0);
    const float radius = sqrtf(radius2);
    const float depth = stack->plane.offset - stack->plane.normal.y * y;
    const float rise = stack->slope * radius;
    if (depth <= -rise) return;

    const float chord = depth < rise ? depth / rise : 1; /* from the disc's centre, in radii */
    const float half_width = sqrtf(1 - square(chord));
    const float volume = thickness * radius2 * (arc_cosine(-chord) + chord * half_width);
    const float moment = -2.0f / 3 * thickness * radius2 * radius * square(half_width) * half_width;
    stack->sum.volume += volume;
    stack->sum.moment = v3_add_scaled(v3_add(stack->sum.moment, v3(0, y * volume, 0)), stack->upwards, moment);
}

/* Six-point Gauss quadrature. */
static void add_smooth_band(disc_stack *stack, float low, float high) {
    static const float places[] = {0.2386191861f, 0.6612093865f, 0.9324695142f};
    static const float weights[] = {0.4679139346f, 0.3607615730f, 0.1713244924f};
    const float middle = (low + high) / 2, half = (high - low) / 2;
    for (int i = 0; half > 0 && i < 3; i++) {
        add_disc(stack, middle - half * places[i], half * weights[i]);
        add_disc(stack, middle + half * places[i], half * weights[i]);
    }
}

/* Splits a band where the plane begins and ceases to cut its discs, at `middle` less and plus `spread`. */
static void add_band(disc_stack *stack, float low, float high, float middle, float spread) {
    const float first = clamp_to(middle - spread, low, high), last = clamp_to(middle + spread, low, high);
    add_smooth_band(stack, low, first);
    add_smooth_band(stack, first, last);
    add_smooth_band(stack, last, high);
}

static void add_cap(disc_stack *stack, float center, float low, float high) {
    const float tilt = stack->plane.normal.y;
    const float depth = stack->plane.offset - tilt * center;
    const float cut_radius = sqrtf(max_of(square(stack->convex->radius) - square(depth), 0));
    add_band(stack, low, high, center + tilt * depth, stack->slope * cut_radius);
}

static carom_displacement discs_below(const carom_convex *convex, carom_plane plane) {
    const vec3s across = v3(plane.normal.x, 0, plane.normal.z);
    disc_stack stack = {.convex = convex, .plane = plane, .slope = v3_length(across)};
    stack.upwards = v3_unit_or(across, v3_zero());
    const float half = convex->half_size.y, radius = convex->radius;
    const float tilt = plane.normal.y;
    if (fabsf(tilt) > 1e-6f) {
        add_band(&stack, -half, half, plane.offset / tilt, stack.slope * radius / fabsf(tilt));
    } else {
        add_smooth_band(&stack, -half, half);
    }
    if (convex->kind == CAROM_CONVEX_CAPSULE) {
        add_cap(&stack, -half, -half - radius, -half);
        add_cap(&stack, half, half, half + radius);
    }
    return stack.sum;
}

carom_displacement carom_convex_below(const carom_convex *convex, carom_plane plane) {
    if (convex->kind == CAROM_CONVEX_SPHERE) return sphere_below(convex->radius, plane);
    const bool dry = plane.offset <= -carom_convex_reach(convex, v3_negate(plane.normal));
    if (dry || convex->kind == CAROM_CONVEX_TRIANGLE) return (carom_displacement){0};

    /* A surface far overhead would only cost precision. */
    plane.offset = min_of(plane.offset, carom_convex_reach(convex, plane.normal) + carom_convex_girth(convex).inner);
    const bool is_round = convex->kind == CAROM_CONVEX_CAPSULE || convex->kind == CAROM_CONVEX_CYLINDER;
    return is_round ? discs_below(convex, plane) : polyhedron_below(convex, plane);
}

typedef struct shadow {
    vec3s direction;
    float area;
} shadow;

static void cast_triangle(vec3s a, vec3s b, vec3s c, void *user) {
    shadow *cast = user;
    cast->area += max_of(v3_dot(cast->direction, v3_cross(v3_sub(b, a), v3_sub(c, a))), 0) / 2;
}

float carom_convex_shadow(const carom_convex *convex, vec3s direction) {
    const vec3s half = convex->half_size;
    const float disc = CAROM_PI * square(convex->radius);
    const float side = 4 * convex->radius * half.y * sqrtf(square(direction.x) + square(direction.z));
    shadow cast = {.direction = direction};
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        return disc;
    case CAROM_CONVEX_CAPSULE:
        return side + disc;
    case CAROM_CONVEX_CYLINDER:
        return side + disc * fabsf(direction.y);
    case CAROM_CONVEX_BOX:
        return 4 * v3_dot(v3_abs(direction), v3(half.y * half.z, half.z * half.x, half.x * half.y));
    case CAROM_CONVEX_HULL:
        visit_hull(convex->hull, cast_triangle, &cast);
        break;
    case CAROM_CONVEX_TRIANGLE:
        break;
    }
    return cast.area;
}
