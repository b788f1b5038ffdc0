// A vertex and the instance that it belongs to: carom_vertex and carom_placement in src/render/batch.h.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 instance_rotation;
layout(location = 5) in vec4 instance_place; // w is the rounding
layout(location = 6) in vec3 instance_scale;
layout(location = 7) in uvec4 instance_paint; // sRGB, then the pattern and flags

invariant gl_Position; // one pass tests for equality with the depths of another

const uint PATTERN_BITS = 3u;
const uint ASLEEP = 4u;
const uint HIGHLIGHTED = 8u;

// A primitive is a core that is stretched and then inflated along its normals. That way one mesh serves all spheres,
// one all capsules, and one all boxes with their bevels.
vec3 local_position() {
    return vertex_position * instance_scale + vertex_normal * instance_place.w;
}

vec3 local_normal() {
    return instance_place.w > 0.0 ? vertex_normal : normalize(vertex_normal / instance_scale);
}

vec3 to_world(vec3 local) {
    return instance_place.xyz + rotate(instance_rotation, local);
}

// Linear colour, and a tint for apply_tint(): 1 when asleep, -1 when highlighted.
vec4 instance_color() {
    vec3 encoded = vec3(instance_paint.rgb) / 255.0;
    vec3 linear = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
    return vec4(linear, (instance_paint.a & HIGHLIGHTED) != 0u ? -1.0 : float((instance_paint.a & ASLEEP) != 0u));
}
