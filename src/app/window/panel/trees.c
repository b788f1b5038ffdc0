#include "app/window/panel/trees.h"

#include <cglm/struct/vec3.h>

#include "geometry/aabb.h"

enum { BRANCH_COLOR = 0x1E78FF, LEAF_COLOR = 0x12C45A, PLANE_COLOR = 0xFF8A2B };
enum { MOST_NODES = 40000 }; /* drawn at once */

static void draw_line(const carom_pen *pen, vec3s from, vec3s to) {
    const carom_frame frame = frame_at(pen->pose.position, pen->pose.rotation);
    carom_renderer_add_line(pen->renderer, frame_to_world(&frame, from), frame_to_world(&frame, to), pen->style);
}

void carom_pen_polygon(const carom_pen *pen, const vec3s *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        draw_line(pen, corners[i], corners[(i + 1) % count]);
    }
}

/* Each bit of `index` chooses the high side on one axis. */
static vec3s corner_of(carom_aabb box, unsigned index) {
    return v3(index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y, index & 4 ? box.max.z : box.min.z);
}

static void draw_box(const carom_pen *pen, carom_aabb box) {
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned axis = 1; axis < 8; axis *= 2) {
            if (corner & axis) draw_line(pen, corner_of(box, corner - axis), corner_of(box, corner));
        }
    }
}

/* The line along which a node's plane cuts one face of its box, if it does. */
static void draw_cut(const carom_pen *pen, const carom_index_node *node, const unsigned face[4]) {
    vec3s ends[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const vec3s from = corner_of(node->box, face[i]), to = corner_of(node->box, face[(i + 1) % 4]);
        const float start = v3_dot(node->normal, from) - node->offset, end = v3_dot(node->normal, to) - node->offset;
        if ((start < 0) != (end < 0)) ends[count++] = glms_vec3_lerp(from, to, start / (start - end));
    }
    if (count >= 2) draw_line(pen, ends[0], ends[1]);
}

static void draw_plane(const carom_pen *pen, const carom_index_node *node) {
    static const unsigned FACES[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    for (int i = 0; i < 6; i++) {
        draw_cut(pen, node, FACES[i]);
    }
}

static bool shows_at(const carom_index_node *node, uint32_t level) {
    return node->level == level || (node->level < level && node->triangle_count > 0);
}

typedef struct index_drawing {
    carom_pen pen;
    uint32_t level;
    size_t count;
} index_drawing;

static void draw_node(const carom_index_node *node, void *user) {
    index_drawing *drawing = user;
    if (!shows_at(node, drawing->level) || drawing->count++ >= MOST_NODES) return;
    drawing->pen.style.color = node->triangle_count > 0 ? LEAF_COLOR : BRANCH_COLOR;
    draw_box(&drawing->pen, node->box);
    drawing->pen.style.color = PLANE_COLOR;
    if (!v3_is_zero(node->normal)) draw_plane(&drawing->pen, node);
}

void carom_draw_index(carom_renderer *renderer, carom_pose pose, const carom_shape *mesh, uint32_t level) {
    index_drawing drawing = {.pen = {.renderer = renderer, .pose = pose}, .level = level};
    carom_mesh_visit_nodes(mesh, level, draw_node, &drawing);
}

void carom_draw_visited(const carom_pen *pen, const carom_crossing *crossing, int side, uint32_t level) {
    const carom_index_node *nodes = crossing->found->visited[side];
    for (size_t i = 0, drawn = 0; i < crossing->found->visited_count[side] && drawn < MOST_NODES; i++) {
        if (level <= crossing->deepest_level && !shows_at(&nodes[i], level)) continue;
        draw_box(pen, nodes[i].box);
        drawn++;
    }
}
