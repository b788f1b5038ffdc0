#include <stdlib.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "scene/skin/skin.h"

static bool refuse(carom_error *error, const char *reason) {
    return carom_fail(error, CAROM_ERROR_INVALID, "%s", reason);
}

static bool check_sheet(const carom_skin_desc *desc, carom_error *error) {
    if (desc->model) return refuse(error, "a sheet has no model");
    const size_t columns = desc->columns, count = desc->particle_count;
    if (columns >= 2 && count >= 2 * columns && count % columns == 0) return true;
    return carom_fail(error, CAROM_ERROR_INVALID,
                      "%zu particles in %zu columns are no sheet; it needs at least 2 columns and 2 whole rows", count,
                      columns);
}

static bool check_model(const carom_skin_desc *desc, carom_error *error) {
    if (!desc->model) return refuse(error, "a skin needs a model, unless it is a sheet");
    if (!v3_finite(desc->pose.position) || !isfinite(quat_length2(desc->pose.rotation)) || !v3_finite(desc->scale)) {
        return refuse(error, "a skin's pose and scale must be finite");
    }
    const bool flattened = desc->scale.x == 0 || desc->scale.y == 0 || desc->scale.z == 0;
    return !flattened || v3_is_zero(desc->scale) || refuse(error, "a skin's scale cannot be zero along an axis");
}

/* With a place at rest, a particle may be one that has been removed, so that a skin with holes can be changed. */
static bool check_particles(const carom_world *world, const carom_skin_desc *desc, carom_error *error) {
    if (!desc->particles || desc->particle_count == 0) return refuse(error, "a skin needs at least one particle");
    for (size_t i = 0; i < desc->particle_count; i++) {
        if (desc->rest && !v3_finite(desc->rest[i])) return refuse(error, "a skin's places at rest must be finite");
        if (desc->rest || carom_particle_exists(world, desc->particles[i])) continue;
        return carom_fail(error, CAROM_ERROR_STALE, "particle %zu of the skin does not exist; it may have been removed",
                          i);
    }
    return true;
}

static bool check(const carom_world *world, const carom_skin_desc *desc, carom_error *error) {
    if (!desc) return refuse(error, "a skin needs a description");
    if ((unsigned)desc->type > CAROM_SKIN_SHEET) return refuse(error, "a skin must be bending, rigid or a sheet");
    if (desc->tinted && !v3_finite(desc->color)) return refuse(error, "a skin's colour must be finite");
    if (!check_particles(world, desc, error)) return false;
    return desc->type == CAROM_SKIN_SHEET ? check_sheet(desc, error) : check_model(desc, error);
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool fill_arrays(carom_mapping *mapping, const carom_world *world, const carom_skin_desc *desc) {
    const size_t count = desc->particle_count;
    if (!carom_resize(&mapping->heap, &mapping->particles, count) ||
        !carom_resize(&mapping->heap, &mapping->rest, count) || !carom_resize(&mapping->heap, &mapping->links, count) ||
        !carom_reserve(&mapping->heap, &mapping->by_slot, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const carom_particle particle = desc->particles[i];
        mapping->particles.items[i] = particle;
        mapping->links.items[i] = (carom_link){.thing = CAROM_THING(CAROM_KIND_PARTICLE, particle)};
        mapping->rest.items[i] = desc->rest ? desc->rest[i] : carom_particle_position(world, particle);
        if (carom_particle_exists(world, particle)) carom_append(&mapping->by_slot, (uint64_t)particle.slot << 32 | i);
    }
    qsort(mapping->by_slot.items, mapping->by_slot.count, sizeof(uint64_t), compare_keys);
    return true;
}

static bool check_repeats(const carom_keys *by_slot, carom_error *error) {
    for (size_t i = 1; i < by_slot->count; i++) {
        const uint64_t earlier = by_slot->items[i - 1], later = by_slot->items[i];
        if (earlier >> 32 != later >> 32) continue;
        return carom_fail(error, CAROM_ERROR_INVALID, "particles %u and %u of the skin are the same one",
                          (uint32_t)earlier, (uint32_t)later);
    }
    return true;
}

static void settle(carom_mapping *mapping, const carom_skin_desc *given) {
    carom_skin_desc *desc = &mapping->desc;
    *desc = *given;
    desc->particles = mapping->particles.items;
    desc->rest = mapping->rest.items;
    desc->pose.rotation = quat_unit(desc->pose.rotation);
    if (v3_is_zero(desc->scale)) desc->scale = v3_all(1);
    if (!desc->tinted) desc->color = desc->model ? v3_all(1) : v3(0.82f, 0.27f, 0.22f);
    if (desc->model) carom_model_retain(desc->model);
}

carom_mapping *carom_mapping_create(const carom_world *world, const carom_skin_desc *desc, carom_error *error) {
    if (!check(world, desc, error)) return NULL;
    carom_mapping *mapping = calloc(1, sizeof *mapping);
    if (mapping) atomic_init(&mapping->references, 1);
    if (!mapping || !fill_arrays(mapping, world, desc)) {
        carom_fail_memory(error, "making a skin");
    } else if (check_repeats(&mapping->by_slot, error)) {
        settle(mapping, desc);
        return mapping;
    }
    carom_mapping_release(mapping);
    return NULL;
}

carom_mapping *carom_mapping_retain(carom_mapping *mapping) {
    atomic_fetch_add(&mapping->references, 1);
    return mapping;
}

void carom_mapping_release(carom_mapping *mapping) {
    if (!mapping || atomic_fetch_sub(&mapping->references, 1) > 1) return;
    carom_model_release(mapping->desc.model);
    carom_free(&mapping->heap, &mapping->particles);
    carom_free(&mapping->heap, &mapping->links);
    carom_free(&mapping->heap, &mapping->rest);
    carom_free(&mapping->heap, &mapping->by_slot);
    free(mapping);
}

static int compare_slots(const void *slot, const void *key) {
    const uint32_t sought = *(const uint32_t *)slot, found = (uint32_t)(*(const uint64_t *)key >> 32);
    return (sought > found) - (sought < found);
}

uint32_t carom_mapping_find(const carom_mapping *mapping, carom_particle particle) {
    const uint64_t *key =
        bsearch(&particle.slot, mapping->by_slot.items, mapping->by_slot.count, sizeof *key, compare_slots);
    if (!key) return CAROM_NONE;
    const uint32_t index = (uint32_t)*key;
    return carom_particle_equal(mapping->particles.items[index], particle) ? index : CAROM_NONE;
}
