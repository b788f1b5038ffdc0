#include "physics/builder/drawing.h"

static bool check(const carom_box_desc *desc, carom_error *error) {
    return carom_check_pose("box", desc->pose, error) && carom_check_positive("box", "size.x", desc->size.x, error) &&
           carom_check_positive("box", "size.y", desc->size.y, error) &&
           carom_check_positive("box", "size.z", desc->size.z, error);
}

/* Two corners' numbers differ in one bit along an edge, in two across a face, and in three through the centre. */
static void draw_sticks(carom_drawing *drawing) {
    for (uint32_t a = 0; a < CAROM_CAGE_CORNERS; a++) {
        for (uint32_t b = a + 1; b < CAROM_CAGE_CORNERS; b++) {
            const uint32_t differ = a ^ b;
            if (differ == 1 || differ == 2 || differ == 4) {
                carom_draw_stick(drawing, a, b);
            } else if (differ != 7) {
                carom_draw_ghost(drawing, a, b);
            }
        }
        carom_draw_ghost(drawing, a, CAROM_CAGE_CENTER);
    }
}

carom_blueprint *carom_blueprint_box(const carom_box_desc *desc, carom_error *error) {
    if (!check(desc, error)) return NULL;
    const float radius = 0.05f * min_of(desc->size.x, min_of(desc->size.y, desc->size.z));
    const carom_drawing_desc plan = {"box", &desc->build, CAROM_CAGE_PARTICLES, CAROM_CAGE_STICKS, radius};
    carom_drawing *drawing = carom_drawing_begin(&plan, error);
    if (!drawing) return NULL;

    const carom_frame frame = frame_at(desc->pose.position, quat_unit(desc->pose.rotation));
    for (uint32_t i = 0; i < CAROM_CAGE_CORNERS; i++) {
        const vec3s side = v3_scale(v3_corner(i), 0.5f);
        carom_draw_particle(drawing, frame_to_world(&frame, v3_mul(side, desc->size)), false, "%u", i);
    }
    carom_draw_particle(drawing, frame.origin, false, "%d", CAROM_CAGE_CENTER);
    draw_sticks(drawing);
    carom_blueprint *blueprint = carom_drawing_finish(drawing);
    blueprint->caged = true;
    return blueprint;
}
