/* Two meshes' trees are descended together, opening the larger of each pair of boxes that overlap, down to pairs of
 * triangles. After Gottschalk, Lin and Manocha, "OBBTree", 1996. */
#include <stdlib.h>
#include <string.h>

#include <carom/mesh.h>

#include "base/error.h"
#include "geometry/triangle_overlap.h"
#include "physics/query/common.h"
#include "physics/shape/shape.h"

typedef struct intersection_storage {
    carom_mesh_intersection result; /* first, so that a pointer to it is one to the whole */
    carom_heap heap;
    CAROM_ARRAY(carom_triangle_pair) pairs;
    CAROM_ARRAY(carom_index_node) visited[2];
} intersection_storage;

typedef struct side {
    const carom_mesh_tree *mesh;
    carom_frame frame; /* as seen from the other mesh */
    carom_bytes seen;  /* for each node and then each triangle; empty unless they are being listed */
} side;

typedef struct descent {
    intersection_storage *out;
    side sides[2];
    float rounding;
} descent;

typedef struct subtree {
    int32_t child; /* as in carom_box_node, except that zero is the root */
    uint32_t level;
    carom_aabb box;   /* in its own mesh's frame */
    carom_aabb reach; /* around that box, in the other's frame */
} subtree;

static subtree subtree_of(const descent *search, int which, int32_t child, uint32_t level, carom_aabb box) {
    return (subtree){child, level, box, aabb_grow(aabb_in_frame(box, &search->sides[which].frame), search->rounding)};
}

static bool note_visit(descent *search, int which, const subtree *part) {
    side *owner = &search->sides[which];
    const size_t slot = part->child < 0 ? owner->mesh->tree.nodes.count + (size_t)~part->child : (size_t)part->child;
    if (owner->seen.count == 0 || owner->seen.items[slot]) return true;
    owner->seen.items[slot] = true;
    const carom_index_node node = {.box = part->box, .level = part->level, .triangle_count = part->child < 0};
    return carom_add_item(&search->out->heap, &search->out->visited[which], node);
}

static bool test_triangles(descent *search, const carom_triangle *a, const carom_triangle *b) {
    vec3s placed[3];
    for (int i = 0; i < 3; i++) {
        placed[i] = frame_to_world(&search->sides[1].frame, b->corners[i]);
    }
    search->out->result.triangle_tests++;
    if (!carom_triangles_meet(a->corners, placed)) return true;
    return carom_add_item(&search->out->heap, &search->out->pairs, ((carom_triangle_pair){a->index, b->index}));
}

static int side_to_open(const subtree *a, const subtree *b) {
    if (a->child < 0 || b->child < 0) return a->child < 0 ? 1 : 0;
    return aabb_half_area(a->box) < aabb_half_area(b->box) ? 1 : 0;
}

/* The boxes are tested along their six axes. The nine that cross their edges part too few more to pay their way.
 * False when out of memory. */
static bool descend(descent *search, const subtree *a, const subtree *b) {
    search->out->result.box_tests++;
    if (!aabb_overlap(a->box, b->reach) || !aabb_overlap(a->reach, b->box)) return true;
    if (!note_visit(search, 0, a) || !note_visit(search, 1, b)) return false;
    if (a->child < 0 && b->child < 0) {
        return test_triangles(search, &search->sides[0].mesh->triangles[~a->child],
                              &search->sides[1].mesh->triangles[~b->child]);
    }

    const int which = side_to_open(a, b);
    const subtree *opened = which == 0 ? a : b;
    const carom_box_node *node = &search->sides[which].mesh->tree.nodes.items[opened->child];
    for (int lane = 0; lane < CAROM_BOX_TREE_WIDTH; lane++) {
        if (node->children[lane] == 0) continue;
        const subtree child =
            subtree_of(search, which, node->children[lane], opened->level + 1, carom_box_in_lane(node, lane));
        if (!descend(search, which == 0 ? &child : a, which == 0 ? b : &child)) return false;
    }
    return true;
}

static bool prepare_listing(carom_heap *heap, side *owner) {
    if (!carom_resize(heap, &owner->seen, owner->mesh->tree.nodes.count + owner->mesh->triangle_count)) return false;
    memset(owner->seen.items, 0, owner->seen.count);
    return true;
}

static bool descend_from_roots(descent *search, bool list_visited) {
    carom_heap *heap = &search->out->heap;
    const carom_aabb bounds_a = search->sides[0].mesh->tree.bounds, bounds_b = search->sides[1].mesh->tree.bounds;
    search->rounding = 16 * FLT_EPSILON * (aabb_magnitude(bounds_a) + aabb_magnitude(bounds_b));
    const subtree a = subtree_of(search, 0, 0, 0, bounds_a), b = subtree_of(search, 1, 0, 0, bounds_b);

    bool ok = !list_visited || (prepare_listing(heap, &search->sides[0]) && prepare_listing(heap, &search->sides[1]));
    ok = ok && descend(search, &a, &b);
    carom_free(heap, &search->sides[0].seen);
    carom_free(heap, &search->sides[1].seen);
    return ok;
}

static int compare_pairs(const void *first, const void *second) {
    const carom_triangle_pair *one = first, *other = second;
    if (one->a != other->a) return one->a < other->a ? -1 : 1;
    return (one->b > other->b) - (one->b < other->b);
}

static carom_mesh_intersection *publish(intersection_storage *out) {
    if (out->pairs.count > 0) qsort(out->pairs.items, out->pairs.count, sizeof *out->pairs.items, compare_pairs);
    out->result.pairs = out->pairs.items;
    out->result.pair_count = out->pairs.count;
    for (int which = 0; which < 2; which++) {
        out->result.visited[which] = out->visited[which].items;
        out->result.visited_count[which] = out->visited[which].count;
    }
    return &out->result;
}

static bool check_mesh(const carom_shape *shape, carom_pose pose, const char *name, carom_error *error) {
    if (!shape || !shape->mesh) return carom_fail(error, CAROM_ERROR_INVALID, "shape %s is not a mesh", name);
    return query_shape_is_sound(shape, pose) ||
           carom_fail(error, CAROM_ERROR_INVALID, "the pose of mesh %s is not finite, or is too far away", name);
}

carom_mesh_intersection *carom_mesh_intersect(const carom_shape *a, carom_pose pose_a, const carom_shape *b,
                                              carom_pose pose_b, bool list_visited, carom_error *error) {
    if (!check_mesh(a, pose_a, "a", error) || !check_mesh(b, pose_b, "b", error)) return NULL;
    carom_heap heap = {0};
    intersection_storage *out = carom_allocate(&heap, sizeof *out);
    if (out) {
        *out = (intersection_storage){.heap = heap};
        out->result.brute_force_tests = (uint64_t)a->mesh->triangle_count * b->mesh->triangle_count;
        const carom_frame frame_a = frame_at(pose_a.position, quat_unit(pose_a.rotation));
        const carom_frame frame_b = frame_at(pose_b.position, quat_unit(pose_b.rotation));
        descent search = {
            .out = out,
            .sides = {{.mesh = a->mesh, .frame = frame_relative(&frame_b, &frame_a)},
                      {.mesh = b->mesh, .frame = frame_relative(&frame_a, &frame_b)}},
        };
        if (descend_from_roots(&search, list_visited)) return publish(out);
        carom_mesh_intersection_destroy(&out->result);
    }
    carom_fail_memory(error, "testing one mesh against another");
    return NULL;
}

void carom_mesh_intersection_destroy(carom_mesh_intersection *intersection) {
    if (!intersection) return;
    intersection_storage *out = (intersection_storage *)intersection;
    carom_heap heap = out->heap;
    carom_free(&heap, &out->pairs);
    carom_free(&heap, &out->visited[0]);
    carom_free(&heap, &out->visited[1]);
    carom_release(&heap, out, sizeof *out);
}
