#include "render/look.h"
#include "render/skinning.h"

static carom_look **bucket_of(const carom_look_cache *cache, const void *source) {
    const uint64_t hash = (uint64_t)(uintptr_t)source * 0x9E3779B97F4A7C15u;
    return &cache->buckets.items[(hash >> 32) & (cache->buckets.count - 1)];
}

static void add_to_bucket(carom_look_cache *cache, carom_look *look) {
    carom_look **bucket = bucket_of(cache, carom_look_source(look));
    look->next = *bucket;
    *bucket = look;
}

static void refill_buckets(carom_look_cache *cache) {
    for (size_t i = 0; i < cache->buckets.count; i++) {
        cache->buckets.items[i] = NULL;
    }
    for (size_t i = 0; i < cache->looks.count; i++) {
        add_to_bucket(cache, cache->looks.items[i]);
    }
}

static carom_look *find(const carom_look_cache *cache, const void *source) {
    carom_look *look = cache->buckets.count ? *bucket_of(cache, source) : NULL;
    while (look && carom_look_source(look) != source) {
        look = look->next;
    }
    return look;
}

static bool make_room(carom_look_cache *cache, carom_heap *heap) {
    if (!carom_reserve_more(heap, &cache->looks, 1)) return false;
    if (2 * cache->looks.count < cache->buckets.count) return true;
    if (!carom_resize(heap, &cache->buckets, cache->buckets.count ? 2 * cache->buckets.count : 64)) return false;
    refill_buckets(cache);
    return true;
}

/* There must be room. `look` may be NULL. */
static carom_look *adopt(carom_look_cache *cache, carom_look *look) {
    if (!look) return NULL;
    carom_append(&cache->looks, look);
    add_to_bucket(cache, look);
    return look;
}

carom_look *carom_look_cache_get(carom_look_cache *cache, carom_heap *heap, const carom_model *model,
                                 carom_shape *shape) {
    carom_look *look = find(cache, model ? (const void *)model : shape);
    if (!look && make_room(cache, heap)) {
        look = adopt(cache, model ? carom_look_of_model(heap, model, cache->budget) : carom_look_of_shape(heap, shape));
    }
    if (look) look->used = true;
    return look;
}

/* A skin borrows the textures of its model's look, which is marked as used along with it. */
carom_look *carom_look_cache_get_skin(carom_look_cache *cache, carom_heap *heap, carom_mapping *mapping) {
    const carom_model *model = mapping->desc.model;
    const carom_look *unbent = model ? carom_look_cache_get(cache, heap, model, NULL) : NULL;
    if (model && !unbent) return NULL;
    carom_look *look = find(cache, mapping);
    if (!look && make_room(cache, heap)) {
        look = adopt(cache, unbent ? carom_look_of_skin(heap, mapping, unbent) : carom_look_of_sheet(heap, mapping));
    }
    if (look) look->used = true;
    return look;
}

void carom_look_cache_sweep(carom_look_cache *cache, carom_heap *heap) {
    const size_t count = cache->looks.count;
    cache->looks.count = 0;
    for (size_t i = 0; i < count; i++) {
        carom_look *look = cache->looks.items[i];
        if (look->used) {
            look->used = false;
            carom_append(&cache->looks, look);
        } else {
            carom_look_destroy(heap, look);
        }
    }
    if (cache->looks.count < count) refill_buckets(cache);
}

void carom_look_cache_destroy(carom_look_cache *cache, carom_heap *heap) {
    for (size_t i = 0; i < cache->looks.count; i++) {
        carom_look_destroy(heap, cache->looks.items[i]);
    }
    carom_free(heap, &cache->looks);
    carom_free(heap, &cache->buckets);
}
