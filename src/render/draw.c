/* Chooses the program and the state that each batch is drawn with. */
#include "render/renderer.h"

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

static const carom_program *use_program(const carom_renderer *renderer, carom_program_name name) {
    glUseProgram(renderer->programs[name].id);
    return &renderer->programs[name];
}

static void use_material(const carom_renderer *renderer, const carom_program *program, const carom_batch *batch) {
    static const carom_model_material white = {.base_color = {{1, 1, 1, 1}}};
    const carom_model_material *material = batch->material ? batch->material : &white;
    const bool hidden = renderer->options.hide_textures;
    const float cutoff = material->alpha_mode == CAROM_ALPHA_BLEND ? 0.5f : material->alpha_cutoff;
    const vec3s emissive = hidden && batch->emissive_map ? v3_zero() : material->emissive;
    glUniform4fv(program->base_color, 1, material->base_color.raw);
    glUniform3fv(program->emissive, 1, emissive.raw);
    glUniform4f(program->finish, material->roughness, material->metallic, cutoff, hidden && batch->base_map ? 0 : 1);
    carom_samplers_bind(&renderer->samplers, CAROM_UNIT_BASE, batch->base_map, &material->base_map);
    carom_samplers_bind(&renderer->samplers, CAROM_UNIT_EMISSIVE, batch->emissive_map, &material->emissive_map);
}

static void draw(carom_renderer *renderer, const carom_batch *mesh, size_t first, size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, renderer->placement_buffer);
    carom_batch_draw(mesh, first, count);
    renderer->stats.draw_calls++;
}

static bool is_closed(const carom_batch *batch) {
    return batch->surface == CAROM_SURFACE_SOLID || batch->surface == CAROM_SURFACE_SPHERE;
}

/* Only the placements that have all the CAROM_PAINT_ flags in `required_style` will be drawn. */
static void use_depth_program(carom_renderer *renderer, const carom_batch *mesh, const mat4s *viewer,
                              GLuint required_style) {
    carom_program_name name = mesh->surface == CAROM_SURFACE_IMPOSTOR ? CAROM_PROGRAM_DEPTH_DISC : CAROM_PROGRAM_DEPTH;
    if (mesh->material && mesh->material->alpha_mode != CAROM_ALPHA_OPAQUE) name = CAROM_PROGRAM_DEPTH_CUTOUT;
    const carom_program *program = use_program(renderer, name);
    glUniformMatrix4fv(program->viewer, 1, GL_FALSE, (const float *)viewer->raw);
    if (name == CAROM_PROGRAM_DEPTH_CUTOUT) use_material(renderer, program, mesh);
    glUniform1ui(program->required_style, required_style);
    set_enabled(GL_CULL_FACE, is_closed(mesh));
}

void carom_draw_depth_of(carom_renderer *renderer, const carom_batch *mesh, const mat4s *viewer, size_t first,
                         size_t count) {
    if (count == 0) return;
    use_depth_program(renderer, mesh, viewer, 0);
    draw(renderer, mesh, first, count);
}

void carom_draw_highlights_of(carom_renderer *renderer, const carom_batch *batch, const mat4s *viewer) {
    if (!batch->highlighted || batch->seen.count == 0) return;
    use_depth_program(renderer, batch, viewer, CAROM_PAINT_HIGHLIGHTED);
    draw(renderer, batch, batch->first, batch->seen.count);
}

void carom_draw_shadow_of(carom_renderer *renderer, const carom_batch *batch, const mat4s *viewer) {
    /* In parallel light a disc throws exactly the shadow of a sphere. */
    const carom_batch *mesh =
        batch->surface == CAROM_SURFACE_SPHERE ? &renderer->primitives[CAROM_PRIMITIVE_IMPOSTOR] : batch;
    carom_draw_depth_of(renderer, mesh, viewer, batch->first, batch->seen.count + batch->unseen.count);
}

static bool is_cut_out(const carom_batch *batch) {
    return batch->material && batch->material->alpha_mode == CAROM_ALPHA_CUTOUT;
}

static carom_program_name surface_program(const carom_renderer *renderer, const carom_batch *batch) {
    if (batch->surface == CAROM_SURFACE_IMPOSTOR) return CAROM_PROGRAM_IMPOSTOR;
    if (!batch->material) return CAROM_PROGRAM_SHAPE;
    if (is_cut_out(batch) && renderer->budget.full) return CAROM_PROGRAM_MODEL_CUTOUT;
    if (batch->material->alpha_mode == CAROM_ALPHA_BLEND) return CAROM_PROGRAM_MODEL_BLEND;
    return batch->emissive_map ? CAROM_PROGRAM_MODEL_GLOWING : CAROM_PROGRAM_MODEL;
}

static void draw_wireframe(carom_renderer *renderer, const carom_batch *batch, size_t first, size_t count) {
    use_material(renderer, use_program(renderer, CAROM_PROGRAM_WIREFRAME), batch);
    glDisable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw(renderer, batch, first, count);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

/* The far side first, which is the right order for anything convex. */
static void draw_blended(carom_renderer *renderer, const carom_batch *batch, size_t first, size_t count) {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw(renderer, batch, first, count);
    glCullFace(GL_BACK);
    draw(renderer, batch, first, count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void carom_draw_surface_of(carom_renderer *renderer, const carom_batch *batch, size_t first, size_t count) {
    if (count == 0) return;
    if (renderer->options.wireframe) {
        draw_wireframe(renderer, batch, first, count);
        return;
    }
    const carom_program_name name = surface_program(renderer, batch);
    use_material(renderer, use_program(renderer, name), batch);
    if (name == CAROM_PROGRAM_MODEL_BLEND) {
        draw_blended(renderer, batch, first, count);
        return;
    }

    /* These two have edges that are not those of triangles, which multisampling smooths only by way of alpha. */
    const bool inner_edges = name == CAROM_PROGRAM_IMPOSTOR || name == CAROM_PROGRAM_MODEL_CUTOUT;
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, inner_edges && renderer->budget.full);
    set_enabled(GL_CULL_FACE, is_closed(batch));
    if (is_cut_out(batch) && !renderer->budget.full) glDepthFunc(GL_EQUAL); /* the holes were cut with the depths */
    draw(renderer, batch, first, count);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}
