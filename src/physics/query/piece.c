#include "physics/query/piece.h"

carom_piece carom_piece_at(const carom_shape *shape, uint32_t index) {
    if (!shape->mesh) {
        const carom_part *part = &shape->parts[index];
        return (carom_piece){part->convex, part->frame, part->thickness, .part = index};
    }
    const carom_triangle *triangle = &shape->mesh->triangles[index];
    return (carom_piece){
        .convex = {.kind = CAROM_CONVEX_TRIANGLE, .corners = triangle->corners},
        .frame = frame_identity(),
        .triangle = triangle->index,
    };
}

void carom_piece_walk_begin(carom_piece_walk *walk, const carom_shape *shape, const carom_probe *probe) {
    walk->shape = shape;
    walk->finished = false;
    if (shape->mesh) carom_mesh_ranked_walk_begin(&walk->triangles, shape->mesh, probe);
    if (shape->part_order) carom_ranked_walk_begin(&walk->parts, &shape->part_tree, probe);
}

bool carom_piece_walk_next(carom_piece_walk *walk, float limit, uint32_t *index) {
    const carom_shape *shape = walk->shape;
    if (shape->mesh) return carom_mesh_ranked_walk_next(&walk->triangles, limit, index);
    if (shape->part_order) {
        if (!carom_ranked_walk_next(&walk->parts, limit, index)) return false;
        *index = shape->part_order[*index];
        return true;
    }
    if (walk->finished) return false;
    walk->finished = true;
    *index = 0;
    return true;
}
