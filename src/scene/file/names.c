#include "scene/file/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The names in use in one section. */
typedef struct section {
    carom_dictionary taken;
    size_t last_number;
} section;

/* The stem and a number that makes it new. NULL when out of memory. */
static const char *make_up(carom_names *names, section *within, const char *stem) {
    const size_t capacity = strlen(stem) + sizeof "-18446744073709551615";
    char *name = carom_reserve_more(&names->heap, &names->made_up, 1) ? malloc(capacity) : NULL;
    if (!name) return NULL;
    carom_append(&names->made_up, name);
    do {
        (void)snprintf(name, capacity, "%s-%zu", stem, ++within->last_number);
    } while (carom_dictionary_find(&within->taken, name, NULL));
    return carom_dictionary_put(&within->taken, name, 0) ? name : NULL;
}

static bool add_shape(carom_names *names, section *within, carom_shape_source source) {
    if (carom_names_find_shape(names, source.shape)) return true;
    if (!source.name) source.name = make_up(names, within, "shape");
    return source.name && carom_dictionary_put_address(&names->shape_by_address, source.shape, names->shapes.count) &&
           carom_push(&names->heap, &names->shapes, source);
}

static bool name_shapes(carom_names *names, section *within, const carom_scene *scene) {
    const carom_shape_source *sources = scene->library.shapes.items;
    for (size_t i = 0; i < scene->library.shapes.count; i++) {
        if (sources[i].name && !carom_dictionary_put(&within->taken, sources[i].name, 0)) return false;
    }
    for (size_t i = 0; i < scene->library.shapes.count; i++) {
        if ((sources[i].name || sources[i].model) && !add_shape(names, within, sources[i])) return false;
    }
    carom_body_info info;
    for (carom_body body = carom_scene_next_entity(scene, (carom_body){0});
         carom_body_get(scene->world, body, &info, NULL); body = carom_scene_next_entity(scene, body)) {
        if (!add_shape(names, within, (carom_shape_source){.shape = info.shape})) return false;
    }
    return true;
}

/* The first body with each name keeps it, and only then are the others numbered, so that no number takes a name that
 * a later body has by right. */
static bool name_bodies(carom_names *names, section *within, const carom_scene *scene, bool repeats) {
    carom_body_info info;
    for (carom_body body = carom_scene_next_entity(scene, (carom_body){0});
         carom_body_get(scene->world, body, &info, NULL); body = carom_scene_next_entity(scene, body)) {
        const char **name = &names->bodies.items[body.slot];
        if (*name || !info.name[0]) continue;
        if (repeats) {
            *name = make_up(names, within, info.name);
            if (!*name) return false;
        } else if (!carom_dictionary_find(&within->taken, info.name, NULL)) {
            *name = info.name;
            if (!carom_dictionary_put(&within->taken, info.name, 0)) return false;
        }
    }
    return true;
}

static bool name_joined_body(carom_names *names, section *within, const carom_scene *scene, carom_body body) {
    if (!carom_scene_find_entity(scene, body, NULL)) return true;
    const char **name = &names->bodies.items[body.slot];
    if (!*name) *name = make_up(names, within, "body");
    return *name != NULL;
}

static bool name_joined_bodies(carom_names *names, section *within, const carom_scene *scene) {
    const carom_world *world = scene->world;
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        if (!name_joined_body(names, within, scene, info.a)) return false;
        if (!name_joined_body(names, within, scene, info.b)) return false;
    }
    return true;
}

bool carom_names_choose(carom_names *names, const carom_scene *scene) {
    *names = (carom_names){0};
    if (!carom_resize(&names->heap, &names->bodies, scene->contents.entities.count)) return false;
    for (size_t slot = 0; slot < names->bodies.count; slot++) {
        names->bodies.items[slot] = NULL;
    }
    section shapes = {0};
    section bodies = {0};
    const bool chosen = name_shapes(names, &shapes, scene) && name_bodies(names, &bodies, scene, false) &&
                        name_bodies(names, &bodies, scene, true) && name_joined_bodies(names, &bodies, scene);
    carom_dictionary_release(&shapes.taken);
    carom_dictionary_release(&bodies.taken);
    return chosen;
}

void carom_names_release(carom_names *names) {
    for (size_t i = 0; i < names->made_up.count; i++) {
        free(names->made_up.items[i]);
    }
    carom_free(&names->heap, &names->made_up);
    carom_free(&names->heap, &names->bodies);
    carom_free(&names->heap, &names->shapes);
    carom_dictionary_release(&names->shape_by_address);
}

const carom_shape_source *carom_names_find_shape(const carom_names *names, const carom_shape *shape) {
    size_t index;
    return carom_dictionary_find_address(&names->shape_by_address, shape, &index) ? &names->shapes.items[index] : NULL;
}
