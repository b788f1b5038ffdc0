#include "model/embedded/colliders.h"

#include "geometry/vector.h"
#include "model/arena.h"
#include "model/collider/collision_model.h"
#include "model/embedded/names.h"
#include "model/intern.h"
#include "model/limits.h"

static bool fail_memory(carom_colliders *colliders) {
    return carom_fail_memory(&colliders->fault, "reading colliders");
}

bool carom_colliders_add_triangle(carom_colliders *colliders, const carom_affine *placement, const vec3s corners[3]) {
    if (++colliders->triangle_count > CAROM_MOST_COLLIDER_TRIANGLES) {
        return carom_fail(&colliders->fault, CAROM_ERROR_INVALID, "they may have %d triangles at most",
                          CAROM_MOST_COLLIDER_TRIANGLES);
    }
    if (!carom_reserve_more(&colliders->heap, &colliders->piece, 3)) return fail_memory(colliders);
    const bool mirrored = affine_is_mirrored(placement);
    for (int i = 0; i < 3; i++) {
        const vec3s placed = affine_apply(placement, corners[mirrored ? 2 - i : i]);
        if (!v3_finite(placed) || v3_magnitude(placed) > CAROM_FARTHEST_COORDINATE) {
            return carom_fail(&colliders->fault, CAROM_ERROR_INVALID, "a vertex is not finite or is beyond 1e18 m");
        }
        carom_append(&colliders->piece, placed);
    }
    return true;
}

bool carom_colliders_add_part(carom_colliders *colliders, const carom_shape_desc *desc, carom_pose pose) {
    if (colliders->found->part_count == CAROM_MOST_COLLIDERS) {
        return carom_fail(&colliders->fault, CAROM_ERROR_INVALID, "there may be %d at most", CAROM_MOST_COLLIDERS);
    }
    return carom_collision_model_add_part(colliders->found, desc, pose, &colliders->fault);
}

static bool keep_loose(carom_colliders *colliders, vec3s corner) {
    return carom_add_item(&colliders->heap, &colliders->loose, corner) || fail_memory(colliders);
}

bool carom_colliders_end_piece(carom_colliders *colliders, carom_shape_type type) {
    carom_shape_desc desc = {.type = type, .points = colliders->piece.items, .point_count = colliders->piece.count};
    colliders->piece.count = 0;
    if (desc.point_count == 0) return carom_fail(&colliders->fault, CAROM_ERROR_INVALID, "it has no triangles");
    if (type == CAROM_SHAPE_MESH) {
        for (size_t i = 0; i < desc.point_count; i++) {
            if (!keep_loose(colliders, desc.points[i])) return false;
        }
        return true;
    }
    carom_pose pose = {0};
    carom_fit_primitive(&desc, &pose);
    return carom_colliders_add_part(colliders, &desc, pose);
}

static bool add_named(carom_colliders *colliders, const carom_named_collider *mesh) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        if (!carom_colliders_add_triangle(colliders, &mesh->placement, mesh->corners + 3 * i)) return false;
    }
    carom_shape_type type = CAROM_SHAPE_HULL;
    carom_name_marks_collider(mesh->name, &type);
    return !mesh->ends_node || carom_colliders_end_piece(colliders, type);
}

static bool read_named(carom_colliders *colliders, const carom_collider_source *source) {
    for (size_t i = 0; i < source->named_count; i++) {
        if (add_named(colliders, &source->named[i])) continue;
        const carom_error cause = colliders->fault;
        return carom_fail(&colliders->fault, cause.status, "node \"%s\": %s", source->named[i].name, cause.message);
    }
    return true;
}

/* A collision model is parts or a mesh, so beside a mesh the parts count as triangles too. */
static bool merge_into_mesh(carom_colliders *colliders) {
    for (size_t i = 0; i < colliders->found->part_count; i++) {
        const carom_collision_part *part = &colliders->found->parts[i];
        for (size_t corner = 0; corner < 3 * part->triangle_count; corner++) {
            if (!keep_loose(colliders, part->vertices[part->triangles[corner]])) return false;
        }
    }
    carom_collision_model_destroy(colliders->found);
    colliders->found = carom_collision_model_create(&colliders->fault);

    carom_arena scratch = {0};
    vec3s *points = colliders->loose.items;
    const size_t corner_count = colliders->loose.count;
    uint32_t *corners = carom_arena_new(&scratch, uint32_t, corner_count);
    size_t point_count;
    bool done = colliders->found && corners && carom_number_places(points, corner_count, corners, &point_count);
    for (size_t i = 0; done && i < corner_count; i++) {
        points[corners[i]] = points[i]; /* places are numbered in order of first sight, so this moves it down */
    }
    done =
        done && carom_collision_model_set_mesh(colliders->found, points, point_count, corners, corner_count / 3, NULL);
    carom_arena_free(&scratch);
    return done || fail_memory(colliders);
}

static bool gather(carom_colliders *colliders, const carom_collider_source *source) {
    if (source->gltf && !carom_colliders_read_gltf(colliders, source->gltf, &source->root)) return false;
    const bool has_some = colliders->found->part_count > 0 || colliders->loose.count > 0;
    if (!has_some && !read_named(colliders, source)) return false;
    return colliders->loose.count == 0 || merge_into_mesh(colliders);
}

bool carom_read_colliders(const carom_collider_source *source, carom_collision_model **found, carom_error *error) {
    carom_colliders colliders = {0};
    colliders.found = carom_collision_model_create(&colliders.fault);
    const bool whole = colliders.found && gather(&colliders, source);
    carom_free(&colliders.heap, &colliders.loose);
    carom_free(&colliders.heap, &colliders.piece);

    const bool has_some = whole && (colliders.found->part_count > 0 || colliders.found->triangle_count > 0);
    *found = has_some ? colliders.found : NULL;
    if (!has_some) carom_collision_model_destroy(colliders.found);
    return whole || carom_fail(error, colliders.fault.status, "%s", colliders.fault.message);
}
