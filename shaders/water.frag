// The surface of water, found by casting each pixel's ray at it. What lies beneath was tinted as it was drawn.
// The effect is a Water, and then how far the current has carried the ripples.
in vec2 screen;

out vec4 fragment;

// The slope of a few waves. Each fades out before it is as short as a pixel, which is `blur` long.
vec2 ripples(vec2 point, float blur) {
    const vec3 WAVES[6] = vec3[](vec3(2.25, 0.75, 1.1), vec3(-1.5, 3.25, 1.4), vec3(5.5, -2.75, 1.9),
                                 vec3(3.75, 8.5, 2.3), vec3(-13.0, 5.25, 2.9), vec3(11.5, 17.75, 3.6));
    vec2 slope = vec2(0.0);
    float bend = 0.0; // each wave shifts the next, which hides their regularity
    for (int i = 0; i < 6; i++) {
        float phase = 2.0 * dot(WAVES[i].xy, point) - WAVES[i].z * time + 1.4 * bend;
        float crowding = length(WAVES[i].xy);
        bend = cos(phase);
        slope += WAVES[i].xy * (bend * saturate(1.0 - 1.5 * crowding * blur) / crowding);
    }
    return 0.032 * slope;
}

// Seen square on, water is a flat wash over the backdrop, and over whatever is not in front of it.
void draw_flat() {
    vec3 start = view_ray(screen) - view_forward;
    vec2 span = span_in_box(start, view_forward, effect[0].xyz, effect[1].xyz);
    if (span.x > span.y) discard;
    gl_FragDepth = 1.0;
    fragment = 0.4 * vec4(0.15, 0.45, 0.65, 1.0);
}

void main() {
    if (orthographic) {
        draw_flat();
        return;
    }
    vec3 ray = normalize(view_ray(screen));
    float distance = effect[1].y / ray.y;
    vec3 position = ray * distance;
    if (!(distance > 0.0) || position.xz != clamp(position.xz, effect[0].xz, effect[1].xz)) discard;
    vec4 clip = clip_from_world * vec4(position, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;

    float scale = effect[0].w;
    vec2 slope = ripples((position.xz - effect[2].xz) / scale, pixel_angle * distance / (abs(ray.y) * scale));
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);

    // More than true water mirrors when seen from above, so that the surface always shows.
    float grazing = 1.0 - abs(dot(ray, normal));
    float mirroring = mix(0.1, 0.85, grazing * grazing * grazing * grazing);
    float sun = sun_visibility(position, vec3(0.0, 1.0, 0.0));
    float glint = sun * pow(saturate(dot(mirrored, to_sun)), 300.0);
    float sheen = sun * saturate(0.4 + 5.0 * dot(-slope, to_sun.xz));
    vec3 reflected = to_display(add_haze(sky_color(mirrored), distance));
    vec3 color = mirroring * reflected + (1.0 - mirroring) * sheen * vec3(0.04, 0.1, 0.11) + glint;
    fragment = vec4(color, mix(mirroring, 1.0, 0.12 * (1.0 - sun)));
}
