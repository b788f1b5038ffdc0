#include "model/collider/solid.h"

#include <string.h>

#include "geometry/triangle_overlap.h"

static bool build_tree(carom_heap *heap, carom_solid *solid) {
    const size_t count = carom_surface_triangle_count(solid->surface);
    CAROM_ARRAY(carom_box_item) items = {0};
    bool done = carom_resize(heap, &items, count) && carom_resize(heap, &solid->triangles, count);
    for (uint32_t i = 0; done && i < count; i++) {
        vec3s corners[3];
        carom_surface_triangle(solid->surface, i, corners);
        items.items[i] = (carom_box_item){triangle_bounds(corners), i};
    }
    done = done && carom_box_tree_build(&solid->tree, heap, items.items, (uint32_t)count);
    for (size_t i = 0; done && i < count; i++) {
        solid->triangles.items[i] = items.items[i].id;
    }
    carom_free(heap, &items);
    return done;
}

bool carom_solid_build(carom_heap *heap, const carom_surface *surface, carom_solid *solid) {
    solid->surface = surface;
    return build_tree(heap, solid) && carom_lattice_build(heap, surface, &solid->lattice) &&
           carom_resize(heap, &solid->tangents, solid->lattice.nodes.count);
}

void carom_solid_free(carom_heap *heap, carom_solid *solid) {
    carom_box_tree_free(&solid->tree, heap);
    carom_free(heap, &solid->triangles);
    carom_free(heap, &solid->lattice.nodes);
    carom_free(heap, &solid->tangents);
}

static vec3s nearest_on(const carom_solid *solid, uint32_t item, vec3s point) {
    vec3s corners[3];
    carom_surface_triangle(solid->surface, solid->triangles.items[item], corners);
    return triangle_point(corners, triangle_nearest(corners, point));
}

/* May settle for a point that is further than the nearest by the share `leeway`, which spares most of the search. */
static vec3s find_nearest(carom_solid *solid, vec3s point, float leeway) {
    vec3s nearest = nearest_on(solid, solid->last_nearest, point);
    float least = v3_length(v3_sub(nearest, point));
    carom_ranked_walk walk;
    carom_ranked_walk_begin(&walk, &solid->tree, &(carom_probe){.kind = CAROM_PROBE_DISTANCE, .box = {point, point}});
    for (uint32_t item; carom_ranked_walk_next(&walk, least * (1 - leeway), &item);) {
        const vec3s place = nearest_on(solid, item, point);
        const float distance = v3_length(v3_sub(place, point));
        if (distance >= least) continue;
        least = distance;
        nearest = place;
        solid->last_nearest = item;
    }
    return nearest;
}

vec3s carom_solid_nearest(carom_solid *solid, vec3s point) {
    return find_nearest(solid, point, 0);
}

static void find_tangent(carom_solid *solid, uint32_t node) {
    solid->lattice.nodes.items[node] |= CAROM_NODE_MEASURED;
    solid->tangents.items[node] = f4_all(0);
    if (solid->lattice.nodes.items[node] & CAROM_NODE_INSIDE) return;
    const vec3s place = carom_lattice_place(&solid->lattice, node);
    const vec3s nearest = find_nearest(solid, place, 0.005f), away = v3_sub(place, nearest);
    const float distance = v3_length(away);

    /* So near the surface, the direction is only rounding. */
    const vec3s normal = distance > 2e-5f ? v3_scale(away, 1 / distance) : v3_zero();
    solid->tangents.items[node] = (float4){normal.x, normal.y, normal.z, v3_dot(normal, nearest)};
}

/* A solid is locally the space behind its tangent planes, so the distance is the greatest height over those of the
 * nodes around. Blending the nodes' distances instead would round off edges and lose thin walls. */
float carom_solid_distance(carom_solid *solid, vec3s point, vec3s *outwards) {
    const carom_lattice *lattice = &solid->lattice;
    const uint32_t first = carom_lattice_cell(lattice, point);
    const uint8_t *flags = lattice->nodes.items;
    const uint32_t row = lattice->strides[1], layer = lattice->strides[2];
    const uint32_t nodes[8] = {first,         first + 1,         first + row,         first + row + 1,
                               first + layer, first + layer + 1, first + layer + row, first + layer + row + 1};
    uint8_t shared = 0xFF;
    for (int i = 0; i < 8; i++) {
        shared &= flags[nodes[i]];
    }
    if (shared & CAROM_NODE_INSIDE) return 0;
    for (int i = 0; i < 8 && !(shared & CAROM_NODE_MEASURED); i++) {
        if (!(flags[nodes[i]] & CAROM_NODE_MEASURED)) find_tangent(solid, nodes[i]);
    }

    const float4 at = {point.x, point.y, point.z, -1};
    float most = 0;
    uint32_t best = first;
    for (int i = 0; i < 8; i++) {
        const float4 terms = solid->tangents.items[nodes[i]] * at;
        const float height = (terms[0] + terms[2]) + (terms[1] + terms[3]);
        best = height > most ? nodes[i] : best;
        most = max_of(most, height);
    }
    memcpy(outwards, &solid->tangents.items[best], sizeof *outwards);
    return most;
}
