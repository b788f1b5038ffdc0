/* Bending a model on the GPU, by transform feedback. */
#include "render/skinning.h"

#include "geometry/vector.h"
#include "render/binding.h"

/* The locations in shaders/skin.vert. */
enum { POSITION, NORMAL, BONES, WEIGHTS, OWNER, ATTRIBUTE_COUNT };

/* A skin tears readily beside a break. Elsewhere it tears only across a wide gap, and never while all is whole. */
static const float FRAYED_TOLERANCE = 0.15f, DAMAGED_TOLERANCE = 0.7f, WHOLE_TOLERANCE = 1e9f;

void carom_skinning_create(carom_skinning *skinning) {
    glGenBuffers(1, &skinning->bone_buffer);
    glGenTextures(1, &skinning->bone_texture);
}

void carom_skinning_destroy(carom_skinning *skinning, carom_heap *heap) {
    glDeleteTextures(1, &skinning->bone_texture);
    glDeleteBuffers(1, &skinning->bone_buffer);
    carom_free(heap, &skinning->bones);
    carom_free(heap, &skinning->texels);
    carom_free(heap, &skinning->vertices);
    carom_free(heap, &skinning->cuts);
    carom_free(heap, &skinning->indices);
}

static carom_skin_mover create_mover(const carom_bound_vertices *vertices) {
    carom_skin_mover mover;
    glGenBuffers(1, &mover.moved_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mover.moved_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof(carom_moved_vertex)), NULL, GL_DYNAMIC_COPY);

    const GLsizei stride = sizeof(carom_bound_vertex);
    glGenVertexArrays(1, &mover.vertex_array);
    glBindVertexArray(mover.vertex_array);
    glGenBuffers(1, &mover.bound_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, mover.bound_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertices->count * stride, vertices->items, GL_STATIC_DRAW);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(offsetof(carom_bound_vertex, position)));
    glVertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(offsetof(carom_bound_vertex, normal)));
    glVertexAttribIPointer(BONES, 4, GL_UNSIGNED_INT, stride, carom_buffer_offset(offsetof(carom_bound_vertex, bones)));
    glVertexAttribPointer(WEIGHTS, 4, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(offsetof(carom_bound_vertex, weights)));
    glVertexAttribIPointer(OWNER, 1, GL_UNSIGNED_INT, stride, carom_buffer_offset(offsetof(carom_bound_vertex, owner)));
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    glBindVertexArray(0);
    return mover;
}

static bool add_mesh(carom_look *look, carom_binder *binder, const carom_model_mesh *mesh, const carom_batch *unbent) {
    carom_draft_mesh draft = {0};
    carom_bound_vertices bound = {0};
    carom_binder_add_mesh(binder, mesh, &draft, &bound);
    const carom_skin_mover mover = create_mover(&bound);
    carom_append(&look->movers, mover);
    carom_free(&draft.heap, &bound);

    carom_batch *batch = &look->batches.items[look->batches.count++];
    if (!carom_batch_create(batch, CAROM_SURFACE_MODEL, &draft)) return false;
    carom_batch_move_by(batch, mover.moved_buffer);
    batch->material = unbent->material;
    batch->base_map = unbent->base_map;
    batch->emissive_map = unbent->emissive_map;
    carom_append(&look->pieces, (carom_look_piece){.batch = batch});
    return true;
}

carom_look *carom_look_of_skin(carom_heap *heap, carom_mapping *mapping, const carom_look *unbent) {
    const carom_model *model = unbent->model;
    carom_look *look = carom_look_create(heap, model->mesh_count, model->mesh_count);
    if (!look) return NULL;
    look->mapping = carom_mapping_retain(mapping);
    carom_binder binder;
    bool complete = carom_binder_begin(&binder, heap, mapping) && carom_reserve(heap, &look->movers, model->mesh_count);
    for (size_t i = 0; complete && i < model->mesh_count; i++) {
        complete = add_mesh(look, &binder, &model->meshes[i], &unbent->batches.items[i]);
    }
    look->reach = binder.reach;
    carom_binder_free(&binder, heap);
    if (complete) return look;
    carom_look_destroy(heap, look);
    return NULL;
}

static bool send_bones(carom_skinning *skinning, carom_heap *heap, const vec3s *rest, vec3s origin) {
    const size_t count = skinning->bones.count;
    const carom_bone *bones = skinning->bones.items;
    if (!carom_renew(heap, &skinning->texels, count)) return false;
    float usual_tolerance = WHOLE_TOLERANCE;
    for (size_t i = 0; i < count; i++) {
        if (bones[i].frayed || bones[i].missing) usual_tolerance = DAMAGED_TOLERANCE;
    }
    for (size_t i = 0; i < count; i++) {
        const float tolerance = bones[i].frayed ? FRAYED_TOLERANCE : usual_tolerance;
        skinning->texels.items[i] = (carom_bone_texels){
            .rotation = bones[i].rotation,
            .position = v3_sub(bones[i].position, origin),
            .tolerance = bones[i].missing ? -1 : tolerance,
            .rest = v3_sub(rest[i], rest[0]),
        };
    }
    glBindBuffer(GL_TEXTURE_BUFFER, skinning->bone_buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof(carom_bone_texels)), skinning->texels.items,
                 GL_STREAM_DRAW);
    carom_bind_texture(CAROM_UNIT_BONES, GL_TEXTURE_BUFFER, skinning->bone_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, skinning->bone_buffer);
    return true;
}

bool carom_bend_skin(carom_skinning *skinning, carom_heap *heap, const carom_look *look, vec3s origin,
                     const carom_program *program) {
    if (!send_bones(skinning, heap, look->mapping->rest.items, origin)) return false;
    glUseProgram(program->id);
    glEnable(GL_RASTERIZER_DISCARD);
    for (size_t i = 0; i < look->movers.count; i++) {
        glBindVertexArray(look->movers.items[i].vertex_array);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, look->movers.items[i].moved_buffer);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, look->batches.items[i].index_count);
        glEndTransformFeedback();
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    glDisable(GL_RASTERIZER_DISCARD);
    return true;
}
