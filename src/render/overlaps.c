#include "render/overlaps.h"

#include <cglm/struct/vec3.h>

#include "geometry/aabb.h"

/* So many take about a millisecond. Searches of more are spaced out, so that they too cost that much a frame. */
enum { MOST_AT_ONCE = 4000 };

/* Of a region's least width. Bodies at rest press a little into each other, and that is no overlap. */
static const float SKIN = 0.01f;

static void peel(carom_region *region) {
    if (region->type == CAROM_REGION_SPHERE) {
        region->sphere.radius *= 1 - 2 * SKIN;
        return;
    }
    const vec3s skin = v3_all(SKIN * glms_vec3_min(aabb_size(region->aabb)));
    region->aabb = (carom_aabb){v3_add(region->aabb.min, skin), v3_sub(region->aabb.max, skin)};
}

static void *search(void *user) {
    carom_overlaps *overlaps = user;
    const size_t count = overlaps->regions.count;
    for (size_t i = 0; i < count; i++) {
        peel(&overlaps->regions.items[i]);
    }
    overlaps->succeeded =
        carom_region_find_overlaps(overlaps->regions.items, overlaps->owners.items, count, overlaps->draft.items, NULL);
    atomic_store(&overlaps->finished, true);
    return NULL;
}

static bool take_answer(carom_overlaps *overlaps) {
    if (!overlaps->succeeded) return false;
    const carom_flags old = overlaps->answer;
    overlaps->answer = overlaps->draft;
    overlaps->draft = old;
    overlaps->overlapping_count = 0;
    for (size_t i = 0; i < overlaps->answer.count; i++) {
        overlaps->overlapping_count += overlaps->answer.items[i];
    }
    return true;
}

/* Waits for the search in the background, if there is one, and takes its answer. */
static bool collect(carom_overlaps *overlaps) {
    if (!overlaps->searching) return true;
    pthread_join(overlaps->thread, NULL);
    overlaps->searching = false;
    return take_answer(overlaps);
}

bool carom_overlaps_begin(carom_overlaps *overlaps, bool may_be_late) {
    overlaps->asking = false;
    if (overlaps->frames_to_wait > 0) overlaps->frames_to_wait--;
    if (may_be_late && overlaps->searching && !atomic_load(&overlaps->finished)) return true;
    if (!collect(overlaps)) return false;
    overlaps->asking = !may_be_late || overlaps->frames_to_wait == 0;
    overlaps->expect_late = may_be_late && overlaps->answer.count > MOST_AT_ONCE;
    overlaps->regions.count = 0;
    overlaps->owners.count = 0;
    return true;
}

bool carom_overlaps_add(carom_overlaps *overlaps, carom_heap *heap, carom_region region, uint32_t owner) {
    return carom_add_item(heap, &overlaps->regions, region) && carom_add_item(heap, &overlaps->owners, owner);
}

bool carom_overlaps_search(carom_overlaps *overlaps, carom_heap *heap, bool may_be_late) {
    const size_t count = overlaps->regions.count;
    if (!carom_renew(heap, &overlaps->draft, count)) return false;
    atomic_store(&overlaps->finished, false);
    overlaps->frames_to_wait = count / MOST_AT_ONCE;
    overlaps->searching =
        may_be_late && count > MOST_AT_ONCE && pthread_create(&overlaps->thread, NULL, search, overlaps) == 0;
    if (overlaps->searching) return true;
    search(overlaps);
    return take_answer(overlaps);
}

void carom_overlaps_free(carom_overlaps *overlaps, carom_heap *heap) {
    collect(overlaps);
    carom_free(heap, &overlaps->answer);
    carom_free(heap, &overlaps->draft);
    carom_free(heap, &overlaps->regions);
    carom_free(heap, &overlaps->owners);
}
