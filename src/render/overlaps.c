#include "render/overlaps.h"

#include <cglm/struct/vec3.h>

#include "geometry/aabb.h"

/* So many take about a millisecond. */
enum { MOST_AT_ONCE = 4000 };

/* Of a region's least width. Bodies at rest press a little into each other, and that is no overlap. */
static const float SKIN = 0.01f;

void carom_region_list_free(carom_region_list *list, carom_heap *heap) {
    carom_free(heap, &list->regions);
    carom_free(heap, &list->owners);
}

static void peel(carom_region *region) {
    if (region->type == CAROM_REGION_SPHERE) {
        region->sphere.radius *= 1 - 2 * SKIN;
        return;
    }
    const vec3s skin = v3_all(SKIN * glms_vec3_min(aabb_size(region->aabb)));
    region->aabb = (carom_aabb){v3_add(region->aabb.min, skin), v3_sub(region->aabb.max, skin)};
}

static bool ask(carom_overlaps *overlaps, carom_heap *heap, const carom_region_list *list) {
    atomic_store(&overlaps->finished, false);
    return carom_assign(heap, &overlaps->question.regions, &list->regions) &&
           carom_assign(heap, &overlaps->question.owners, &list->owners) &&
           carom_resize(heap, &overlaps->draft, list->regions.count);
}

static void *search(void *user) {
    carom_overlaps *overlaps = user;
    carom_region_list *list = &overlaps->question;
    for (size_t i = 0; i < list->regions.count; i++) {
        peel(&list->regions.items[i]);
    }
    overlaps->succeeded = carom_region_find_overlaps(list->regions.items, list->owners.items, list->regions.count,
                                                     overlaps->draft.items, NULL);
    atomic_store(&overlaps->finished, true);
    return NULL;
}

static bool take_answer(carom_overlaps *overlaps) {
    if (!overlaps->succeeded) return false;
    const carom_flags old = overlaps->answer;
    overlaps->answer = overlaps->draft;
    overlaps->draft = old;
    return true;
}

/* Waits for the search in the background, if there is one, and takes its answer. */
static bool collect(carom_overlaps *overlaps) {
    if (!overlaps->searching) return true;
    pthread_join(overlaps->thread, NULL);
    overlaps->searching = false;
    return take_answer(overlaps);
}

bool carom_overlaps_update(carom_overlaps *overlaps, carom_heap *heap, const carom_region_list *list,
                           bool may_be_late) {
    const bool late = may_be_late && list->regions.count > MOST_AT_ONCE;
    if (late && overlaps->searching && !atomic_load(&overlaps->finished)) return true;
    if (!collect(overlaps) || !ask(overlaps, heap, list)) return false;
    overlaps->searching = late && pthread_create(&overlaps->thread, NULL, search, overlaps) == 0;
    if (overlaps->searching) return true;
    search(overlaps);
    return take_answer(overlaps);
}

void carom_overlaps_free(carom_overlaps *overlaps, carom_heap *heap) {
    collect(overlaps);
    carom_free(heap, &overlaps->answer);
    carom_free(heap, &overlaps->draft);
    carom_region_list_free(&overlaps->question, heap);
}
