#include "render/program.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "render/shader_files.h"

enum { MOST_FILES = 6 };

/* GLSL has no #include, so a stage is a list of files. frame.glsl comes before them all. A program with no
 * fragment stage writes carom_moved_vertex records to a buffer. */
typedef struct recipe {
    const char *defines;
    const char *vertex[MOST_FILES], *fragment[MOST_FILES];
} recipe;

#define DEFINE(name) "#define " #name "\n"
#define PLACED "placement.glsl"
#define LIT "sky.glsl", "light.glsl", "paint.glsl"
#define TEXTURED "material.glsl"
#define EFFECT "noise.glsl", "effect.glsl"

static const recipe recipes[CAROM_PROGRAM_COUNT] = {
    [CAROM_PROGRAM_SHAPE] = {"", {PLACED, "shape.vert"}, {LIT, "shape.frag"}},
    [CAROM_PROGRAM_IMPOSTOR] = {"", {PLACED, "impostor.vert"}, {LIT, "impostor.frag"}},
    [CAROM_PROGRAM_MODEL] = {"", {PLACED, "model.vert"}, {LIT, TEXTURED, "model.frag"}},
    [CAROM_PROGRAM_MODEL_GLOWING] = {DEFINE(EMISSIVE_MAP), {PLACED, "model.vert"}, {LIT, TEXTURED, "model.frag"}},
    [CAROM_PROGRAM_MODEL_CUTOUT] = {DEFINE(CUTOUT) DEFINE(EMISSIVE_MAP),
                                    {PLACED, "model.vert"},
                                    {LIT, TEXTURED, "model.frag"}},
    [CAROM_PROGRAM_MODEL_BLEND] = {DEFINE(BLEND) DEFINE(EMISSIVE_MAP),
                                   {PLACED, "model.vert"},
                                   {LIT, TEXTURED, "model.frag"}},
    [CAROM_PROGRAM_WIREFRAME] = {"", {PLACED, "model.vert"}, {"sky.glsl", "paint.glsl", TEXTURED, "wireframe.frag"}},
    [CAROM_PROGRAM_DEPTH] = {"", {PLACED, "depth.vert"}, {TEXTURED, "depth.frag"}},
    [CAROM_PROGRAM_DEPTH_DISC] = {DEFINE(DISC), {PLACED, "depth.vert"}, {TEXTURED, "depth.frag"}},
    [CAROM_PROGRAM_DEPTH_CUTOUT] = {DEFINE(CUTOUT), {PLACED, "depth.vert"}, {TEXTURED, "depth.frag"}},
    [CAROM_PROGRAM_GROUND] = {DEFINE(MATTE), {"screen.vert"}, {LIT, "ground.frag"}},
    [CAROM_PROGRAM_SKY] = {"", {"screen.vert"}, {"sky.glsl", "noise.glsl", "sky.frag"}},
    [CAROM_PROGRAM_OCCLUSION] = {"", {"screen.vert"}, {"occlusion.frag"}},
    [CAROM_PROGRAM_OCCLUSION_BLUR] = {DEFINE(BLUR), {"screen.vert"}, {"occlusion.frag"}},
    [CAROM_PROGRAM_WIRE] = {"", {"wire.vert"}, {"wire.frag"}},
    [CAROM_PROGRAM_WIRE_SPHERE] = {DEFINE(SPHERE), {"wire.vert"}, {"wire.frag"}},
    [CAROM_PROGRAM_WIRE_RIBBON] = {DEFINE(RIBBON), {"wire.vert"}, {"wire.frag"}},
    [CAROM_PROGRAM_WIRE_POINT] = {DEFINE(POINT), {"wire.vert"}, {"wire.frag"}},
    [CAROM_PROGRAM_OUTLINE] = {"", {PLACED, "outline.vert"}, {"wire.frag"}},
    [CAROM_PROGRAM_SKIN] = {"", {"skin.vert"}, {NULL}},
    [CAROM_PROGRAM_WATER] = {"", {"screen.vert"}, {LIT, EFFECT, "water.frag"}},
    [CAROM_PROGRAM_FUNNEL] = {"", {EFFECT, "funnel.vert"}, {EFFECT, "funnel.frag"}},
    [CAROM_PROGRAM_STREAKS] = {"", {EFFECT, "streaks.vert"}, {"streaks.frag"}},
    [CAROM_PROGRAM_FLASH] = {"", {EFFECT, "flash.vert"}, {EFFECT, "flash.frag"}},
    [CAROM_PROGRAM_HIGHLIGHT] = {"", {"screen.vert"}, {"highlight.frag"}},
    [CAROM_PROGRAM_PRESENT] = {"", {"screen.vert"}, {"present.frag"}},
};

static const char *const sampler_names[CAROM_UNIT_COUNT] = {
    [CAROM_UNIT_BASE] = "base_map",     [CAROM_UNIT_EMISSIVE] = "emissive_map",
    [CAROM_UNIT_SHADOW] = "shadow_map", [CAROM_UNIT_OCCLUSION] = "occlusion_map",
    [CAROM_UNIT_DEPTH] = "depth_map",   [CAROM_UNIT_PICTURE] = "picture",
    [CAROM_UNIT_BONES] = "bones",
};

static const char *file_text(const char *name) {
    for (const carom_shader_file *file = carom_shader_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) return file->text;
    }
    return "#error a shader file is missing from the build\n";
}

static bool attach_stage(GLuint program, GLenum stage, const char *preamble, const char *const files[MOST_FILES],
                         carom_error *error) {
    const char *texts[2 + MOST_FILES] = {preamble, file_text("frame.glsl")};
    int count = 0;
    for (; count < MOST_FILES && files[count]; count++) {
        texts[2 + count] = file_text(files[count]);
    }

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2 + count, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* it lives on until its program is deleted */

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return true;
    char log[800] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return carom_fail(error, CAROM_ERROR_SYSTEM, "the graphics driver cannot compile the shader %s: %s",
                      files[count - 1], log);
}

static bool link_program(GLuint program, const recipe *source, carom_error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[800] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return carom_fail(error, CAROM_ERROR_SYSTEM, "the graphics driver cannot link shader program %d: %s",
                      (int)(source - recipes), log);
}

static void connect_uniforms(carom_program *program) {
    const GLuint id = program->id;
    glUseProgram(id);
    for (int unit = 0; unit < CAROM_UNIT_COUNT; unit++) {
        glUniform1i(glGetUniformLocation(id, sampler_names[unit]), unit);
    }
    glUseProgram(0);

    const GLuint frame = glGetUniformBlockIndex(id, "Frame");
    if (frame != GL_INVALID_INDEX) glUniformBlockBinding(id, frame, CAROM_FRAME_BINDING);
    program->base_color = glGetUniformLocation(id, "base_color");
    program->emissive = glGetUniformLocation(id, "emissive");
    program->finish = glGetUniformLocation(id, "finish");
    program->viewer = glGetUniformLocation(id, "viewer");
    program->required_style = glGetUniformLocation(id, "required_style");
    program->effect = glGetUniformLocation(id, "effect");
    program->overlap_flag = glGetUniformLocation(id, "overlap_flag");
    program->volume_colors = glGetUniformLocation(id, "volume_colors");
}

static bool create_program(carom_program *program, const recipe *source, const carom_budget *budget,
                           carom_error *error) {
    char preamble[256];
    snprintf(preamble, sizeof preamble, "#version 330 core\n#define SHADOW_SIZE %d.0\n#define LAMPS %d\n%s%s",
             budget->shadow_size, budget->lamps, budget->full ? DEFINE(FULL_QUALITY) : "", source->defines);

    program->id = glCreateProgram();
    if (!attach_stage(program->id, GL_VERTEX_SHADER, preamble, source->vertex, error)) return false;
    if (!source->fragment[0]) {
        static const char *const outputs[] = {"moved_position", "moved_normal"};
        glTransformFeedbackVaryings(program->id, 2, outputs, GL_INTERLEAVED_ATTRIBS);
    } else if (!attach_stage(program->id, GL_FRAGMENT_SHADER, preamble, source->fragment, error)) {
        return false;
    }
    if (!link_program(program->id, source, error)) return false;
    connect_uniforms(program);
    return true;
}

bool carom_programs_create(carom_program programs[CAROM_PROGRAM_COUNT], const carom_budget *budget,
                           carom_error *error) {
    for (int i = 0; i < CAROM_PROGRAM_COUNT; i++) {
        if (!create_program(&programs[i], &recipes[i], budget, error)) return false;
    }
    return true;
}

void carom_programs_destroy(carom_program programs[CAROM_PROGRAM_COUNT]) {
    glUseProgram(0);
    for (int i = 0; i < CAROM_PROGRAM_COUNT; i++) {
        glDeleteProgram(programs[i].id);
    }
}
