// Patterns for bodies that have no model, so that their turning shows. Each is filtered over `blur`, the width of a
// pixel on the surface, and is given in the shape's own frame. The numbers are carom_pattern in src/render/batch.h.
const float OCTANTS = 0.0;
const float PANELS = 1.0;
const float TILES = 2.0;

vec3 paint_octants(vec3 color, vec3 point, float blur) {
    vec3 side = clamp(point / blur, -1.0, 1.0);
    float peak = max(color.r, max(color.g, color.b));
    vec3 pale = mix(color, vec3(min(2.0 * peak + 0.02, 1.0)), 0.15);
    return mix(0.88 * color, pale, 0.5 + 0.5 * side.x * side.y * side.z);
}

// A darker frame around each face of a box.
vec3 paint_panels(vec3 color, vec3 point, vec3 half_size, float blur) {
    vec3 inset = half_size - abs(point);
    float from_edge = max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z)); // the median
    float frame = 0.16 * min(half_size.x, min(half_size.y, half_size.z));
    return color * mix(0.74, 1.0, saturate((from_edge - frame) / blur + 0.5));
}

// Squares of a metre, for floors and walls.
vec3 paint_tiles(vec3 color, vec3 point, vec3 normal, float blur) {
    vec3 lean = abs(normal);
    vec2 across = lean.y >= max(lean.x, lean.z) ? point.xz : lean.x > lean.z ? point.zy : point.xy;
    vec2 wave = abs(fract(0.5 * across + 0.25) - 0.5) * 2.0 - 0.5;
    vec2 side = clamp(wave / blur, -1.0, 1.0);
    return color * (1.0 + 0.07 * side.x * side.y);
}

vec3 apply_tint(vec3 color, float tint) {
    return tint < 0.0 ? mix(color, vec3(1.0, 0.42, 0.06), 0.22) : mix(color, vec3(0.07, 0.16, 0.5), 0.75 * tint);
}
