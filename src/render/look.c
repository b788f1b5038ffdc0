#include "render/look.h"

#include <cglm/struct/vec3.h>

#include "geometry/aabb.h"
#include "render/texture.h"

carom_look *carom_look_create(carom_heap *heap, size_t piece_count, size_t batch_count) {
    carom_look *look = carom_allocate(heap, sizeof *look);
    if (!look) return NULL;
    *look = (carom_look){0};
    if (carom_reserve(heap, &look->pieces, piece_count) && carom_reserve(heap, &look->batches, batch_count)) {
        return look;
    }
    carom_look_destroy(heap, look);
    return NULL;
}

void carom_look_destroy(carom_heap *heap, carom_look *look) {
    for (size_t i = 0; i < look->batches.count; i++) {
        carom_batch_destroy(&look->batches.items[i], heap);
    }
    for (size_t i = 0; i < look->movers.count; i++) {
        const carom_skin_mover *mover = &look->movers.items[i];
        glDeleteVertexArrays(1, &mover->vertex_array);
        glDeleteBuffers(1, &mover->bound_buffer);
        glDeleteBuffers(1, &mover->moved_buffer);
    }
    glDeleteTextures((GLsizei)look->textures.count, look->textures.items);
    carom_tracing_free(&look->tracing, heap);
    carom_free(heap, &look->pieces);
    carom_free(heap, &look->batches);
    carom_free(heap, &look->textures);
    carom_free(heap, &look->movers);
    carom_mapping_release(look->mapping);
    carom_model_release(look->model);
    carom_shape_release(look->shape);
    carom_release(heap, look, sizeof *look);
}

static carom_batch *add_batch(carom_look *look, carom_surface surface, carom_draft_mesh *draft) {
    carom_batch *batch = &look->batches.items[look->batches.count++];
    return carom_batch_create(batch, surface, draft) ? batch : NULL;
}

static bool add_textures(carom_heap *heap, carom_look *look, const carom_budget *budget) {
    if (!carom_reserve(heap, &look->textures, look->model->texture_count)) return false;
    for (size_t i = 0; i < look->model->texture_count; i++) {
        const GLuint texture = carom_texture_upload(heap, &look->model->textures[i], budget);
        if (!texture) return false;
        carom_append(&look->textures, texture);
    }
    return true;
}

static GLuint texture_for(const carom_look *look, const carom_model_mesh *mesh, const carom_texture_map *map) {
    return map->texture && mesh->uvs ? look->textures.items[map->texture - look->model->textures] : 0;
}

static bool add_model_mesh(carom_look *look, const carom_model_mesh *mesh) {
    carom_draft_mesh draft = {0};
    carom_draft_mesh_add_model_mesh(&draft, mesh);
    carom_batch *batch = add_batch(look, CAROM_SURFACE_MODEL, &draft);
    if (!batch) return false;
    batch->material = mesh->material;
    batch->base_map = texture_for(look, mesh, &mesh->material->base_map);
    batch->emissive_map = texture_for(look, mesh, &mesh->material->emissive_map);

    const carom_look_piece piece = {.batch = batch, .scale = v3_all(1), .box = mesh->aabb, .sphere = mesh->sphere};
    carom_append(&look->pieces, piece);
    return true;
}

carom_look *carom_look_of_model(carom_heap *heap, const carom_model *model, const carom_budget *budget) {
    carom_look *look = carom_look_create(heap, model->mesh_count, model->mesh_count);
    if (!look) return NULL;
    look->model = carom_model_retain(model);
    bool complete = add_textures(heap, look, budget);
    for (size_t i = 0; complete && i < model->mesh_count; i++) {
        complete = add_model_mesh(look, &model->meshes[i]);
    }
    if (complete) return look;
    carom_look_destroy(heap, look);
    return NULL;
}

static void add_polygon(const carom_polygon *polygon, void *user) {
    carom_draft_mesh *draft = user;
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        carom_draft_mesh_add_vertex(draft, polygon->corners[i], polygon->normal);
        if (i >= 2) carom_draft_mesh_add_triangle(draft, first, first + i - 1, first + i);
    }
}

static bool has_own_mesh(const carom_shape *shape) {
    const carom_shape_type type = carom_shape_describe(shape).type;
    return type == CAROM_SHAPE_HULL || type == CAROM_SHAPE_MESH;
}

/* Metres across in two directions, like a floor or a wall. */
static bool is_expanse(vec3s size) {
    const float median = max_of(min_of(size.x, size.y), min_of(max_of(size.x, size.y), size.z));
    return median >= 4;
}

/* Enough for an edge to catch the light, and too little to misstate the shape. */
static float bevel_for(vec3s half) {
    return min_of(0.05f * glms_vec3_min(half), 0.02f);
}

static void shape_primitive(carom_look_piece *piece, const carom_shape_desc *desc) {
    const vec3s half = v3_scale(aabb_size(piece->box), 0.5f);
    if (desc->type == CAROM_SHAPE_SPHERE || desc->type == CAROM_SHAPE_CAPSULE) {
        const bool sphere = desc->type == CAROM_SHAPE_SPHERE;
        piece->primitive = sphere ? CAROM_PRIMITIVE_FINE_SPHERE : CAROM_PRIMITIVE_CAPSULE;
        piece->scale = v3(0, sphere ? 0 : 0.5f * desc->height, 0);
        piece->rounding = desc->radius;
        piece->sphere.radius = desc->radius + piece->scale.y;
        return;
    }
    piece->rounding = bevel_for(half);
    piece->scale = v3_sub(half, v3_all(piece->rounding));
    if (desc->type == CAROM_SHAPE_CYLINDER) {
        piece->primitive = CAROM_PRIMITIVE_CYLINDER;
        piece->sphere.radius = hypotf(half.x, half.y);
    } else {
        piece->primitive = CAROM_PRIMITIVE_BEVELLED_BOX;
        piece->pattern = CAROM_PATTERN_PANELS;
        piece->sphere.radius = v3_length(half);
    }
}

/* From the description where it says, since a shape's own bounds may have a margin. */
static carom_aabb tight_box(const carom_shape_desc *desc) {
    switch (desc->type) {
    case CAROM_SHAPE_SPHERE:
        return aabb_around(v3_zero(), v3_all(desc->radius));
    case CAROM_SHAPE_BOX:
        return aabb_around(v3_zero(), v3_scale(desc->size, 0.5f));
    case CAROM_SHAPE_CAPSULE:
        return aabb_around(v3_zero(), v3(desc->radius, desc->radius + 0.5f * desc->height, desc->radius));
    case CAROM_SHAPE_CYLINDER:
        return aabb_around(v3_zero(), v3(desc->radius, 0.5f * desc->height, desc->radius));
    default:
        return carom_region_fit(CAROM_REGION_AABB, desc->points, desc->point_count).aabb;
    }
}

static bool add_shape_part(carom_look *look, const carom_shape_part *part) {
    const carom_shape_desc desc = carom_shape_describe(part->shape);
    carom_look_piece piece = {
        .pose = {part->pose.position, quat_unit(part->pose.rotation)},
        .scale = v3_all(1),
        .box = tight_box(&desc),
    };
    if (has_own_mesh(part->shape)) {
        carom_draft_mesh draft = {0};
        carom_shape_visit_polygons(part->shape, add_polygon, &draft);
        piece.batch =
            add_batch(look, desc.type == CAROM_SHAPE_MESH ? CAROM_SURFACE_SHEET : CAROM_SURFACE_SOLID, &draft);
        if (!piece.batch) return false;
        piece.sphere = carom_region_fit(CAROM_REGION_SPHERE, desc.points, desc.point_count).sphere;
    } else {
        shape_primitive(&piece, &desc);
    }
    if (desc.type != CAROM_SHAPE_SPHERE && is_expanse(aabb_size(piece.box))) piece.pattern = CAROM_PATTERN_TILES;
    carom_append(&look->pieces, piece);
    return true;
}

carom_look *carom_look_of_shape(carom_heap *heap, carom_shape *shape) {
    const carom_shape_desc desc = carom_shape_describe(shape);
    const bool compound = desc.type == CAROM_SHAPE_COMPOUND;
    const carom_shape_part whole = {.shape = shape};
    const carom_shape_part *parts = compound ? desc.parts : &whole;
    const size_t part_count = compound ? desc.part_count : 1;

    size_t batch_count = 0;
    for (size_t i = 0; i < part_count; i++) {
        batch_count += has_own_mesh(parts[i].shape);
    }
    carom_look *look = carom_look_create(heap, part_count, batch_count);
    if (!look) return NULL;
    look->shape = carom_shape_retain(shape);
    look->compound = compound;
    for (size_t i = 0; i < part_count; i++) {
        if (add_shape_part(look, &parts[i])) continue;
        carom_look_destroy(heap, look);
        return NULL;
    }
    return look;
}
