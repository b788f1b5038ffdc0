/* Cells that are cut in half along their axes. */
#include "geometry/index/cell_tree.h"
#include "geometry/triangle_overlap.h"

enum { LEAF_TRIANGLES = 16, ALL_AXES = 7 };

/* Bit i of a child's number says whether it is the upper half along axis i. */
static carom_aabb child_box(carom_aabb box, unsigned axes, unsigned child) {
    const vec3s middle = aabb_center(box);
    for (int axis = 0; axis < 3; axis++) {
        if (!(axes & (1U << axis))) continue;
        vec3s *moved = child & (1U << axis) ? &box.min : &box.max;
        moved->raw[axis] = middle.raw[axis];
    }
    return box;
}

/* A triangle that only touches a cut goes to one side of it, or a tiled floor would be listed several times over. */
static unsigned children_in_reach(carom_aabb bounds, vec3s middle, unsigned axes) {
    static const unsigned LOWER_HALVES[3] = {0x55, 0x33, 0x0F};
    unsigned children = 0xFF;
    for (int axis = 0; axis < 3; axis++) {
        if (!(axes & (1U << axis)) || bounds.max.raw[axis] <= middle.raw[axis]) {
            children &= LOWER_HALVES[axis];
        } else if (bounds.min.raw[axis] >= middle.raw[axis]) {
            children &= ~LOWER_HALVES[axis];
        }
    }
    return children;
}

static unsigned children_met(const vec3s corners[3], unsigned children, const carom_cell_split *split, float rounding) {
    if ((children & (children - 1)) == 0) return children;
    for (unsigned child = 0; child < split->count; child++) {
        if (!(children & (1U << child))) continue;
        if (!carom_triangle_meets_box(corners, aabb_grow(split->children[child].box, rounding))) {
            children &= ~(1U << child);
        }
    }
    return children;
}

void carom_halve_cell(const carom_space_cell *cell, unsigned axes, const carom_cell_contents *contents,
                      carom_cell_split *split, uint8_t *sides) {
    split->count = CAROM_CELL_MAX_CHILDREN;
    for (unsigned child = 0; child < split->count; child++) {
        split->children[child] = (carom_space_cell){.box = child_box(cell->box, axes, child)};
    }
    const vec3s middle = aabb_center(cell->box);
    for (size_t i = 0; i < contents->count; i++) {
        const vec3s *corners = contents->tree->triangles[contents->items[i]].corners;
        const unsigned in_reach = children_in_reach(triangle_bounds(corners), middle, axes);
        sides[i] = (uint8_t)children_met(corners, in_reach, split, contents->tree->rounding);
    }
}

bool carom_split_octree(const carom_space_cell *cell, const carom_cell_contents *contents, carom_cell_split *split,
                        uint8_t *sides) {
    if (contents->count <= LEAF_TRIANGLES) return false;
    carom_halve_cell(cell, ALL_AXES, contents, split, sides);
    return true;
}
