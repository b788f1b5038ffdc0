#include "base/error.h"
#include "geometry/vector.h"
#include "scene/scene.h"

carom_entity *carom_scene_find_entity(const carom_scene *scene, carom_body body, carom_error *error) {
    const carom_contents *contents = &scene->contents;
    if (carom_roster_holds(&contents->entity_roster, body.slot, body.generation)) {
        return &contents->entities.items[body.slot];
    }
    carom_set_error(error, CAROM_ERROR_STALE, "the scene has no entity %u of generation %u; it may have been removed",
                    body.slot, body.generation);
    return NULL;
}

static void forget_entity(carom_scene *scene, uint32_t slot) {
    carom_scene_remove_instance(scene, scene->contents.entities.items[slot].instance, NULL);
    carom_scene_let_go_of_shape(scene, scene->contents.entities.items[slot].shape);
    carom_gaits_forget(scene, slot);
    carom_roster_leave(&scene->contents.entity_roster, slot);
}

static bool make_room(carom_scene *scene, uint32_t slot) {
    carom_contents *contents = &scene->contents;
    if (slot >= contents->entities.count && !carom_resize(&scene->heap, &contents->entities, (size_t)slot + 1)) {
        return false;
    }
    if (!carom_roster_reserve(&scene->heap, &contents->entity_roster, slot)) return false;

    /* The slot's last body was removed through the world, without the scene's knowing. */
    if (carom_roster_uses(&contents->entity_roster, slot)) forget_entity(scene, slot);
    return true;
}

carom_body carom_scene_add_entity(carom_scene *scene, const carom_entity_desc *desc, carom_error *error) {
    return carom_scene_adopt_body(scene, carom_body_create(scene->world, &desc->body, error), desc, error);
}

carom_body carom_scene_adopt_body(carom_scene *scene, carom_body body, const carom_entity_desc *desc,
                                  carom_error *error) {
    if (!carom_body_exists(scene->world, body)) return (carom_body){0};
    if (desc->color && !v3_finite(*desc->color)) {
        carom_body_remove(scene->world, body, NULL);
        carom_set_error(error, CAROM_ERROR_INVALID, "an entity's colour must be finite");
        return (carom_body){0};
    }
    if (!make_room(scene, body.slot)) {
        carom_body_remove(scene->world, body, NULL);
        carom_fail_memory(error, "adding an entity");
        return (carom_body){0};
    }
    carom_roster_enter(&scene->contents.entity_roster, body.slot, body.generation);
    scene->contents.entities.items[body.slot] = (carom_entity){
        .color = desc->color ? *desc->color : CAROM_DEFAULT_COLOR,
        .hidden = desc->hidden,
        .given_mass = desc->body.mass,
        .given_density = desc->body.density,
    };
    return body;
}

bool carom_scene_get_entity(const carom_scene *scene, carom_body entity, carom_entity_info *info, carom_error *error) {
    const carom_entity *found = carom_scene_find_entity(scene, entity, error);
    if (!found || !carom_body_get(scene->world, entity, &info->body, error)) return false;
    info->color = found->color;
    info->hidden = found->hidden;
    info->instance = found->instance;
    return true;
}

bool carom_scene_remove_entity(carom_scene *scene, carom_body entity, carom_error *error) {
    if (!carom_scene_find_entity(scene, entity, error)) return false;
    if (carom_body_exists(scene->world, entity) && !carom_body_remove(scene->world, entity, error)) return false;
    forget_entity(scene, entity.slot);
    return true;
}

size_t carom_scene_entity_count(const carom_scene *scene) {
    return scene->contents.entity_roster.count;
}

carom_body carom_scene_next_entity(const carom_scene *scene, carom_body entity) {
    const carom_roster *roster = &scene->contents.entity_roster;
    do {
        const uint32_t slot = carom_roster_next(roster, entity.slot, entity.generation);
        if (slot == CAROM_NO_SLOT) return (carom_body){0};
        entity = (carom_body){slot, roster->entries.items[slot].generation};
    } while (!carom_body_exists(scene->world, entity));
    return entity;
}
