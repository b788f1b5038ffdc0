#include "physics/structure/labels.h"

#include <string.h>

static uint32_t *bucket_of(const carom_labels *labels, const char *name) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *name != '\0'; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619U;
    }
    return &labels->buckets.items[hash % labels->buckets.count];
}

const char *carom_labels_get(const carom_labels *labels, uint32_t slot) {
    if (slot >= labels->entries.count || labels->entries.items[slot].start == CAROM_NONE) return "";
    return &labels->text.items[labels->entries.items[slot].start];
}

uint32_t carom_labels_find(const carom_labels *labels, const char *name) {
    if (!name || labels->buckets.count == 0) return CAROM_NONE;
    uint32_t slot = *bucket_of(labels, name);
    while (slot != CAROM_NONE && strcmp(carom_labels_get(labels, slot), name) != 0) {
        slot = labels->entries.items[slot].next;
    }
    return slot;
}

void carom_labels_clear(carom_labels *labels, uint32_t slot) {
    const char *name = carom_labels_get(labels, slot);
    if (*name == '\0') return;
    uint32_t *link = bucket_of(labels, name);
    while (*link != slot) {
        link = &labels->entries.items[*link].next;
    }
    *link = labels->entries.items[slot].next;
    labels->entries.items[slot].start = CAROM_NONE;
}

/* There must be room. */
static void enter(carom_labels *labels, uint32_t slot, const char *name) {
    while (labels->entries.count <= slot) {
        carom_append(&labels->entries, ((carom_label_entry){CAROM_NONE, CAROM_NONE}));
    }
    uint32_t *bucket = bucket_of(labels, name);
    const size_t size = strlen(name) + 1;
    labels->entries.items[slot] = (carom_label_entry){(uint32_t)labels->text.count, *bucket};
    *bucket = slot;
    memcpy(&labels->text.items[labels->text.count], name, size);
    labels->text.count += size;
}

static void release(carom_heap *heap, carom_labels *labels) {
    carom_free(heap, &labels->text);
    carom_free(heap, &labels->entries);
    carom_free(heap, &labels->buckets);
}

/* Moves the names that are in use to roomier arrays, with a new one for `slot`. */
static bool grow_and_enter(carom_heap *heap, carom_labels *labels, uint32_t slot, const char *name) {
    const size_t slots = 2 * (slot < labels->entries.count ? labels->entries.count : (size_t)slot + 1);
    size_t bytes = strlen(name) + 1;
    for (uint32_t i = 0; i < labels->entries.count; i++) {
        bytes += strlen(carom_labels_get(labels, i)) + 1;
    }
    carom_labels grown = {0};
    if (2 * bytes >= CAROM_NONE || !carom_reserve(heap, &grown.text, 2 * bytes) ||
        !carom_reserve(heap, &grown.entries, slots) || !carom_resize(heap, &grown.buckets, slots + 1)) {
        release(heap, &grown);
        return false;
    }
    memset(grown.buckets.items, 0xff, grown.buckets.count * sizeof *grown.buckets.items);
    for (uint32_t i = 0; i < labels->entries.count; i++) {
        if (i != slot && *carom_labels_get(labels, i) != '\0') enter(&grown, i, carom_labels_get(labels, i));
    }
    enter(&grown, slot, name);
    release(heap, labels);
    *labels = grown;
    return true;
}

bool carom_labels_set(carom_heap *heap, carom_labels *labels, uint32_t slot, const char *name) {
    if (!name) name = "";
    if (strcmp(name, carom_labels_get(labels, slot)) == 0) return true;
    const bool fits = labels->text.count + strlen(name) < labels->text.capacity && slot < labels->entries.capacity &&
                      slot < labels->buckets.count;
    if (*name != '\0' && !fits) return grow_and_enter(heap, labels, slot, name);
    carom_labels_clear(labels, slot);
    if (*name != '\0') enter(labels, slot, name);
    return true;
}
