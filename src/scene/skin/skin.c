/* A scene's list of skins. */
#include "scene/skin/skin.h"

#include "base/error.h"
#include "scene/scene.h"

bool carom_skins_copy(carom_heap *heap, carom_skins *skins, const carom_skins *source) {
    if (!carom_assign(heap, skins, source)) return false;
    for (size_t slot = 0; slot < skins->count; slot++) {
        if (skins->items[slot].mapping) carom_mapping_retain(skins->items[slot].mapping);
    }
    return true;
}

void carom_skins_release(carom_heap *heap, carom_skins *skins) {
    for (size_t slot = 0; slot < skins->count; slot++) {
        carom_mapping_release(skins->items[slot].mapping);
    }
    carom_free(heap, skins);
}

carom_mapping *carom_scene_mapping(const carom_scene *scene, carom_skin skin) {
    const carom_skins *skins = &scene->contents.skins;
    if (skin.slot >= skins->count || skins->items[skin.slot].generation != skin.generation) return NULL;
    return skins->items[skin.slot].mapping;
}

static bool check_skin(const carom_scene *scene, carom_skin skin, carom_error *error) {
    if (carom_scene_mapping(scene, skin)) return true;
    return carom_fail(error, CAROM_ERROR_STALE, "the scene has no skin %u of generation %u; it may have been removed",
                      skin.slot, skin.generation);
}

/* NULL when out of memory. */
static carom_skin_slot *free_slot(carom_heap *heap, carom_skins *skins) {
    for (size_t slot = 0; slot < skins->count; slot++) {
        if (!skins->items[slot].mapping) return &skins->items[slot];
    }
    return carom_add_item(heap, skins, (carom_skin_slot){0}) ? &skins->items[skins->count - 1] : NULL;
}

carom_skin carom_scene_add_skin(carom_scene *scene, const carom_skin_desc *desc, carom_error *error) {
    carom_mapping *mapping = carom_mapping_create(scene->world, desc, error);
    if (!mapping) return (carom_skin){0};
    carom_skin_slot *slot = free_slot(&scene->heap, &scene->contents.skins);
    if (!slot) {
        carom_mapping_release(mapping);
        carom_fail_memory(error, "adding a skin");
        return (carom_skin){0};
    }
    slot->mapping = mapping;
    slot->generation++;
    return (carom_skin){(uint32_t)(slot - scene->contents.skins.items), slot->generation};
}

bool carom_scene_get_skin(const carom_scene *scene, carom_skin skin, carom_skin_desc *desc, carom_error *error) {
    if (!check_skin(scene, skin, error)) return false;
    *desc = carom_scene_mapping(scene, skin)->desc;
    return true;
}

static void replace_mapping(carom_scene *scene, carom_skin skin, carom_mapping *mapping) {
    carom_skin_slot *slot = &scene->contents.skins.items[skin.slot];
    carom_mapping_release(slot->mapping);
    slot->mapping = mapping;
}

bool carom_scene_set_skin(carom_scene *scene, carom_skin skin, const carom_skin_desc *desc, carom_error *error) {
    if (!check_skin(scene, skin, error)) return false;
    carom_mapping *mapping = carom_mapping_create(scene->world, desc, error);
    if (mapping) replace_mapping(scene, skin, mapping);
    return mapping != NULL;
}

bool carom_scene_remove_skin(carom_scene *scene, carom_skin skin, carom_error *error) {
    if (!check_skin(scene, skin, error)) return false;
    replace_mapping(scene, skin, NULL);
    return true;
}

bool carom_scene_skin_exists(const carom_scene *scene, carom_skin skin) {
    return carom_scene_mapping(scene, skin) != NULL;
}

size_t carom_scene_skin_count(const carom_scene *scene) {
    const carom_skins *skins = &scene->contents.skins;
    size_t count = 0;
    for (size_t slot = 0; slot < skins->count; slot++) {
        count += skins->items[slot].mapping != NULL;
    }
    return count;
}

carom_skin carom_scene_next_skin(const carom_scene *scene, carom_skin skin) {
    const carom_skins *skins = &scene->contents.skins;
    for (size_t slot = skin.generation ? (size_t)skin.slot + 1 : 0; slot < skins->count; slot++) {
        if (skins->items[slot].mapping) return (carom_skin){(uint32_t)slot, skins->items[slot].generation};
    }
    return (carom_skin){0};
}
