#include "render/effects.h"

#include "render/renderer.h"

/* As in the shaders of the same names. Each quad is six vertices. */
enum { FUNNEL_QUADS = 32 * 14, FUNNEL_RADII = 8, STREAK_QUADS = 140 * 10 };

static const float ENDLESS = 1e9f;
static const float SEA_DEPTH = 4;      /* m, to the ground under water that has no region */
static const float CLEAR_DEPTH = 2.5f; /* m */

static vec4s join(vec3s vector, float last) {
    return (vec4s){{vector.x, vector.y, vector.z, last}};
}

static bool is_everywhere(carom_aabb region) {
    return v3_is_zero(region.min) && v3_is_zero(region.max);
}

float carom_water_bed(const carom_world *world) {
    float bed = INFINITY;
    for (carom_force force = carom_force_next(world, (carom_force){0}); force.generation != 0;
         force = carom_force_next(world, force)) {
        if (carom_force_type_of(world, force) != &carom_force_water) continue;
        const carom_water *water = carom_force_parameters(world, force);
        bed = min_of(bed, is_everywhere(water->region) ? water->level - SEA_DEPTH : water->region.min.y);
    }
    return bed;
}

static bool add(carom_renderer *renderer, const carom_effect *effect) {
    return carom_add_item(&renderer->heap, &renderer->effects.list, *effect);
}

/* Where a pattern that moves with a velocity has got to, seen from the eye and within one period of it. */
static vec3s drift(const carom_renderer *renderer, vec3s velocity, float period) {
    vec3s shift;
    for (int axis = 0; axis < 3; axis++) {
        shift.raw[axis] = (float)fmod(velocity.raw[axis] * renderer->time - renderer->view.eye.raw[axis], period);
    }
    return shift;
}

static bool add_water(carom_renderer *renderer, const carom_water *water) {
    carom_aabb box = is_everywhere(water->region) ? aabb_around(v3_zero(), v3_all(ENDLESS)) : water->region;
    box.max.y = min_of(box.max.y, water->level);
    if (box.max.y <= box.min.y) return true;

    /* A fish tank is as blue as a lake, and has ripples to match. */
    const float scale = min_of(CLEAR_DEPTH, 1.5f * aabb_size(box).y);
    box = aabb_move(box, v3_negate(renderer->view.eye));
    const carom_tint_box tint = {join(box.min, scale), join(box.max, 0)};
    carom_effects *effects = &renderer->effects;
    if (effects->water_count < CAROM_MOST_WATERS) effects->waters[effects->water_count++] = tint;
    const vec3s shift = drift(renderer, water->current, 2 * CAROM_PI * 64 * scale);
    return add(renderer, &(carom_effect){CAROM_PROGRAM_WATER, 3, {tint.low, tint.high, join(shift, 0)}});
}

static bool add_funnel(carom_renderer *renderer, const carom_vortex *vortex) {
    carom_effect effect = {.program = CAROM_PROGRAM_FUNNEL, .vertex_count = 6 * FUNNEL_QUADS};
    for (int i = 0; i < FUNNEL_RADII; i++) {
        effect.vectors[2 + i / 4].raw[i % 4] =
            carom_vortex_funnel(vortex, vortex->height * (float)i / (FUNNEL_RADII - 1));
    }
    const float spin = clamp_to(vortex->speed / effect.vectors[3].x, -8, 8); /* any faster would flicker */
    effect.vectors[0] =
        join(v3_sub(vortex->position, renderer->view.eye), (float)fmod(spin * renderer->time, 2 * CAROM_PI));
    effect.vectors[1] = join(v3_unit_or(vortex->axis, v3(0, 1, 0)), vortex->height);
    return add(renderer, &effect);
}

/* Wind that blows everywhere is shown in a cube around what is being looked at. Its size is a power of two, so that the
 * streaks keep their places as the camera moves. */
static carom_aabb air_in_view(const carom_renderer *renderer) {
    const carom_view *view = &renderer->view;
    const float focus = view->orthographic ? 2 * view->half_height : renderer->extent.focus;
    const vec3s center = view->orthographic ? v3_zero() : v3_scale(view->axes.forward, focus);
    return aabb_around(center, v3_all(exp2f(roundf(log2f(0.7f * focus)))));
}

static bool add_streaks(carom_renderer *renderer, const carom_wind *wind) {
    const carom_aabb box =
        is_everywhere(wind->region) ? air_in_view(renderer) : aabb_move(wind->region, v3_negate(renderer->view.eye));
    const vec3s size = aabb_size(box);
    if (v3_is_zero(wind->velocity) || !(size.x > 0 && size.y > 0 && size.z > 0)) return true;
    vec3s shift;
    for (int axis = 0; axis < 3; axis++) {
        shift.raw[axis] = drift(renderer, wind->velocity, size.raw[axis]).raw[axis];
    }
    const vec3s direction = v3_unit_or(wind->velocity, v3(1, 0, 0));
    const float length = 0.14f * v3_dot(size, v3_abs(direction));
    const vec4s ends[] = {join(box.min, length), join(size, wind->gusts)};
    return add(renderer, &(carom_effect){CAROM_PROGRAM_STREAKS,
                                         6 * STREAK_QUADS,
                                         {ends[0], ends[1], join(direction, 0), join(shift, 0)}});
}

static bool add_flash(carom_renderer *renderer, const carom_flash *flash) {
    const float age = carom_flash_age(flash, renderer->time);
    if (!(age > 0 && age < 1)) return true;
    const vec4s place = join(v3_sub(flash->position, renderer->view.eye), flash->radius);
    const vec4s timing = {{age, (float)fmod(37 * flash->time + flash->position.x, 50), 0, 0}};
    return add(renderer, &(carom_effect){CAROM_PROGRAM_FLASH, 6, {place, timing}});
}

/* Water comes first, since the others are mostly above it. */
static bool add_forces(carom_renderer *renderer, const carom_world *world, bool waters) {
    for (carom_force force = carom_force_next(world, (carom_force){0}); force.generation != 0;
         force = carom_force_next(world, force)) {
        const carom_force_type *type = carom_force_type_of(world, force);
        const void *parameters = carom_force_parameters(world, force);
        if ((type == &carom_force_water) != waters) continue;
        if (type == &carom_force_water && !add_water(renderer, parameters)) return false;
        if (type == &carom_force_vortex && !add_funnel(renderer, parameters)) return false;
        if (type == &carom_force_wind && !add_streaks(renderer, parameters)) return false;
    }
    return true;
}

bool carom_list_effects(carom_renderer *renderer, const carom_scene *scene) {
    renderer->effects.list.count = 0;
    renderer->effects.water_count = 0;
    if (renderer->options.hide_toys) return true;
    const carom_world *world = carom_scene_world(scene);
    if (!add_forces(renderer, world, true) || !add_forces(renderer, world, false)) return false;
    size_t count = 0;
    const carom_flash *flashes = carom_scene_flashes(scene, &count);
    for (size_t i = 0; i < count; i++) {
        if (!add_flash(renderer, &flashes[i])) return false;
    }
    return true;
}

/* Their colours are already multiplied by their alpha, so that one can both cover and glow. */
void carom_draw_effects(carom_renderer *renderer) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(renderer->empty_vertex_array);
    for (size_t i = 0; i < renderer->effects.list.count; i++) {
        const carom_effect *effect = &renderer->effects.list.items[i];
        const carom_program *program = &renderer->programs[effect->program];
        glUseProgram(program->id);
        glUniform4fv(program->effect, CAROM_EFFECT_VECTORS, (const float *)effect->vectors);
        glDrawArrays(GL_TRIANGLES, 0, effect->vertex_count);
        renderer->stats.draw_calls++;
    }
    glDepthMask(GL_TRUE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_BLEND);
}
