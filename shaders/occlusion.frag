// How open each pixel is to the sky, judged from the depths around it, after McGuire et al., "Scalable Ambient
// Obscurance" (2012). Each pixel of a 4 by 4 tile looks in other directions; with BLUR, the tile is averaged.
in vec2 screen;

uniform sampler2D depth_map;
uniform sampler2D occlusion_map;

out vec4 fragment;

vec3 position_at(ivec2 pixel) {
    vec3 ray = view_ray((vec2(pixel) + 0.5) * pixel_size * 2.0 - 1.0);
    float stored = texelFetch(depth_map, clamp(pixel, ivec2(0), last_pixel), 0).r;
    if (stored == 1.0) return ray * (abs(ground_height) / max(-ray.y, 1e-5));

    // Undoes the projection, whose depth row is (a * forward, b).
    float a = dot(vec3(clip_from_world[0].z, clip_from_world[1].z, clip_from_world[2].z), view_forward);
    return ray * (clip_from_world[3].z / (2.0 * stored - 1.0 - a));
}

#ifdef BLUR
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own_distance = length(position_at(pixel));
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; y++) {
        for (int x = -2; x < 2; x++) {
            ivec2 tap = clamp(pixel + ivec2(x, y), ivec2(0), last_pixel);
            float weight = max(1.0 - 25.0 * abs(length(position_at(tap)) / own_distance - 1.0), 1e-3);
            sum += weight * vec2(texelFetch(occlusion_map, tap, 0).r, 1.0);
        }
    }
    fragment = vec4(sum.x / sum.y);
}
#else
const int TAPS = 12;

// Towards the nearer neighbour, which is the likelier to lie on the same surface.
vec3 tangent(ivec2 pixel, ivec2 step, vec3 center) {
    vec3 ahead = position_at(pixel + step) - center;
    vec3 behind = center - position_at(pixel - step);
    return normalize(dot(ahead, ahead) < dot(behind, behind) ? ahead : behind);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 center = position_at(pixel);
    vec3 normal = normalize(cross(tangent(pixel, ivec2(1, 0), center), tangent(pixel, ivec2(0, 1), center)));
    float reach_in_pixels = 0.045 / pixel_size.y;
    float reach = 1.5 * reach_in_pixels * pixel_angle * dot(center, view_forward);
    int turn = (pixel.x & 3) + 4 * (pixel.y & 3);

    float hidden = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float outward = (float(i) + (float(turn * 7 & 15) + 0.5) / 16.0) / float(TAPS);
        float angle = 2.399963 * float(i) + float(turn) * (PI / 8.0);
        ivec2 tap = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.5 + outward * reach_in_pixels)));
        vec3 offset = (position_at(tap) - center) / reach;
        float distance_squared = dot(offset, offset) + 1e-6;
        float elevation = dot(offset, normal) * inversesqrt(distance_squared);
        hidden += saturate(elevation - 0.15) * saturate(1.0 - distance_squared);
    }
    float open = 1.0 - 2.6 * hidden / float(TAPS);
    fragment = vec4(isnan(open) ? 1.0 : max(open, 0.15));
}
#endif
