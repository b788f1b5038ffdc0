/* Skins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/kinds/look.h"
#include "scene/live/live.h"

typedef struct skin_data {
    const char *name;
    carom_skin_type type;
    carom_look_data look;
    carom_list particles, rest;
    carom_link structure;
    uint32_t columns;
    const char *holes;
    bool show_structure;
} skin_data;

#define DATA skin_data
#define MODELLED .only = CAROM_BIT(CAROM_SKIN_BENDING) | CAROM_BIT(CAROM_SKIN_RIGID)
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("type", CHOICE, type, "How it follows its particles"), .variant = true,
     CAROM_CHOICES("bending", "rigid", "sheet")},
    {CAROM_FIELD("model", PATH, look.file, "The model, in any format that Assimp reads"), .required = true, MODELLED},
    {CAROM_FIELD("up", CHOICE, look.up, "The axis of the file that is turned to point up"),
     .choices = carom_up_axis_names, MODELLED},
    {CAROM_FIELD("position", VECTOR, look.pose.position, "Of the model's origin, while the particles are at rest"),
     .unit = "m", .role = CAROM_ROLE_POSITION, MODELLED},
    {CAROM_FIELD("rotation", ROTATION, look.pose.rotation, "How the model is turned then"),
     .role = CAROM_ROLE_ROTATION, MODELLED},
    {CAROM_FIELD("scale", VECTOR, look.scale, "Along the model's own axes"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, MODELLED},
    {CAROM_FIELD("color", VECTOR, look.color, "A sheet's own, or one that multiplies the model's"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true},
    {CAROM_FIELD("show_structure", BOOL, show_structure, "Its particles and sticks are drawn as well")},
    {CAROM_FIELD("columns", INTEGER, columns, "Particles in each row; with 0, as many as its cloth has"),
     .only = CAROM_BIT(CAROM_SKIN_SHEET)},
    {CAROM_FIELD("structure", LINK, structure, "It follows all the particles of this"),
     .targets = CAROM_BIT(CAROM_KIND_STRUCTURE), .optional = true},
    {CAROM_FIELD("particles", LINKS, particles, "Or else it follows these; for a sheet, row after row"),
     .targets = CAROM_BIT(CAROM_KIND_PARTICLE), .optional = true},
    {CAROM_FIELD("holes", TEXT, holes, "The places in its grid, counted from 0, that have lost their particles"),
     .only = CAROM_BIT(CAROM_SKIN_SHEET), .advanced = true},
    {CAROM_FIELD("rest", POINTS, rest, "Where each particle is at rest; left out, where it is placed"),
     .unit = "m", .role = CAROM_ROLE_POSITION, .optional = true, .advanced = true},
};
/* clang-format on */

typedef CAROM_ARRAY(carom_particle) particle_list;

static bool list_members(carom_scene *scene, carom_thing structure, particle_list *particles) {
    for (carom_thing thing = carom_thing_next(scene, CAROM_KIND_PARTICLE, (carom_thing){0}); thing.generation != 0;
         thing = carom_thing_next(scene, CAROM_KIND_PARTICLE, thing)) {
        if (!carom_thing_equal(carom_thing_owner(scene, thing), structure)) continue;
        if (!carom_add_item(&scene->heap, particles, CAROM_HANDLE(carom_particle, thing))) return false;
    }
    return true;
}

static bool list_particles(carom_scene *scene, const skin_data *skin, particle_list *particles) {
    if (skin->structure.thing.kind != CAROM_KIND_NONE) return list_members(scene, skin->structure.thing, particles);
    const carom_link *links = skin->particles.items;
    for (size_t i = 0; i < skin->particles.count; i++) {
        if (!carom_add_item(&scene->heap, particles, CAROM_HANDLE(carom_particle, links[i].thing))) return false;
    }
    return true;
}

/* Puts the zero handle in each place that the text lists. */
static bool open_holes(carom_heap *heap, const char *holes, particle_list *particles, carom_error *error) {
    size_t least = 0;
    for (const char *next = holes; next && next[strspn(next, " ")];) {
        char *end;
        const size_t place = strtoul(next, &end, 10);
        if (end == next || place < least || place > particles->count) {
            return carom_fail(error, CAROM_ERROR_INVALID, "holes must be places in the grid, in order, as in \"4 17\"");
        }
        if (!carom_add_item(heap, particles, (carom_particle){0})) return carom_fail_memory(error, "making a skin");
        carom_particle *hole = &particles->items[place];
        memmove(hole + 1, hole, (particles->count - 1 - place) * sizeof *hole);
        *hole = (carom_particle){0};
        least = place + 1;
        next = end;
    }
    return true;
}

static uint32_t columns_of(const carom_scene *scene, const skin_data *skin) {
    carom_value value;
    const bool inherited = skin->columns == 0 && carom_thing_get(scene, skin->structure.thing, "columns", &value, NULL);
    return inherited ? value.integer : skin->columns;
}

/* The description points into `particles`, which is to be freed after a failure too. */
static bool describe(carom_scene *scene, const skin_data *skin, particle_list *particles, carom_skin_desc *desc,
                     carom_error *error) {
    if (!list_particles(scene, skin, particles)) return carom_fail_memory(error, "making a skin");
    if (!open_holes(&scene->heap, skin->holes, particles, error)) return false;
    if (skin->rest.count != 0 && skin->rest.count != particles->count) {
        return carom_fail(error, CAROM_ERROR_INVALID, "rest has %zu points; it needs one for each of the %zu particles",
                          skin->rest.count, particles->count);
    }
    const carom_look_data *look = &skin->look;
    *desc = (carom_skin_desc){
        .type = skin->type,
        .particles = particles->items,
        .particle_count = particles->count,
        .rest = skin->rest.count != 0 ? skin->rest.items : NULL,
        .color = look->color,
        .tinted = carom_is_set(look->color.x),
        .show_structure = skin->show_structure,
    };
    if (skin->type == CAROM_SKIN_SHEET) {
        desc->columns = columns_of(scene, skin);
        return true;
    }
    desc->pose = look->pose;
    desc->scale = look->scale;
    desc->model = carom_scene_load_model_with_up(scene, look->file, look->up, error);
    return desc->model != NULL;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const skin_data *given = data;
    if (given->structure.thing.kind != CAROM_KIND_NONE && given->particles.count != 0) {
        return carom_making_fail(making, NULL, "has both a structure and particles; it must have one or the other");
    }
    particle_list particles = {0};
    carom_skin_desc desc;
    const bool described = describe(making->scene, given, &particles, &desc, making->error);
    const carom_skin skin = described ? carom_scene_add_skin(making->scene, &desc, making->error) : (carom_skin){0};
    carom_free(&making->scene->heap, &particles);
    *made = CAROM_THING(CAROM_KIND_SKIN, skin);
    return skin.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    const carom_mapping *mapping = carom_scene_mapping(scene, CAROM_HANDLE(carom_skin, thing));
    if (!mapping) return false;
    const carom_skin_desc *desc = &mapping->desc;
    skin_data *skin = data;
    if (desc->model) {
        skin->look =
            carom_look_of(&(carom_instance_desc){.model = desc->model, .pose = desc->pose, .scale = desc->scale});
    }
    skin->type = desc->type;
    skin->look.color = desc->tinted ? desc->color : (vec3s){{CAROM_UNSET, CAROM_UNSET, CAROM_UNSET}};
    skin->particles = (carom_list){mapping->links.items, mapping->links.count};
    skin->rest = (carom_list){mapping->rest.items, mapping->rest.count};
    skin->columns = desc->columns;
    skin->show_structure = desc->show_structure;
    return true;
}

/* A file cannot name a particle that was removed. A model does without it, and a sheet keeps its place as a hole. */
static bool capture(carom_capture *into, carom_thing thing, void *data, carom_error *error) {
    enum { HOLE_BYTES = 12 };
    (void)thing;
    skin_data *skin = data;
    const size_t count = skin->particles.count;
    carom_link *links = carom_capture_scratch(into, count * (sizeof(carom_link) + sizeof(vec3s) + HOLE_BYTES));
    if (!links) return carom_fail_memory(error, "capturing a skin");
    vec3s *rest = (vec3s *)(links + count);
    char *holes = (char *)(rest + count), *holes_end = holes;
    size_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        links[kept] = ((const carom_link *)skin->particles.items)[i];
        rest[kept] = ((const vec3s *)skin->rest.items)[i];
        if (carom_thing_exists(carom_capture_scene(into), links[kept].thing)) {
            kept++;
        } else {
            holes_end += snprintf(holes_end, HOLE_BYTES, " %u", i);
        }
    }
    skin->particles = (carom_list){links, kept};
    if (skin->type == CAROM_SKIN_SHEET) {
        skin->holes = kept < count ? holes + 1 : NULL;
    } else {
        skin->rest = (carom_list){rest, kept};
    }
    if (kept == 0) carom_capture_skip(into);
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    skin_data skin = *(const skin_data *)data;
    if (CAROM_CHANGED(changed, particles) || CAROM_CHANGED(changed, structure)) skin.rest.count = 0;
    particle_list particles = {0};
    carom_skin_desc desc;
    const bool applied = describe(scene, &skin, &particles, &desc, error) &&
                         carom_scene_set_skin(scene, CAROM_HANDLE(carom_skin, thing), &desc, error);
    carom_free(&scene->heap, &particles);
    return applied;
}

static bool remove_skin(carom_scene *scene, carom_thing thing, carom_error *error) {
    return carom_scene_remove_skin(scene, CAROM_HANDLE(carom_skin, thing), error);
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    const carom_skin skin = carom_scene_next_skin(scene, CAROM_HANDLE(carom_skin, thing));
    return CAROM_THING(CAROM_KIND_SKIN, skin);
}

const carom_kind_class carom_skin_kind = {
    .info = {.name = "skin", .section = "skins", CAROM_FIELDS(fields), .structural = true},
    .scene_keeps_name = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_skin,
    .next = next,
    .capture = capture,
};
