#include "geometry/patch/blocks.h"

#include "geometry/patch/triangle.h"

/* Moves what is on x to y, y to z and z to x. */
static inline vec3x4 turn_axes(vec3x4 a) {
    return (vec3x4){a.z, a.x, a.y};
}

static inline carom_edge_block turn_edges(const carom_edge_block *edges) {
    return (carom_edge_block){turn_axes(edges->start), turn_axes(edges->span), turn_axes(edges->left),
                              turn_axes(edges->right), edges->flare};
}

static inline carom_edge_block scale_edges(carom_edge_block edges, vec3x4 half) {
    edges.start = v3x4_mul(edges.start, half);
    edges.span = v3x4_mul(edges.span, half);
    return edges;
}

static void fill_box(vec3s half, carom_hull_stand_in *box) {
    const vec3x4 halves = v3x4_all(half);
    const float4 zero = f4_all(0), one = f4_all(1), up = {1, -1, -1, 1}, side = {1, 1, -1, -1};
    box->vertices[0] = v3x4_mul((vec3x4){one, up, side}, halves);
    box->vertices[1] = v3x4_mul((vec3x4){-one, up, side}, halves);
    box->faces[0] = (carom_face_block){{{1, -1, 0, 0}, {0, 0, 1, -1}, zero}, {half.x, half.x, half.y, half.y}};
    box->faces[1] = (carom_face_block){{zero, zero, {1, -1, 1, 1}}, f4_all(half.z)};

    const carom_edge_block along_x = {
        .start = {-one, up, side},
        .span = {2 * one, zero, zero},
        .left = {zero, {1, 0, -1, 0}, {0, 1, 0, -1}},
        .right = {zero, {0, -1, 0, 1}, {1, 0, -1, 0}},
        .flare = f4_all(1.4142136f),
    };
    const carom_edge_block along_y = turn_edges(&along_x), along_z = turn_edges(&along_y);
    box->edges[0] = scale_edges(along_x, halves);
    box->edges[1] = scale_edges(along_y, halves);
    box->edges[2] = scale_edges(along_z, halves);

    box->hull.vertex_count = 8;
    box->hull.face_count = 6;
    box->hull.edge_count = 12;
    box->hull.center = v3_zero();
    box->hull.inner_radius = min_of(min_of(half.x, half.y), half.z);
}

static void fill_triangle(const vec3s *corners, carom_hull_stand_in *triangle) {
    const carom_wide_triangle wide = triangle_spanning(triangle_corners(corners));
    const vec3x4 normals = v3x4_scale(wide.normal, (float4){1, -1, 1, 1}), back = v3x4_scale(wide.normal, f4_all(-1));
    triangle->vertices[0] = wide.corners;
    triangle->faces[0] = (carom_face_block){normals, v3x4_dot(normals, v3x4_all(corners[0]))};
    triangle->edges[0] = (carom_edge_block){wide.corners, wide.sides, wide.normal, back, f4_all(FLT_MAX)};

    triangle->hull.vertex_count = 3;
    triangle->hull.face_count = 2;
    triangle->hull.edge_count = 3;
    triangle->hull.center = v3_scale(v3_add(v3_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
    triangle->hull.inner_radius = 0;
}

const carom_hull *carom_blocks_of(const carom_convex *polyhedron, carom_hull_stand_in *stand_in) {
    if (polyhedron->kind == CAROM_CONVEX_HULL) return polyhedron->hull;
    if (polyhedron->kind == CAROM_CONVEX_BOX) {
        fill_box(polyhedron->half_size, stand_in);
    } else {
        fill_triangle(polyhedron->corners, stand_in);
    }
    stand_in->hull.vertex_blocks = stand_in->vertices;
    stand_in->hull.face_blocks = stand_in->faces;
    stand_in->hull.edge_blocks = stand_in->edges;
    return &stand_in->hull;
}
