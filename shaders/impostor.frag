// A small sphere, found by casting the pixel's ray at it.
in vec3 position;
flat in vec4 sphere;
flat in vec4 unrotation;
flat in vec4 color;
flat in float quartered;

out vec4 fragment;

void main() {
    vec3 ray = ray_to(position);
    vec3 offset = position - sphere.xyz;
    vec3 nearest = offset - ray * dot(offset, ray);
    float miss = length(nearest);
    float blur = pixel_width_at(sphere.xyz);
    float coverage = saturate((sphere.w - miss) / blur + 0.5);
#ifndef FULL_QUALITY
    if (coverage < 0.5) discard;
#endif

    vec3 normal = normalize(nearest - ray * sqrt(max(sphere.w * sphere.w - miss * miss, 0.0)));
    vec3 hit = sphere.xyz + normal * sphere.w;
    vec4 clip = clip_from_world * vec4(hit, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;

    vec3 octants = paint_octants(color.rgb, rotate(unrotation, normal * sphere.w), blur);
    vec3 albedo = apply_tint(mix(color.rgb, octants, quartered), color.a);

    // A highlight narrower than a pixel would sparkle.
    float roughness = clamp(2.0 * blur / sphere.w, 0.3, 0.7);
    fragment = vec4(to_display(shade(Surface(hit, normal, normal, albedo, roughness, 0.0))), coverage);
}
