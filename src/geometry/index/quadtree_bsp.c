/* A quadtree lays tiles over the mesh's two widest axes. Within a tile, a BSP tree cuts along planes of any slope that
 * come from the triangles themselves. */
#include "geometry/double3.h"
#include "geometry/index/cell_tree.h"
#include "geometry/triangle_overlap.h"

enum {
    TILE_TRIANGLES = 256,
    LAST_TILE_LEVEL = 12,
    LEAF_TRIANGLES = 8,
    PROPOSERS = 4, /* triangles whose planes are tried for each cut */
    JUDGES = 24,   /* triangles that a plane is tried on */
};

enum { BEHIND = 1, IN_FRONT = 2 };

typedef struct plane {
    vec3s normal;
    float offset;
} plane;

typedef struct plane_choice {
    const carom_cell_contents *contents;
    plane best;
    size_t cost;
} plane_choice;

static const carom_triangle *triangle_at(const carom_cell_contents *contents, size_t place) {
    return &contents->tree->triangles[contents->items[place]];
}

/* One of `total` triangles that are spread evenly through the list. */
static const carom_triangle *spread_triangle(const carom_cell_contents *contents, size_t number, size_t total) {
    return triangle_at(contents, (2 * number + 1) * contents->count / (2 * total));
}

/* A triangle in the plane counts as behind it. */
static unsigned sides_of(const carom_triangle *triangle, plane cut, float rounding) {
    unsigned sides = 0;
    for (int i = 0; i < 3; i++) {
        const double height = d3_dot(d3_from(cut.normal), d3_from(triangle->corners[i])) - cut.offset;
        sides |= (height < -rounding ? BEHIND : 0U) | (height > rounding ? IN_FRONT : 0U);
    }
    return sides ? sides : BEHIND;
}

/* The sum of squares is least for a plane that parts the triangles evenly and passes through few. */
static void try_plane(plane_choice *choice, vec3s normal, vec3s point) {
    const carom_cell_contents *contents = choice->contents;
    const plane cut = {normal, (float)d3_dot(d3_from(normal), d3_from(point))};
    const size_t judges = contents->count < JUDGES ? contents->count : JUDGES;
    size_t behind = 0, in_front = 0;
    for (size_t i = 0; i < judges; i++) {
        const unsigned sides = sides_of(spread_triangle(contents, i, judges), cut, contents->tree->rounding);
        behind += (sides & BEHIND) != 0;
        in_front += (sides & IN_FRONT) != 0;
    }
    const size_t cost = behind * behind + in_front * in_front;
    if (behind == judges || in_front == judges || cost >= choice->cost) return;
    choice->best = cut;
    choice->cost = cost;
}

/* A triangle's own plane has all of a convex surface behind it, so the planes that stand on its edges are tried too. */
static bool choose_plane(const carom_space_cell *cell, const carom_cell_contents *contents, plane *chosen) {
    plane_choice choice = {.contents = contents, .cost = SIZE_MAX};
    for (size_t i = 0; i < PROPOSERS; i++) {
        const carom_triangle *triangle = spread_triangle(contents, i, PROPOSERS);
        try_plane(&choice, triangle->normal, triangle->corners[0]);
        for (int k = 0; k < 3; k++) {
            const double3 edge = d3_sub(d3_from(triangle->corners[(k + 1) % 3]), d3_from(triangle->corners[k]));
            try_plane(&choice, d3_round(d3_unit(d3_cross(edge, d3_from(triangle->normal)))), triangle->corners[k]);
        }
    }
    try_plane(&choice, v3(1, 0, 0), aabb_center(cell->box));
    try_plane(&choice, v3(0, 1, 0), aabb_center(cell->box));
    try_plane(&choice, v3(0, 0, 1), aabb_center(cell->box));
    *chosen = choice.best;
    return choice.cost != SIZE_MAX;
}

static bool cut_by_plane(const carom_space_cell *cell, const carom_cell_contents *contents, carom_cell_split *split,
                         uint8_t *sides) {
    plane cut;
    if (contents->count <= LEAF_TRIANGLES || !choose_plane(cell, contents, &cut)) return false;
    split->count = 2;
    split->children[0] = (carom_space_cell){.box = cell->box, .normal = cut.normal, .offset = cut.offset};
    split->children[1] = (carom_space_cell){.box = cell->box, .normal = v3_negate(cut.normal), .offset = -cut.offset};
    for (size_t i = 0; i < contents->count; i++) {
        const carom_triangle *triangle = triangle_at(contents, i);
        const bool in_box = aabb_overlap(triangle_bounds(triangle->corners), cell->box);
        sides[i] = (uint8_t)(in_box ? sides_of(triangle, cut, contents->tree->rounding) : 0);
    }
    return true;
}

/* Shrinks each child's box to its triangles along the axes whose bits are set. */
static void shrink_children(const carom_cell_contents *contents, const uint8_t *sides, unsigned axes,
                            carom_cell_split *split) {
    for (uint32_t child = 0; child < split->count; child++) {
        carom_aabb *box = &split->children[child].box, bounds = aabb_empty();
        for (size_t i = 0; i < contents->count; i++) {
            if (sides[i] & (1U << child)) {
                bounds = aabb_union(bounds, triangle_bounds(triangle_at(contents, i)->corners));
            }
        }
        bounds = aabb_intersection(bounds, *box);
        for (int axis = 0; axis < 3; axis++) {
            if (!(axes & (1U << axis))) continue;
            box->min.raw[axis] = bounds.min.raw[axis];
            box->max.raw[axis] = bounds.max.raw[axis];
        }
    }
}

/* Y wins a tie, since it is up. */
static unsigned height_axis(const carom_cell_tree *tree) {
    const vec3s size = aabb_size(tree->cells.items[0].box);
    if (size.y <= size.x && size.y <= size.z) return 1;
    return size.x < size.z ? 0 : 2;
}

bool carom_split_quadtree_bsp(const carom_space_cell *cell, const carom_cell_contents *contents,
                              carom_cell_split *split, uint8_t *sides) {
    const unsigned all_axes = 7, height = 1U << height_axis(contents->tree);
    if (contents->count > TILE_TRIANGLES && contents->level < LAST_TILE_LEVEL) {
        carom_halve_cell(cell, all_axes & ~height, contents, split, sides);
        shrink_children(contents, sides, height, split);
        return true;
    }
    if (!cut_by_plane(cell, contents, split, sides)) return false;
    shrink_children(contents, sides, all_axes, split);
    return true;
}
