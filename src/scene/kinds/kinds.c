/* Every kind of thing: one row each. */
#include <string.h>

#include "scene/kinds/kind.h"

const carom_range carom_positive = {0, INFINITY, true, "above 0"};
const carom_range carom_not_negative = {0, INFINITY, false, "0 or more"};
const carom_range carom_fraction = {0, 1, false, "from 0 to 1"};

const char *const carom_up_axis_names[] = {"y", "z", "x", "-y", "-z", "-x", NULL};
const char *const carom_region_names[] = {"aabb", "sphere", NULL};

extern const carom_kind_class carom_world_kind;
extern const carom_kind_class carom_shape_kind;
extern const carom_kind_class carom_body_kind;
extern const carom_kind_class carom_joint_kind;
extern const carom_kind_class carom_particle_kind;
extern const carom_kind_class carom_structure_kind;
extern const carom_kind_class carom_stick_kind;
extern const carom_kind_class carom_cage_kind;
extern const carom_kind_class carom_skin_kind;
extern const carom_kind_class carom_character_kind;
extern const carom_kind_class carom_vehicle_kind;
extern const carom_kind_class carom_force_kind;
extern const carom_kind_class carom_model_kind;
extern const carom_kind_class carom_lamp_kind;
extern const carom_kind_class carom_camera_kind;
extern const carom_kind_class carom_script_kind;
extern const carom_kind_class carom_plot_kind;

static const carom_kind_class no_kind = {.info = {.name = "thing", .section = "things"}};

static const carom_kind_class *const classes[CAROM_KIND_COUNT] = {
    [CAROM_KIND_NONE] = &no_kind,
    [CAROM_KIND_WORLD] = &carom_world_kind,
    [CAROM_KIND_SHAPE] = &carom_shape_kind,
    [CAROM_KIND_BODY] = &carom_body_kind,
    [CAROM_KIND_JOINT] = &carom_joint_kind,
    [CAROM_KIND_PARTICLE] = &carom_particle_kind,
    [CAROM_KIND_STRUCTURE] = &carom_structure_kind,
    [CAROM_KIND_STICK] = &carom_stick_kind,
    [CAROM_KIND_CAGE] = &carom_cage_kind,
    [CAROM_KIND_SKIN] = &carom_skin_kind,
    [CAROM_KIND_CHARACTER] = &carom_character_kind,
    [CAROM_KIND_VEHICLE] = &carom_vehicle_kind,
    [CAROM_KIND_FORCE] = &carom_force_kind,
    [CAROM_KIND_MODEL] = &carom_model_kind,
    [CAROM_KIND_LAMP] = &carom_lamp_kind,
    [CAROM_KIND_CAMERA] = &carom_camera_kind,
    [CAROM_KIND_SCRIPT] = &carom_script_kind,
    [CAROM_KIND_PLOT] = &carom_plot_kind,
};

const carom_kind_class *carom_kind_class_of(carom_kind kind) {
    return classes[(unsigned)kind < CAROM_KIND_COUNT ? kind : CAROM_KIND_NONE];
}

const carom_kind_info *carom_kind_describe(carom_kind kind) {
    return &carom_kind_class_of(kind)->info;
}

carom_kind carom_kind_named(const char *name) {
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_info *info = carom_kind_describe(kind);
        if (strcmp(name, info->name) == 0 || strcmp(name, info->section) == 0) return kind;
    }
    return CAROM_KIND_NONE;
}
