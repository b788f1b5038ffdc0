#include "physics/builder/drawing.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_PARTICLES = 1 << 24, LONGEST_SUFFIX = 24 };

/* One block holds this, then the particles, the sticks and the labels. */
struct carom_drawing {
    carom_blueprint blueprint; /* first, so that it leads back here */
    carom_heap heap;
    size_t size;
    carom_particle_desc particle;
    carom_stick_desc stick;
    const char *prefix; /* NULL: no labels */
    char *next_label;
};

static bool check(const carom_drawing_desc *desc, carom_error *error) {
    const carom_build *build = desc->build;
    if (desc->particles > MOST_PARTICLES) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: it would have %llu particles; at most %d are allowed",
                          desc->what, (unsigned long long)desc->particles, MOST_PARTICLES);
    }
    return carom_check_not_negative(desc->what, "mass", build->mass, error) &&
           carom_check_not_negative(desc->what, "radius", build->radius, error) &&
           carom_check_not_negative(desc->what, "compliance", build->compliance, error) &&
           carom_check_not_negative(desc->what, "damping", build->damping, error) &&
           carom_check_not_negative(desc->what, "break_force", build->break_force, error) &&
           carom_check_not_negative(desc->what, "yield_force", build->yield_force, error);
}

static void choose_patterns(carom_drawing *drawing, const carom_drawing_desc *desc) {
    const carom_build *build = desc->build;
    drawing->particle = carom_default_particle();
    drawing->particle.radius = build->radius > 0 ? build->radius : desc->radius;
    if (build->mass > 0) drawing->particle.mass = build->mass / (float)desc->particles;
    drawing->stick = (carom_stick_desc){
        .compliance = build->compliance,
        .damping = build->damping,
        .break_force = build->break_force,
        .yield_force = build->yield_force,
    };
}

carom_drawing *carom_drawing_begin(const carom_drawing_desc *desc, carom_error *error) {
    if (!check(desc, error)) return NULL;
    const char *prefix = desc->build->name && *desc->build->name ? desc->build->name : NULL;
    const size_t label_size = prefix ? strlen(prefix) + sizeof "." + LONGEST_SUFFIX : 0;
    const size_t size = sizeof(carom_drawing) + desc->particles * (sizeof(carom_particle_desc) + label_size) +
                        desc->sticks * sizeof(carom_blueprint_stick);
    carom_heap heap = carom_heap_on(desc->build->allocator);
    carom_drawing *drawing = carom_allocate(&heap, size);
    if (!drawing) {
        carom_fail_memory(error, "drawing a blueprint");
        return NULL;
    }
    *drawing = (carom_drawing){.heap = heap, .size = size, .prefix = prefix};
    drawing->blueprint.particles = (carom_particle_desc *)(drawing + 1);
    drawing->blueprint.sticks = (carom_blueprint_stick *)(drawing->blueprint.particles + desc->particles);
    drawing->next_label = (char *)(drawing->blueprint.sticks + desc->sticks);
    choose_patterns(drawing, desc);
    return drawing;
}

carom_blueprint *carom_drawing_finish(carom_drawing *drawing) {
    return &drawing->blueprint;
}

void carom_blueprint_destroy(carom_blueprint *blueprint) {
    if (!blueprint) return;
    carom_drawing *drawing = (carom_drawing *)blueprint;
    carom_heap heap = drawing->heap;
    carom_release(&heap, drawing, drawing->size);
}

void carom_draw_particle(carom_drawing *drawing, vec3s position, bool pinned, const char *format, ...) {
    carom_particle_desc *particle = &drawing->blueprint.particles[drawing->blueprint.particle_count++];
    *particle = drawing->particle;
    particle->position = position;
    particle->pinned = pinned;
    if (!drawing->prefix) return;

    char suffix[LONGEST_SUFFIX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(suffix, sizeof suffix, format, arguments);
    va_end(arguments);
    const size_t size = strlen(drawing->prefix) + sizeof "." + strlen(suffix);
    snprintf(drawing->next_label, size, "%s.%s", drawing->prefix, suffix);
    particle->name = drawing->next_label;
    drawing->next_label += size;
}

carom_particle_desc *carom_drawn_particle(carom_drawing *drawing, uint32_t index) {
    return &drawing->blueprint.particles[index];
}

carom_stick_desc *carom_draw_stick(carom_drawing *drawing, uint32_t a, uint32_t b) {
    carom_blueprint_stick *stick = &drawing->blueprint.sticks[drawing->blueprint.stick_count++];
    *stick = (carom_blueprint_stick){a, b, drawing->stick};
    return &stick->desc;
}

carom_stick_desc *carom_draw_ghost(carom_drawing *drawing, uint32_t a, uint32_t b) {
    carom_stick_desc *stick = carom_draw_stick(drawing, a, b);
    stick->ghost = true;
    return stick;
}
