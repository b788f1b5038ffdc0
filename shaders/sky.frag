// The sky, wherever the scene leaves it in view.
in vec2 screen;

out vec4 fragment;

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
    color = through_water(color, direction * haze_distance);
    fragment = vec4(to_display(color) + dither(), 1.0);
}
