#include "physics/builder/drawing.h"

enum { DEFAULT_SEGMENTS = 16, HALVINGS = 32 };

/* A slack rope is laid out as it would hang: the pull along the span is the same in every segment, and the pull
 * across it changes by one particle's weight at each. `sag` is that change, over the pull along the span. */
static vec3s heading(vec3s along, vec3s down, float sag, uint32_t segment, uint32_t segments) {
    return v3_unit_or(v3_add_scaled(along, down, sag * ((float)(segments - 1) / 2 - (float)segment)), along);
}

static float find_sag(float span_share, uint32_t segments) {
    const vec3s along = v3(1, 0, 0), down = v3(0, 1, 0);
    float low = 0, high = 1; /* of sag / (1 + sag), which has bounds */
    for (int i = 0; i < HALVINGS; i++) {
        const float middle = min_of((low + high) / 2, 0.999f);
        float reach = 0;
        for (uint32_t segment = 0; segment < segments; segment++) {
            reach += heading(along, down, middle / (1 - middle), segment, segments).x;
        }
        if (reach > span_share * (float)segments) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low / (1 - low);
}

static bool check(const carom_rope_desc *desc, float span, carom_error *error) {
    if (!carom_check_vector("rope", "start", desc->start, error) ||
        !carom_check_vector("rope", "end", desc->end, error) ||
        !carom_check_positive("rope", "the distance between its ends", span, error) ||
        !carom_check_not_negative("rope", "length", desc->length, error)) {
        return false;
    }
    return desc->length == 0 || desc->length >= 0.9999f * span ||
           carom_fail(error, CAROM_ERROR_INVALID, "rope: length is %g, but its ends are %g apart", desc->length, span);
}

carom_blueprint *carom_blueprint_rope(const carom_rope_desc *desc, carom_error *error) {
    const float span = v3_length(v3_sub(desc->end, desc->start));
    if (!check(desc, span, error)) return NULL;
    const uint32_t segments = desc->segments > 0 ? desc->segments : DEFAULT_SEGMENTS;
    const float length = max_of(desc->length, span), spacing = length / (float)segments;
    const float radius = min_of(spacing / 3, CAROM_DEFAULT_PARTICLE_RADIUS);
    carom_drawing *drawing =
        carom_drawing_begin(&(carom_drawing_desc){"rope", &desc->build, segments + 1ULL, segments, radius}, error);
    if (!drawing) return NULL;

    const vec3s along = v3_scale(v3_sub(desc->end, desc->start), 1 / span);
    const vec3s down = v3_unit_or(v3_add_scaled(v3(0, -1, 0), along, along.y), v3(1, 0, 0));
    const float sag = length > span ? find_sag(span / length, segments) : 0;
    vec3s offset = v3_zero();
    for (uint32_t i = 0; i < segments; i++) {
        carom_draw_particle(drawing, v3_add(desc->start, offset), i == 0 && (desc->pins & CAROM_PIN_START), "%u", i);
        carom_stick_desc *stick = carom_draw_stick(drawing, i, i + 1);
        if (sag > 0) stick->length = spacing;
        offset = v3_add_scaled(offset, heading(along, down, sag, i, segments), spacing);
    }
    carom_draw_particle(drawing, desc->end, desc->pins & CAROM_PIN_END, "%u", segments);
    return carom_drawing_finish(drawing);
}
