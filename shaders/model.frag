// A mesh of a model. With CUTOUT it has holes, and with BLEND it is see-through.
in vec3 position;
centroid in vec3 normal;
in vec2 uv;
centroid in vec4 color;
flat in float asleep;

uniform sampler2D base_map;
uniform sampler2D emissive_map;
uniform vec3 emissive;
uniform vec4 finish; // roughness, metallic, alpha cutoff, and how much of the base map's colour shows

out vec4 fragment;

void main() {
    vec4 texel = texture(base_map, uv);
    vec4 base = color * vec4(mix(vec3(0.6), texel.rgb, finish.w), texel.a);

    // Files often have faces that point inwards, so whichever side is seen is taken for the outside.
    vec3 along = normalize(dFdx(position));
    vec3 facing = normalize(cross(along, normalize(dFdy(position))));
    vec3 outward = normalize(dot(normal, facing) < 0.0 ? -normal : normal);
    if (any(isnan(facing))) facing = outward;

    Surface surface = Surface(position, outward, facing, tint_asleep(base.rgb, asleep), finish.x, finish.y);
    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= texture(emissive_map, uv).rgb;
#endif

    float alpha = 1.0;
#if defined(CUTOUT) && defined(FULL_QUALITY)
    alpha = saturate((base.a - finish.z) / max(fwidth(base.a), 1e-4) + 0.5); // becomes coverage
#elif defined(CUTOUT)
    if (base.a < finish.z) discard;
#elif defined(BLEND)
    alpha = base.a;
#endif
    fragment = vec4(to_display(shade(surface) + glow), alpha);
}
