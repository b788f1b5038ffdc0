#include "geometry/patch/polygon.h"

/* One step of Sutherland and Hodgman's clipping: keeps what has outward . x <= limit. Returns the polygon itself if it
 * loses nothing, and otherwise `spare`. */
static carom_clip_polygon *cut(carom_clip_polygon *polygon, vec3s outward, float limit, carom_clip_polygon *spare) {
    enum { ROOM = 2 * CAROM_PIECE_CORNERS };
    const uint32_t count = polygon->count;
    float beyond[ROOM], furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        beyond[i] = v3_dot(outward, polygon->corners[i]) - limit;
        furthest = max_of(beyond[i], furthest);
    }
    if (furthest <= 0) return polygon;

    uint32_t kept = 0;
    for (uint32_t i = 0, before = count - 1; i < count && kept + 2 <= ROOM; before = i++) {
        const bool inside = beyond[i] <= 0, closes_a_segment = count == 2 && i == 0;
        if (inside != (beyond[before] <= 0) && !closes_a_segment) {
            const vec3s start = polygon->corners[before], span = v3_sub(polygon->corners[i], start);
            spare->corners[kept++] = v3_add_scaled(start, span, beyond[before] / (beyond[before] - beyond[i]));
        }
        spare->corners[kept] = polygon->corners[i];
        kept += inside;
    }
    spare->count = kept;
    return spare;
}

const carom_clip_polygon *carom_polygon_keep_over(const carom_clip_polygon *face, vec3s up, float slop,
                                                  carom_clip_polygon *polygon, carom_clip_polygon *spare) {
    vec3s start = face->corners[face->count - 1];
    for (uint32_t i = 0; i < face->count && polygon->count > 0; i++) {
        const vec3s outward = v3_cross(v3_sub(face->corners[i], start), up);
        const float limit = v3_dot(outward, start) + slop * v3_length(outward);
        if (cut(polygon, outward, limit, spare) == spare) {
            carom_clip_polygon *used = polygon;
            polygon = spare;
            spare = used;
        }
        start = face->corners[i];
    }
    return polygon;
}
