// The sky, wherever the scene leaves it in view.
in vec2 screen;

out vec4 fragment;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096);
    uint mixed = (bits.x * 0x9E3779B1u) ^ (bits.y * 0x85EBCA77u);
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    return float(mixed >> 8) / 16777216.0;
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = smoothstep(0.0, 1.0, point - cell);
    float lower = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), within.x);
    float upper = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), within.x);
    return mix(lower, upper, within.y);
}

vec3 add_clouds(vec3 color, vec3 direction) {
    vec2 point = direction.xz / (abs(direction.y) + 0.14) * 1.1;
    float density = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
        density += weight * noise(point);
        point = mat2(1.6, 1.2, -1.2, 1.6) * point + 7.0;
    }
    float cover = smoothstep(0.48, 0.8, density) * smoothstep(0.0, 0.16, direction.y);
    return mix(color, vec3(1.0, 0.98, 0.96), 0.85 * cover);
}

void main() {
    vec3 direction = normalize(view_ray(screen));
    vec3 color = sky_color(direction) + SUNLIGHT * smoothstep(0.9994, 0.9998, dot(direction, to_sun));
#ifdef FULL_QUALITY
    color = add_clouds(color, direction);
#endif
    fragment = vec4(to_display(color) + dither(), 1.0);
}
