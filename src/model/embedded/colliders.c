#include "model/embedded/colliders.h"

#include "geometry/vector.h"
#include "model/collider/collision_model.h"
#include "model/embedded/names.h"
#include "model/intern.h"

static bool fail_memory(carom_colliders *colliders) {
    return carom_fail_memory(&colliders->fault, "reading colliders");
}

vec3s carom_colliders_place(const carom_placement *placement, vec3s point) {
    vec3s placed;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = placement->rows[axis];
        placed.raw[axis] = (float)(row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3]);
    }
    return placed;
}

bool carom_colliders_add_triangle(carom_colliders *colliders, const carom_placement *placement,
                                  const vec3s corners[3]) {
    if (!carom_reserve_more(&colliders->builder->heap, &colliders->piece, 3)) return fail_memory(colliders);
    const bool mirrored = carom_placement_is_mirrored(placement);
    for (int i = 0; i < 3; i++) {
        const vec3s placed = carom_colliders_place(placement, corners[mirrored ? 2 - i : i]);
        if (!v3_finite(placed)) return carom_fail(&colliders->fault, CAROM_ERROR_INVALID, "a vertex is not finite");
        carom_append(&colliders->piece, placed);
    }
    return true;
}

static bool keep_loose(carom_colliders *colliders, vec3s corner) {
    return carom_push(&colliders->builder->heap, &colliders->loose, corner) || fail_memory(colliders);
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
    return carom_collision_model_add_part(colliders->found, &desc, pose, &colliders->fault);
}

static bool is_collider(const carom_mesh_use *use) {
    carom_shape_type type;
    return carom_name_marks_collider(use->name, &type);
}

bool carom_set_colliders_aside(carom_model_builder *builder) {
    size_t visible = 0;
    for (size_t i = 0; i < builder->uses.count; i++) {
        visible += !is_collider(&builder->uses.items[i]);
    }
    if (visible == 0) return true; /* there would be nothing to see */

    const size_t count = builder->uses.count;
    builder->uses.count = 0;
    for (size_t i = 0; i < count; i++) {
        const carom_mesh_use use = builder->uses.items[i];
        if (!is_collider(&use)) {
            carom_append(&builder->uses, use);
        } else if (!carom_push(&builder->heap, &builder->collider_uses, use)) {
            return carom_builder_fail_memory(builder);
        }
    }
    return true;
}

static bool add_mesh(carom_colliders *colliders, const carom_mesh_use *use) {
    for (unsigned i = 0; i < use->source->mNumFaces; i++) {
        const struct aiFace *face = &use->source->mFaces[i];
        if (face->mNumIndices != 3) continue;
        vec3s corners[3];
        for (int k = 0; k < 3; k++) {
            const struct aiVector3D point = use->source->mVertices[face->mIndices[k]];
            corners[k] = v3(point.x, point.y, point.z);
        }
        if (!carom_colliders_add_triangle(colliders, &use->placement, corners)) return false;
    }
    return true;
}

/* A node with several materials arrives as several meshes, and is still one collider. */
static bool read_named(carom_colliders *colliders) {
    const carom_mesh_use *uses = colliders->builder->collider_uses.items;
    const size_t count = colliders->builder->collider_uses.count;
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count || uses[i + 1].node != uses[i].node;
        carom_shape_type type;
        carom_name_marks_collider(uses[i].name, &type);
        if (add_mesh(colliders, &uses[i]) && (!is_last || carom_colliders_end_piece(colliders, type))) continue;
        const carom_error cause = colliders->fault;
        return carom_fail(&colliders->fault, cause.status, "node \"%s\": %s", uses[i].name, cause.message);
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

static bool gather(carom_colliders *colliders) {
    if (carom_builder_format_is(colliders->builder, "glTF") && !carom_colliders_read_gltf(colliders)) return false;
    const bool has_some = colliders->found->part_count > 0 || colliders->loose.count > 0;
    if (!has_some && !read_named(colliders)) return false;
    return colliders->loose.count == 0 || merge_into_mesh(colliders);
}

bool carom_read_colliders(carom_model_builder *builder) {
    carom_colliders colliders = {.builder = builder, .found = carom_collision_model_create(NULL)};
    if (!colliders.found) return carom_builder_fail_memory(builder);
    const bool whole = gather(&colliders);
    carom_free(&builder->heap, &colliders.loose);
    carom_free(&builder->heap, &colliders.piece);
    if (whole && (colliders.found->part_count > 0 || colliders.found->triangle_count > 0)) {
        builder->model->collision = colliders.found;
        return true;
    }
    carom_collision_model_destroy(colliders.found);
    if (whole) return true;
    if (colliders.fault.status == CAROM_ERROR_MEMORY) return carom_builder_fail_memory(builder);
    return carom_builder_warn(builder, "its colliders are not used: %s", colliders.fault.message);
}
