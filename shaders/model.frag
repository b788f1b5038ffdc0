// A mesh of a model. With CUTOUT it has holes, and with BLEND it is see-through.
in vec3 position;
centroid in vec3 normal;
in vec2 uv;
centroid in vec4 color;
flat in float tint;

out vec4 fragment;

void main() {
    vec4 base = surface_color(uv, color);

    // Files often have faces that point inwards, so whichever side is seen is taken for the outside.
    float per_pixel = 1.0 / pixel_width_at(position); // keeps the product in range at any scale
    vec3 facing = normalize(cross(dFdx(position) * per_pixel, dFdy(position) * per_pixel));
    vec3 outward = normalize(dot(normal, facing) < 0.0 ? -normal : normal);
    if (any(isnan(facing))) facing = outward;

    Surface surface = Surface(position, outward, facing, apply_tint(base.rgb, tint), finish.x, finish.y);
    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= read_map(emissive_map, uv).rgb;
#endif

    float alpha = 1.0;
#if defined(CUTOUT)
    alpha = saturate((base.a - finish.z) / max(fwidth(base.a), 1e-4) + 0.5); // becomes coverage
#elif defined(BLEND)
    alpha = base.a;
#endif
    fragment = vec4(to_display(shade(surface) + glow), alpha);
}
