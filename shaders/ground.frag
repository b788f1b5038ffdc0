// The endless ground. It fills what the scene leaves empty and never hides any of it, so a floor that lies in the same
// plane has nothing to fight with.
in vec2 screen;

out vec4 fragment;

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
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 direction = normalize(view_ray(screen));
    vec3 position = direction * (-ground_height / max(-direction.y, 1e-5));
    vec3 color = shade(Surface(position, UP, UP, ground_albedo(position.xz), 1.0, 0.0));
    color = mix(sky_color(direction), color, smoothstep(0.0, 0.02, -direction.y));
    fragment = vec4(to_display(color) + dither(), 1.0);
}
