#include "render/primitives.h"

#include "base/count.h"
#include "geometry/vector.h"

/* The corners go anticlockwise, seen from outside. */
static void add_quad(carom_draft_mesh *draft, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    carom_draft_mesh_add_triangle(draft, a, b, c);
    carom_draft_mesh_add_triangle(draft, a, c, d);
}

/* A point of an outline that is turned about the Y axis. */
typedef struct ring {
    float radius, height;
    float latitude; /* of its normals */
} ring;

/* Rings go from the bottom up, and each is joined to the one before it. */
static void add_ring(carom_draft_mesh *draft, ring outline, uint32_t segments) {
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (uint32_t i = 0; i < segments; i++) {
        const float angle = 2 * CAROM_PI * (float)i / (float)segments;
        const vec3s outward = v3(sinf(angle), 0, cosf(angle));
        const vec3s position = v3_add_scaled(v3(0, outline.height, 0), outward, outline.radius);
        const vec3s normal = v3_add_scaled(v3(0, sinf(outline.latitude), 0), outward, cosf(outline.latitude));
        carom_draft_mesh_add_vertex(draft, position, normal);
    }
    if (first == 0) return;
    const uint32_t below = first - segments;
    for (uint32_t i = 0; i < segments; i++) {
        const uint32_t next = (i + 1) % segments;
        add_quad(draft, below + i, below + next, first + next, first + i);
    }
}

static void add_sphere(carom_draft_mesh *draft, uint32_t segments) {
    const uint32_t bands = segments / 2;
    for (uint32_t i = 0; i <= bands; i++) {
        add_ring(draft, (ring){.latitude = CAROM_PI * ((float)i / (float)bands - 0.5f)}, segments);
    }
}

static void add_capsule(carom_draft_mesh *draft, uint32_t segments) {
    const uint32_t bands = segments / 4;
    const float step = 0.5f * CAROM_PI / (float)bands;
    for (uint32_t i = 0; i <= bands; i++) {
        add_ring(draft, (ring){.height = -1, .latitude = -step * (float)(bands - i)}, segments);
    }
    for (uint32_t i = 0; i <= bands; i++) {
        add_ring(draft, (ring){.height = 1, .latitude = step * (float)i}, segments);
    }
}

static void add_cylinder(carom_draft_mesh *draft, uint32_t segments) {
    const float up = 0.5f * CAROM_PI;
    const ring outline[] = {{0, -1, -up}, {1, -1, -up}, {1, -1, 0}, {1, 1, 0}, {1, 1, up}, {0, 1, up}};
    for (size_t i = 0; i < CAROM_COUNT(outline); i++) {
        add_ring(draft, outline[i], segments);
    }
}

static void add_cone(carom_draft_mesh *draft, uint32_t segments) {
    const float down = -0.5f * CAROM_PI, slope = atanf(0.5f);
    const ring outline[] = {{0, -1, down}, {1, -1, down}, {1, -1, slope}, {0, 1, slope}};
    for (size_t i = 0; i < CAROM_COUNT(outline); i++) {
        add_ring(draft, outline[i], segments);
    }
}

/* A box has a vertex for each corner and each of the three faces there. Bit i of a corner is its side on axis i. */
static uint32_t box_vertex(uint32_t corner, uint32_t axis) {
    return 3 * corner + axis;
}

static void add_box(carom_draft_mesh *draft) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        const vec3s position = v3_corner(corner);
        for (uint32_t axis = 0; axis < 3; axis++) {
            vec3s normal = v3_zero();
            normal.raw[axis] = position.raw[axis];
            carom_draft_mesh_add_vertex(draft, position, normal);
        }
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t top = 1u << axis, u = 1u << (axis + 1) % 3, v = 1u << (axis + 2) % 3;
        add_quad(draft, box_vertex(0, axis), box_vertex(v, axis), box_vertex(u | v, axis), box_vertex(u, axis));
        add_quad(draft, box_vertex(top, axis), box_vertex(top | u, axis), box_vertex(top | u | v, axis),
                 box_vertex(top | v, axis));
    }
}

/* Whether an even number of mirrorings takes the corner (1, 1, 1) to this one, which keeps the winding there. */
static bool keeps_winding(uint32_t corner) {
    return (corner ^ corner >> 1 ^ corner >> 2) & 1;
}

/* Fills the gaps that open at the edges and corners of a box when its faces move apart. */
static void add_bevels(carom_draft_mesh *draft) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t turn = keeps_winding(corner) ? 1 : 2;
        carom_draft_mesh_add_triangle(draft, box_vertex(corner, 0), box_vertex(corner, turn),
                                      box_vertex(corner, 3 - turn));

        /* Every edge has one end of each winding, so this meets each once. */
        for (uint32_t axis = 0; axis < 3 && keeps_winding(corner); axis++) {
            const uint32_t other_end = corner ^ 1u << axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
            add_quad(draft, box_vertex(corner, v), box_vertex(corner, u), box_vertex(other_end, u),
                     box_vertex(other_end, v));
        }
    }
}

static void add_square(carom_draft_mesh *draft) {
    for (int corner = 0; corner < 4; corner++) {
        carom_draft_mesh_add_vertex(draft, v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0), v3(0, 0, 1));
    }
    add_quad(draft, 0, 1, 3, 2);
}

bool carom_primitive_create(carom_batch *batch, carom_primitive primitive) {
    static const uint32_t sphere_segments[] = {
        [CAROM_PRIMITIVE_FINE_SPHERE] = 56,
        [CAROM_PRIMITIVE_COARSE_SPHERE] = 24,
        [CAROM_PRIMITIVE_CRUDE_SPHERE] = 8,
    };
    carom_draft_mesh draft = {0};
    carom_surface surface = CAROM_SURFACE_SOLID;
    switch (primitive) {
    case CAROM_PRIMITIVE_FINE_SPHERE:
    case CAROM_PRIMITIVE_COARSE_SPHERE:
    case CAROM_PRIMITIVE_CRUDE_SPHERE:
        add_sphere(&draft, sphere_segments[primitive]);
        surface = CAROM_SURFACE_SPHERE;
        break;
    case CAROM_PRIMITIVE_IMPOSTOR:
        add_square(&draft);
        surface = CAROM_SURFACE_IMPOSTOR;
        break;
    case CAROM_PRIMITIVE_CAPSULE:
        add_capsule(&draft, 24);
        break;
    case CAROM_PRIMITIVE_ROD:
        add_capsule(&draft, 8);
        break;
    case CAROM_PRIMITIVE_THIN_ROD:
        add_ring(&draft, (ring){.height = -1}, 4);
        add_ring(&draft, (ring){.height = 1}, 4);
        break;
    case CAROM_PRIMITIVE_CONE:
        add_cone(&draft, 20);
        break;
    case CAROM_PRIMITIVE_CYLINDER:
        add_cylinder(&draft, 40);
        break;
    case CAROM_PRIMITIVE_BEVELLED_BOX:
        add_box(&draft);
        add_bevels(&draft);
        break;
    default:
        add_box(&draft);
    }
    return carom_batch_create(batch, surface, &draft);
}
