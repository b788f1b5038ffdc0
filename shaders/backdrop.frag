// The sky and the endless ground. They fill what the scene leaves empty and never hide any of it, so a floor that
// lies in the ground's plane has nothing to fight with.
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

vec3 sky(vec3 direction) {
    vec3 color = sky_color(direction) + SUNLIGHT * smoothstep(0.9994, 0.9998, dot(direction, to_sun));
#ifdef FULL_QUALITY
    color = add_clouds(color, direction);
#endif
    return color;
}

// Lines about a pixel wide, which fade out before they crowd together. `blur` is a pixel's extent on the ground.
float grid_lines(vec2 point, vec2 blur, float spacing) {
    vec2 away = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
    vec2 lines = clamp(1.1 - away / blur, 0.0, 1.0) * clamp(1.0 - 6.0 * blur / spacing, 0.0, 1.0);
    return max(lines.x, lines.y);
}

vec3 ground_albedo(vec2 point) {
    vec2 blur = fwidth(point) + 1e-20;
    vec2 shifted = point + grid_shift;
    float fine = grid_lines(shifted, blur, grid_spacing) * mix(0.4, 0.0, grid_fade);
    float middle = grid_lines(shifted, blur, 10.0 * grid_spacing) * mix(1.0, 0.4, grid_fade);
    float coarse = grid_lines(shifted, blur, 100.0 * grid_spacing);
    vec3 albedo = GROUND_ALBEDO * (1.0 + 0.8 * grid_opacity * max(fine, max(middle, coarse)));

    vec2 axes = clamp(1.3 - abs(point - world_origin) / blur, 0.0, 1.0) * 0.7 * grid_opacity;
    albedo = mix(albedo, vec3(0.5, 0.13, 0.12), axes.y);
    return mix(albedo, vec3(0.1, 0.22, 0.6), axes.x);
}

void main() {
    vec3 direction = normalize(view_ray(screen));

    // The ground is worked out for every pixel, since derivatives need the neighbours to have done the same.
    vec3 position = direction * (abs(ground_height) / max(-direction.y, 1e-5));
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 ground = shade(Surface(position, UP, UP, ground_albedo(position.xz), 1.0, 0.0));

    vec3 air = sky(direction);
    vec3 color = ground_height < 0.0 ? mix(air, ground, smoothstep(0.0, 0.02, -direction.y)) : air;

    // A little noise hides the steps in smooth gradients.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fragment = vec4(to_display(color) + dither / 255.0, 1.0);
}
