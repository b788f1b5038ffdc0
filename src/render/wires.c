#include "render/wires.h"

#include "geometry/vector.h"
#include "render/batch.h"

/* The locations in shaders/wire.vert. */
enum { POSITION = 0, LOW = 4, HIGH, PAINT };

enum {
    CIRCLE_SEGMENTS = 40,
    BOX_VERTICES = 2 * 12,
    SPHERE_VERTICES = 4 * 2 * CIRCLE_SEGMENTS,
    SPHERE_START = BOX_VERTICES,
    LINE_START = SPHERE_START + SPHERE_VERTICES,
    VERTEX_COUNT = LINE_START + 2,
};

static const struct {
    carom_program_name program;
    GLenum mode;
    GLint first;
    GLsizei count;
} outlines[CAROM_WIRE_KIND_COUNT] = {
    [CAROM_WIRE_BOX] = {CAROM_PROGRAM_WIRE, GL_LINES, 0, BOX_VERTICES},
    [CAROM_WIRE_SPHERE] = {CAROM_PROGRAM_WIRE_SPHERE, GL_LINES, SPHERE_START, SPHERE_VERTICES},
    [CAROM_WIRE_LINE] = {CAROM_PROGRAM_WIRE, GL_LINES, LINE_START, 2},
    [CAROM_WIRE_POINT] = {CAROM_PROGRAM_WIRE_POINT, GL_POINTS, LINE_START, 1},
};

void carom_wire_set_move(carom_wire_set *set, vec3s by) {
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < set->kinds[kind].count; i++) {
            carom_wire *wire = &set->kinds[kind].items[i];
            wire->low = v3_add(wire->low, by);
            wire->high = v3_add(wire->high, by);
        }
    }
}

void carom_wire_set_clear(carom_wire_set *set) {
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        set->kinds[kind].count = 0;
    }
}

void carom_wire_set_free(carom_wire_set *set, carom_heap *heap) {
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        carom_free(heap, &set->kinds[kind]);
    }
}

/* The edges of the cube from 0 to 1. */
static void outline_box(vec3s *vertices) {
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 8; i++, vertices++) {
            vertices->raw[axis] = i & 1 ? 1.0f : 0.0f;
            vertices->raw[(axis + 1) % 3] = i & 2 ? 1.0f : 0.0f;
            vertices->raw[(axis + 2) % 3] = i & 4 ? 1.0f : 0.0f;
        }
    }
}

/* A unit circle about an axis, at a height along it. */
static void outline_circle(vec3s *vertices, int axis, float height) {
    for (int segment = 0; segment < CIRCLE_SEGMENTS; segment++) {
        for (int end = 0; end < 2; end++, vertices++) {
            const float angle = 2 * CAROM_PI * (float)(segment + end) / CIRCLE_SEGMENTS;
            vertices->raw[axis] = height;
            vertices->raw[(axis + 1) % 3] = cosf(angle);
            vertices->raw[(axis + 2) % 3] = sinf(angle);
        }
    }
}

static void outline_sphere(vec3s *vertices) {
    for (int axis = 0; axis < 3; axis++, vertices += (size_t)2 * CIRCLE_SEGMENTS) {
        outline_circle(vertices, axis, 0);
    }
    outline_circle(vertices, 2, 2); /* the shader turns this one to face the eye */
}

void carom_wire_meshes_create(carom_wire_meshes *meshes) {
    vec3s vertices[VERTEX_COUNT];
    outline_box(vertices);
    outline_sphere(vertices + SPHERE_START);
    vertices[LINE_START] = v3_zero();
    vertices[LINE_START + 1] = v3_all(1);

    glGenVertexArrays(1, &meshes->vertex_array);
    glBindVertexArray(meshes->vertex_array);
    glGenBuffers(1, &meshes->vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, sizeof(vec3s), NULL);
    glEnableVertexAttribArray(POSITION);

    for (GLuint attribute = LOW; attribute <= PAINT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    glBindVertexArray(0);
}

void carom_wire_meshes_destroy(carom_wire_meshes *meshes) {
    glDeleteVertexArrays(1, &meshes->vertex_array);
    glDeleteBuffers(1, &meshes->vertex_buffer);
}

void carom_wire_set_send(const carom_wire_set *set, GLuint buffer) {
    size_t total = 0;
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        total += set->kinds[kind].count;
    }
    carom_stream_begin(buffer, total * sizeof(carom_wire));
    size_t offset = 0;
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        offset = carom_stream_write(offset, set->kinds[kind].items, set->kinds[kind].count * sizeof(carom_wire));
    }
}

static void point_at_wires(size_t first) {
    const GLsizei stride = sizeof(carom_wire);
    const size_t start = first * sizeof(carom_wire);
    glVertexAttribPointer(LOW, 3, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(start + offsetof(carom_wire, low)));
    glVertexAttribPointer(HIGH, 3, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(start + offsetof(carom_wire, high)));
    glVertexAttribPointer(PAINT, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          carom_buffer_offset(start + offsetof(carom_wire, paint)));
}

size_t carom_wire_set_draw(const carom_wire_set *set, GLuint buffer, const carom_wire_meshes *meshes,
                           const carom_program programs[CAROM_PROGRAM_COUNT]) {
    size_t draw_calls = 0, first = 0;
    glBindVertexArray(meshes->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (int kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        const size_t count = set->kinds[kind].count;
        if (count == 0) continue;
        point_at_wires(first);
        first += count;
        glUseProgram(programs[outlines[kind].program].id);
        glDrawArraysInstanced(outlines[kind].mode, outlines[kind].first, outlines[kind].count, (GLsizei)count);
        draw_calls++;
    }
    return draw_calls;
}
