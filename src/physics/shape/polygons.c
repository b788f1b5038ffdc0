#include "physics/shape/polygons.h"

#include "geometry/double3.h"

enum {
    SECTORS = 24,  /* round the axis of a curved shape */
    CAP_BANDS = 6, /* from a pole to the equator */
};

typedef struct polygon_sink {
    const carom_part *part;
    uint32_t part_index;
    void (*visit)(const carom_polygon *polygon, void *user);
    void *user;
} polygon_sink;

/* A circle round the Y axis. */
typedef struct ring {
    float radius, y;
} ring;

/* Takes a polygon in the part's frame, and overwrites its corners. */
static void emit(const polygon_sink *sink, vec3s *corners, size_t count, vec3s normal, uint32_t face) {
    const carom_frame *frame = &sink->part->frame;
    for (size_t i = 0; i < count; i++) {
        corners[i] = frame_to_world(frame, corners[i]);
    }
    sink->visit(&(carom_polygon){corners, count, frame_rotate(frame, normal), sink->part_index, face}, sink->user);
}

static void emit_box(const polygon_sink *sink, const carom_convex *box) {
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t axis = face / 2;
        const float side = face % 2 == 0 ? 1 : -1;
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            vec3s signs = v3_all(side);
            signs.raw[(axis + 1) % 3] = i == 0 || i == 3 ? side : -side;
            signs.raw[(axis + 2) % 3] = i < 2 ? 1 : -1;
            corners[i] = v3_mul(signs, box->half_size);
        }
        emit(sink, corners, 4, carom_convex_face_plane(box, face).normal, face);
    }
}

/* A face with too many corners is cut into a fan. */
static void emit_hull_face(const polygon_sink *sink, const carom_hull *hull, uint32_t index) {
    const carom_hull_face *face = &hull->faces[index];
    const uint32_t *indices = &hull->corners[face->first];
    for (uint32_t start = 1; start + 1 < face->count; start += CAROM_POLYGON_CORNERS - 2) {
        vec3s corners[CAROM_POLYGON_CORNERS];
        size_t count = 0;
        corners[count++] = hull->vertices[indices[0]];
        for (uint32_t i = start; i < face->count && count < CAROM_POLYGON_CORNERS; i++) {
            corners[count++] = hull->vertices[indices[i]];
        }
        emit(sink, corners, count, face->normal, index);
    }
}

/* Sectors run anticlockwise seen from above. */
static vec3s point_on(ring circle, int sector) {
    const float angle = 2 * CAROM_PI * (float)(sector % SECTORS) / SECTORS;
    return v3(circle.radius * sinf(angle), circle.y, circle.radius * cosf(angle));
}

static void emit_band(const polygon_sink *sink, ring lower, ring upper) {
    for (int sector = 0; sector < SECTORS; sector++) {
        vec3s corners[4];
        size_t count = 0;
        corners[count++] = point_on(lower, sector);
        if (lower.radius > 0) corners[count++] = point_on(lower, sector + 1);
        corners[count++] = point_on(upper, sector + 1);
        if (upper.radius > 0) corners[count++] = point_on(upper, sector);
        const double3 area = d3_cross(d3_sub(d3_from(corners[1]), d3_from(corners[0])),
                                      d3_sub(d3_from(corners[2]), d3_from(corners[0])));
        emit(sink, corners, count, d3_round(d3_unit(area)), CAROM_CURVED_FACE);
    }
}

static void emit_side(const polygon_sink *sink, const carom_convex *convex) {
    emit_band(sink, (ring){convex->radius, -convex->half_size.y}, (ring){convex->radius, convex->half_size.y});
}

/* Counting from the upper pole. */
static ring dome_ring(const carom_convex *convex, int index) {
    if (index == CAP_BANDS) return (ring){convex->radius, convex->half_size.y};
    const float angle = CAROM_PI / 2 * (float)index / CAP_BANDS;
    return (ring){convex->radius * sinf(angle), convex->half_size.y + convex->radius * cosf(angle)};
}

static void emit_domes(const polygon_sink *sink, const carom_convex *convex) {
    for (int band = 0; band < CAP_BANDS; band++) {
        const ring inner = dome_ring(convex, band);
        const ring outer = dome_ring(convex, band + 1);
        emit_band(sink, outer, inner);
        emit_band(sink, (ring){inner.radius, -inner.y}, (ring){outer.radius, -outer.y});
    }
}

static void emit_discs(const polygon_sink *sink, const carom_convex *cylinder) {
    for (uint32_t face = 0; face < 2; face++) {
        const vec3s normal = carom_convex_face_plane(cylinder, face).normal;
        const ring rim = {cylinder->radius, normal.y * cylinder->half_size.y};
        vec3s corners[SECTORS];
        for (int i = 0; i < SECTORS; i++) {
            corners[i] = point_on(rim, normal.y > 0 ? i : SECTORS - i);
        }
        emit(sink, corners, SECTORS, normal, face);
    }
}

void carom_part_polygons(const carom_shape *shape, uint32_t part,
                         void (*visit)(const carom_polygon *polygon, void *user), void *user) {
    const polygon_sink sink = {&shape->parts[part], part, visit, user};
    const carom_convex *convex = &sink.part->convex;
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        emit_domes(&sink, convex);
        break;
    case CAROM_CONVEX_CAPSULE:
        emit_domes(&sink, convex);
        emit_side(&sink, convex);
        break;
    case CAROM_CONVEX_BOX:
        emit_box(&sink, convex);
        break;
    case CAROM_CONVEX_CYLINDER:
        emit_discs(&sink, convex);
        emit_side(&sink, convex);
        break;
    case CAROM_CONVEX_HULL:
        for (uint32_t face = 0; face < convex->hull->face_count; face++) {
            emit_hull_face(&sink, convex->hull, face);
        }
        break;
    case CAROM_CONVEX_TRIANGLE: /* never a part */
        break;
    }
}

void carom_shape_visit_polygons(const carom_shape *shape, void (*visit)(const carom_polygon *polygon, void *user),
                                void *user) {
    for (uint32_t part = 0; part < shape->part_count; part++) {
        carom_part_polygons(shape, part, visit, user);
    }
    for (uint32_t i = 0; shape->mesh && i < shape->mesh->triangle_count; i++) {
        const carom_triangle *triangle = &shape->mesh->triangles[i];
        visit(&(carom_polygon){triangle->corners, 3, triangle->normal, .face = triangle->index}, user);
    }
}
