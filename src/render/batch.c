#include "render/batch.h"

#include "geometry/vector.h"

/* The locations in shaders/placement.glsl. */
enum { POSITION, NORMAL, UV, COLOR, ROTATION, PLACE, SCALE, PAINT, ATTRIBUTE_COUNT };

uint32_t carom_draft_mesh_add_vertex(carom_draft_mesh *draft, vec3s position, vec3s normal) {
    const carom_vertex vertex = {
        .position = position,
        .normal = normal,
        .color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX},
    };
    const uint32_t index = (uint32_t)draft->vertices.count;
    draft->out_of_memory = draft->out_of_memory || !carom_add_item(&draft->heap, &draft->vertices, vertex);
    return index;
}

vec3s carom_face_normal(vec3s a, vec3s b, vec3s c) {
    const vec3s first = v3_unit_or(v3_sub(b, a), v3_zero()), second = v3_unit_or(v3_sub(c, a), v3_zero());
    return v3_unit_or(v3_cross(first, second), v3_zero());
}

void carom_draft_mesh_add_line(carom_draft_mesh *draft, uint32_t a, uint32_t b) {
    draft->out_of_memory = draft->out_of_memory || !carom_reserve_more(&draft->heap, &draft->indices, 2);
    if (draft->out_of_memory) return;
    carom_append(&draft->indices, a);
    carom_append(&draft->indices, b);
}

void carom_draft_mesh_add_triangle(carom_draft_mesh *draft, uint32_t a, uint32_t b, uint32_t c) {
    draft->out_of_memory = draft->out_of_memory || !carom_reserve_more(&draft->heap, &draft->indices, 3);
    if (draft->out_of_memory) return;
    carom_append(&draft->indices, a);
    carom_append(&draft->indices, b);
    carom_append(&draft->indices, c);
}

carom_vertex carom_vertex_of(const carom_model_mesh *mesh, size_t index) {
    carom_vertex vertex = {.position = mesh->positions[index], .normal = mesh->normals[index]};
    if (mesh->uvs) vertex.uv = mesh->uvs[index];
    for (int channel = 0; channel < 4; channel++) {
        const float color = mesh->colors ? clamp_to(mesh->colors[index].raw[channel], 0, 1) : 1;
        vertex.color[channel] = (uint16_t)(color * UINT16_MAX);
    }
    return vertex;
}

void carom_draft_mesh_add_model_mesh(carom_draft_mesh *draft, const carom_model_mesh *mesh) {
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (size_t i = 0; i < mesh->vertex_count && !draft->out_of_memory; i++) {
        draft->out_of_memory = !carom_add_item(&draft->heap, &draft->vertices, carom_vertex_of(mesh, i));
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->triangles[3 * i];
        carom_draft_mesh_add_triangle(draft, first + corners[0], first + corners[1], first + corners[2]);
    }
}

static void describe_vertices(void) {
    const GLsizei stride = sizeof(carom_vertex);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(offsetof(carom_vertex, position)));
    glVertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(offsetof(carom_vertex, normal)));
    glVertexAttribPointer(UV, 2, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(offsetof(carom_vertex, uv)));
    glVertexAttribPointer(COLOR, 4, GL_UNSIGNED_SHORT, GL_TRUE, stride,
                          carom_buffer_offset(offsetof(carom_vertex, color)));
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= ROTATION);
    }
}

static void upload(carom_batch *batch, const carom_draft_mesh *draft) {
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);

    glGenBuffers(1, &batch->vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    const size_t vertex_bytes = draft->vertices.count * sizeof(carom_vertex);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, draft->vertices.items, GL_STATIC_DRAW);
    describe_vertices();

    glGenBuffers(1, &batch->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->index_buffer);
    const size_t index_bytes = draft->indices.count * sizeof(uint32_t);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, draft->indices.items, GL_STATIC_DRAW);
    batch->index_count = (GLsizei)draft->indices.count;
    glBindVertexArray(0);
}

bool carom_batch_create(carom_batch *batch, carom_surface surface, carom_draft_mesh *draft) {
    *batch = (carom_batch){.surface = surface};
    if (!draft->out_of_memory) upload(batch, draft);
    carom_free(&draft->heap, &draft->vertices);
    carom_free(&draft->heap, &draft->indices);
    return !draft->out_of_memory;
}

void carom_batch_destroy(carom_batch *batch, carom_heap *heap) {
    glDeleteVertexArrays(1, &batch->vertex_array);
    glDeleteBuffers(1, &batch->vertex_buffer);
    glDeleteBuffers(1, &batch->index_buffer);
    carom_free(heap, &batch->seen);
    carom_free(heap, &batch->unseen);
}

void carom_batch_move_by(const carom_batch *batch, GLuint buffer) {
    const GLsizei stride = sizeof(carom_moved_vertex);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(offsetof(carom_moved_vertex, normal)));
    glBindVertexArray(0);
}

void carom_batch_draw(const carom_batch *batch, size_t first, size_t count) {
    glBindVertexArray(batch->vertex_array);

    /* OpenGL 3.3 cannot start at a given instance, so the attributes are pointed there instead. */
    const GLsizei stride = sizeof(carom_placement);
    const size_t start = first * sizeof(carom_placement);
    glVertexAttribPointer(ROTATION, 4, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(start + offsetof(carom_placement, rotation)));
    glVertexAttribPointer(PLACE, 4, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(start + offsetof(carom_placement, position)));
    glVertexAttribPointer(SCALE, 3, GL_FLOAT, GL_FALSE, stride,
                          carom_buffer_offset(start + offsetof(carom_placement, scale)));
    glVertexAttribIPointer(PAINT, 4, GL_UNSIGNED_BYTE, stride,
                           carom_buffer_offset(start + offsetof(carom_placement, paint)));
    const GLenum mode = batch->surface == CAROM_SURFACE_LINES ? GL_LINES : GL_TRIANGLES;
    glDrawElementsInstanced(mode, batch->index_count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
}

/* Asking for new storage spares a wait for the GPU to finish with the last frame's. A driver can hand the old storage
 * out again only if the size is the same, so sizes are rounded up. */
void carom_stream_begin(GLuint buffer, size_t size) {
    size_t rounded = 4096;
    while (rounded < size) {
        rounded += rounded / 4;
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)rounded, NULL, GL_STREAM_DRAW);
}

size_t carom_stream_write(size_t offset, const void *bytes, size_t size) {
    if (size) glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
    return offset + size;
}
