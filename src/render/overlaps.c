#include "render/overlaps.h"

/* So many take about a millisecond. */
enum { MOST_AT_ONCE = 4000 };

void carom_region_list_free(carom_region_list *list, carom_heap *heap) {
    carom_free(heap, &list->regions);
    carom_free(heap, &list->owners);
}

static bool search(const carom_region_list *list, carom_flags *answer) {
    return carom_region_find_overlaps(list->regions.items, list->owners.items, list->regions.count, answer->items,
                                      NULL);
}

static void *search_in_background(void *user) {
    carom_overlaps *overlaps = user;
    overlaps->succeeded = search(&overlaps->question, &overlaps->draft);
    atomic_store(&overlaps->finished, true);
    return NULL;
}

/* Waits for the search, if there is one, and takes its answer. */
static bool collect(carom_overlaps *overlaps) {
    if (!overlaps->searching) return true;
    pthread_join(overlaps->thread, NULL);
    overlaps->searching = false;
    if (!overlaps->succeeded) return false;
    const carom_flags old = overlaps->answer;
    overlaps->answer = overlaps->draft;
    overlaps->draft = old;
    return true;
}

static bool start(carom_overlaps *overlaps, carom_heap *heap, const carom_region_list *list) {
    if (!carom_assign(heap, &overlaps->question.regions, &list->regions)) return false;
    if (!carom_assign(heap, &overlaps->question.owners, &list->owners)) return false;
    if (!carom_resize(heap, &overlaps->draft, list->regions.count)) return false;
    atomic_store(&overlaps->finished, false);
    overlaps->searching = pthread_create(&overlaps->thread, NULL, search_in_background, overlaps) == 0;
    return overlaps->searching;
}

bool carom_overlaps_update(carom_overlaps *overlaps, carom_heap *heap, const carom_region_list *list,
                           bool may_be_late) {
    const bool late = may_be_late && list->regions.count > MOST_AT_ONCE;
    if (late && overlaps->searching && !atomic_load(&overlaps->finished)) return true;
    if (!collect(overlaps)) return false;
    if (late && start(overlaps, heap, list)) return true;
    return carom_resize(heap, &overlaps->answer, list->regions.count) && search(list, &overlaps->answer);
}

void carom_overlaps_free(carom_overlaps *overlaps, carom_heap *heap) {
    collect(overlaps);
    carom_free(heap, &overlaps->answer);
    carom_free(heap, &overlaps->draft);
    carom_region_list_free(&overlaps->question, heap);
}
