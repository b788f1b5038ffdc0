#include "render/binding.h"

#include <stdlib.h>

#include "geometry/aabb.h"

/* One more than the influences is found, since its distance is where their weights reach zero. */
enum { NEIGHBOURS = CAROM_INFLUENCES + 1 };

typedef struct neighbours {
    uint32_t indices[NEIGHBOURS];
    float distances2[NEIGHBOURS]; /* nearest first; infinite where there are too few */
} neighbours;

static void offer(neighbours *found, uint32_t index, float distance2) {
    for (int i = NEIGHBOURS - 1; i >= 0 && distance2 < found->distances2[i]; i--) {
        if (i + 1 < NEIGHBOURS) {
            found->indices[i + 1] = found->indices[i];
            found->distances2[i + 1] = found->distances2[i];
        }
        found->indices[i] = index;
        found->distances2[i] = distance2;
    }
}

static size_t first_beyond(const carom_binder *binder, float key) {
    size_t low = 0;
    for (size_t high = binder->bones.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (binder->bones.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Sweeps outwards along the axis both ways, until the distance along it alone is too great. */
static neighbours nearest_to(const carom_binder *binder, vec3s point) {
    neighbours found = {0};
    for (int i = 0; i < NEIGHBOURS; i++) {
        found.distances2[i] = INFINITY;
    }
    const float key = point.raw[binder->axis];
    const ptrdiff_t start = (ptrdiff_t)first_beyond(binder, key), count = (ptrdiff_t)binder->bones.count;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        for (ptrdiff_t i = way < 0 ? start - 1 : start; i >= 0 && i < count; i += way) {
            const carom_sorted_bone *bone = &binder->bones.items[i];
            if (square(bone->key - key) > found.distances2[NEIGHBOURS - 1]) break;
            offer(&found, bone->index, v3_length2(v3_sub(bone->rest, point)));
        }
    }
    return found;
}

static int compare_bones(const void *a, const void *b) {
    const carom_sorted_bone *first = a, *second = b;
    if (first->key != second->key) return first->key < second->key ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* A third of the particles' spacing bends smoothly. The model's size sets a floor, which bounds the triangles. */
static float longest_edge_for(const carom_binder *binder) {
    const carom_skin_desc *desc = &binder->mapping->desc;
    float spacing = 0;
    for (size_t i = 0; i < binder->bones.count; i++) {
        spacing += sqrtf(nearest_to(binder, binder->bones.items[i].rest).distances2[1]) / (float)binder->bones.count;
    }
    const float size = v3_length(v3_mul(aabb_size(desc->model->aabb), desc->scale));
    return max_of(spacing / 3, size / 100);
}

bool carom_binder_begin(carom_binder *binder, carom_heap *heap, const carom_mapping *mapping) {
    const vec3s *rest = mapping->rest.items;
    const size_t count = mapping->rest.count;
    *binder = (carom_binder){.mapping = mapping,
                             .axis = aabb_longest_axis(carom_region_fit(CAROM_REGION_AABB, rest, count).aabb)};
    if (!carom_resize(heap, &binder->bones, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s place = v3_sub(rest[i], rest[0]);
        binder->bones.items[i] = (carom_sorted_bone){place, place.raw[binder->axis], i};
    }
    qsort(binder->bones.items, count, sizeof(carom_sorted_bone), compare_bones);
    binder->longest_edge = longest_edge_for(binder);
    return true;
}

void carom_binder_free(carom_binder *binder, carom_heap *heap) {
    carom_free(heap, &binder->bones);
}

/* Franke and Little's weights, (1 / d - 1 / R)^2: a vertex at a particle follows that alone, and a particle's weight is
 * zero just as it stops being among the nearest. The shader divides by their sum. */
static carom_bound_vertex bind(carom_binder *binder, const carom_vertex *vertex, uint32_t owner) {
    carom_bound_vertex bound = {.position = vertex->position, .normal = vertex->normal, .owner = owner};
    const neighbours found = nearest_to(binder, vertex->position);
    const float nearest = max_of(sqrtf(found.distances2[0]), FLT_MIN);
    const float cutoff = 0.999f * nearest / max_of(sqrtf(found.distances2[CAROM_INFLUENCES]), nearest);
    for (int i = 0; i < CAROM_INFLUENCES && isfinite(found.distances2[i]); i++) {
        const float distance = max_of(sqrtf(found.distances2[i]), nearest);
        bound.bones[i] = found.indices[i];
        bound.weights[i] = square(nearest / distance - cutoff);
        binder->reach = max_of(binder->reach, distance);
    }
    return bound;
}

typedef struct triangle {
    carom_vertex corners[3];
} triangle;

static void add_triangle(carom_binder *binder, const triangle *added, carom_draft_mesh *draft,
                         carom_bound_vertices *bound) {
    const uint32_t first = (uint32_t)draft->vertices.count;
    carom_draft_mesh_add_triangle(draft, first, first + 1, first + 2);
    if (!carom_reserve_more(&draft->heap, &draft->vertices, 3) || !carom_reserve_more(&draft->heap, bound, 3)) {
        draft->out_of_memory = true;
    }
    if (draft->out_of_memory) return;

    const carom_vertex *corners = added->corners;
    const vec3s middle =
        v3_scale(v3_add(corners[0].position, v3_add(corners[1].position, corners[2].position)), 1.0f / 3);
    const uint32_t owner = nearest_to(binder, middle).indices[0];
    for (int i = 0; i < 3; i++) {
        carom_append(&draft->vertices, corners[i]);
        carom_append(bound, bind(binder, &corners[i], owner));
    }
}

static carom_vertex halfway(const carom_vertex *a, const carom_vertex *b) {
    carom_vertex middle = {
        .position = v3_scale(v3_add(a->position, b->position), 0.5f),
        .normal = v3_unit_or(v3_add(a->normal, b->normal), a->normal),
        .uv = {{0.5f * (a->uv.x + b->uv.x), 0.5f * (a->uv.y + b->uv.y)}},
    };
    for (int channel = 0; channel < 4; channel++) {
        middle.color[channel] = (uint16_t)((a->color[channel] + b->color[channel]) / 2);
    }
    return middle;
}

static float edge_length(const triangle *whole, int edge) {
    return v3_length(v3_sub(whole->corners[(edge + 1) % 3].position, whole->corners[edge].position));
}

static int longest_edge_of(const triangle *whole) {
    const int longer = edge_length(whole, 1) > edge_length(whole, 0) ? 1 : 0;
    return edge_length(whole, 2) > edge_length(whole, longer) ? 2 : longer;
}

/* Whether an edge is halved depends on its length alone, so the triangles on both sides agree and leave no crack. */
static void split(carom_binder *binder, triangle whole, carom_draft_mesh *draft, carom_bound_vertices *bound) {
    enum { MOST_WAITING = 40 };
    triangle waiting[MOST_WAITING];
    waiting[0] = whole;
    for (int count = 1; count > 0 && !draft->out_of_memory;) {
        triangle *last = &waiting[count - 1];
        const int edge = longest_edge_of(last), end = (edge + 1) % 3;
        if (count == MOST_WAITING || !(edge_length(last, edge) > binder->longest_edge)) {
            add_triangle(binder, last, draft, bound);
            count--;
            continue;
        }
        const carom_vertex middle = halfway(&last->corners[edge], &last->corners[end]);
        waiting[count] = *last;
        waiting[count++].corners[edge] = middle;
        last->corners[end] = middle;
    }
}

static carom_vertex at_rest(const carom_mapping *mapping, carom_vertex vertex) {
    const carom_skin_desc *desc = &mapping->desc;
    const vec3s scale = desc->scale, normal = vertex.normal;
    const vec3s origin = v3_sub(desc->pose.position, desc->rest[0]);
    const vec3s stretched = v3_unit_or(v3(normal.x / scale.x, normal.y / scale.y, normal.z / scale.z), normal);
    vertex.position = v3_add(origin, quat_rotate(desc->pose.rotation, v3_mul(vertex.position, scale)));
    vertex.normal = quat_rotate(desc->pose.rotation, stretched);
    return vertex;
}

void carom_binder_add_mesh(carom_binder *binder, const carom_model_mesh *mesh, carom_draft_mesh *draft,
                           carom_bound_vertices *bound) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        triangle whole;
        for (size_t corner = 0; corner < 3; corner++) {
            whole.corners[corner] = at_rest(binder->mapping, carom_vertex_of(mesh, mesh->triangles[3 * i + corner]));
        }
        split(binder, whole, draft, bound);
    }
}
