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
    RIBBON_START = LINE_START + 2,
    VERTEX_COUNT = RIBBON_START + 4,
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
    [CAROM_WIRE_RIBBON] = {CAROM_PROGRAM_WIRE_RIBBON, GL_TRIANGLE_STRIP, RIBBON_START, 4},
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
    for (int corner = 0; corner < 4; corner++) {
        vertices[RIBBON_START + corner] = v3(corner < 2 ? 0.0f : 1.0f, corner % 2 ? -0.5f : 0.5f, 0);
    }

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

/* Where the attributes lie in each instance's record. */
typedef struct layout {
    size_t size, low, high, paint;
} layout;

static void draw_wires(carom_wire_kind kind, layout record, size_t first, size_t count) {
    const GLsizei stride = (GLsizei)record.size;
    const size_t start = first * record.size;
    glVertexAttribPointer(LOW, 3, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(start + record.low));
    glVertexAttribPointer(HIGH, 3, GL_FLOAT, GL_FALSE, stride, carom_buffer_offset(start + record.high));
    glVertexAttribIPointer(PAINT, 4, GL_UNSIGNED_BYTE, stride, carom_buffer_offset(start + record.paint));
    glDrawArraysInstanced(outlines[kind].mode, outlines[kind].first, outlines[kind].count, (GLsizei)count);
}

static const carom_program *use_program(const carom_program *programs, carom_wire_kind kind, GLuint overlap_flag) {
    const carom_program *program = &programs[outlines[kind].program];
    glUseProgram(program->id);
    glUniform1ui(program->overlap_flag, overlap_flag);
    return program;
}

void carom_wires_draw_around(carom_wire_kind kind, size_t first, size_t count, const uint32_t colors[2],
                             const carom_wire_meshes *meshes, const carom_program programs[CAROM_PROGRAM_COUNT]) {
    const layout record = {sizeof(carom_placement), offsetof(carom_placement, position),
                           offsetof(carom_placement, rounding), offsetof(carom_placement, paint)};
    const GLuint flag = kind == CAROM_WIRE_BOX ? CAROM_PAINT_BOX_OVERLAPS : CAROM_PAINT_SPHERE_OVERLAPS;
    glUniform1uiv(use_program(programs, kind, flag)->volume_colors, 2, colors);
    glBindVertexArray(meshes->vertex_array);
    draw_wires(kind, record, first, count);
}

size_t carom_wire_set_draw(const carom_wire_set *set, GLuint buffer, const carom_wire_meshes *meshes,
                           const carom_program programs[CAROM_PROGRAM_COUNT]) {
    const layout record = {sizeof(carom_wire), offsetof(carom_wire, low), offsetof(carom_wire, high),
                           offsetof(carom_wire, paint)};
    size_t draw_calls = 0, first = 0;
    glBindVertexArray(meshes->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (carom_wire_kind kind = 0; kind < CAROM_WIRE_KIND_COUNT; kind++) {
        const size_t count = set->kinds[kind].count;
        if (count == 0) continue;
        use_program(programs, kind, 0);
        draw_wires(kind, record, first, count);
        first += count;
        draw_calls++;
    }
    return draw_calls;
}
