// A model's material.
uniform sampler2D base_map;
uniform sampler2D emissive_map;
uniform vec4 base_color;
uniform vec3 emissive;
uniform vec4 finish; // roughness, metallic, alpha cutoff, and how much of the base map's colour shows

vec4 read_map(sampler2D map, vec2 uv) {
    vec4 texel = texture(map, uv);
#ifndef FULL_QUALITY
    // A software renderer filters plain bytes far faster than sRGB ones, so they are decoded afterwards.
    texel.rgb *= texel.rgb * (0.75 + 0.25 * texel.rgb);
#endif
    return texel;
}

// The alpha stays when textures are off, and with it the holes.
vec4 surface_color(vec2 uv, vec4 tint) {
    vec4 texel = read_map(base_map, uv);
    return base_color * tint * vec4(mix(vec3(0.6), texel.rgb, finish.w), texel.a);
}
