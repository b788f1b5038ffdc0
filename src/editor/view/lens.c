#include "editor/view/lens.h"

#include "geometry/vector.h"

static const float nearest_depth = 1e-4f;

static float scale_at_depth(const carom_lens *lens, float depth) {
    const float per_point = 2 * lens->half_height / max_of(lens->size.y, 1);
    return lens->orthographic ? per_point : per_point * max_of(depth, nearest_depth);
}

float carom_lens_depth(const carom_lens *lens, vec3s place) {
    return v3_dot(v3_sub(place, lens->position), lens->forward);
}

float carom_lens_metres_per_point(const carom_lens *lens, vec3s place) {
    return scale_at_depth(lens, carom_lens_depth(lens, place));
}

carom_line carom_lens_line(const carom_lens *lens, vec2s pointer) {
    const float scale = scale_at_depth(lens, 1);
    const vec3s across = v3_scale(lens->right, (pointer.x - 0.5f * lens->size.x) * scale);
    const vec3s offset = v3_add_scaled(across, lens->up, (0.5f * lens->size.y - pointer.y) * scale);
    if (lens->orthographic) return (carom_line){v3_add(lens->position, offset), lens->forward};
    return (carom_line){lens->position, v3_unit_or(v3_add(lens->forward, offset), lens->forward)};
}

vec3s carom_lens_sight(const carom_lens *lens, vec3s place) {
    return lens->orthographic ? lens->forward : v3_unit_or(v3_sub(place, lens->position), lens->forward);
}

static vec2s screen_point(const carom_lens *lens, vec3s place) {
    const vec3s offset = v3_sub(place, lens->position);
    const float scale = carom_lens_metres_per_point(lens, place);
    return (vec2s){{0.5f * lens->size.x + v3_dot(offset, lens->right) / scale,
                    0.5f * lens->size.y - v3_dot(offset, lens->up) / scale}};
}

bool carom_lens_project(const carom_lens *lens, vec3s place, vec2s *point) {
    if (!lens->orthographic && carom_lens_depth(lens, place) < nearest_depth) return false;
    *point = screen_point(lens, place);
    return true;
}

bool carom_lens_on_plane(const carom_lens *lens, vec2s pointer, vec3s through, vec3s normal, vec3s *place) {
    /* Nearer to the horizon than this, one point of the screen covers too much of the plane to aim with. */
    const float least_slope = 0.005f;
    const carom_line line = carom_lens_line(lens, pointer);
    const float slope = v3_dot(line.direction, normal);
    if (fabsf(slope) < least_slope) return false;
    const float distance = v3_dot(v3_sub(through, line.origin), normal) / slope;
    if (!lens->orthographic && distance <= 0) return false;
    const vec3s met = v3_add_scaled(line.origin, line.direction, distance);
    *place = v3_add_scaled(met, normal, v3_dot(v3_sub(through, met), normal)); /* undoes the rounding */
    return true;
}

static vec3s between(vec3s from, vec3s to, float fraction) {
    return v3_add_scaled(from, v3_sub(to, from), fraction);
}

/* Moves an end that is behind the view along its segment until it is in front. */
static vec3s clip_end(const carom_lens *lens, vec3s end, vec3s other) {
    const float depth = carom_lens_depth(lens, end);
    if (depth >= nearest_depth) return end;
    const float other_depth = carom_lens_depth(lens, other);
    return between(end, other, (0.01f * other_depth - depth) / (other_depth - depth));
}

float carom_lens_gap(const carom_lens *lens, vec2s pointer, vec3s from, vec3s to, vec3s *nearest) {
    if (!lens->orthographic) {
        if (max_of(carom_lens_depth(lens, from), carom_lens_depth(lens, to)) < nearest_depth) return INFINITY;
        from = clip_end(lens, from, to);
        to = clip_end(lens, to, from);
    }
    const vec2s start = screen_point(lens, from);
    const vec2s end = screen_point(lens, to);
    const vec3s span = v3(end.x - start.x, end.y - start.y, 0);
    const vec3s offset = v3(pointer.x - start.x, pointer.y - start.y, 0);
    const float along = clamp_to(v3_dot(offset, span) / max_of(v3_length2(span), FLT_MIN), 0, 1);

    /* In perspective the far half of a segment appears the shorter. */
    const float towards_end = along * carom_lens_metres_per_point(lens, from);
    const float towards_start = (1 - along) * carom_lens_metres_per_point(lens, to);
    *nearest = between(from, to, towards_end / (towards_end + towards_start));
    return v3_length(v3_add_scaled(offset, span, -along));
}
