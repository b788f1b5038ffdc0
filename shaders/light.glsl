// Lights a point of a surface: the sun and its shadows, the sky, lamps and the flashlight.
uniform sampler2DArrayShadow shadow_map;
uniform sampler2D occlusion_map;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 facing; // the normal of the geometry itself
    vec3 albedo;
    float roughness;
    float metallic;
};

#ifdef FULL_QUALITY
const float SHADOW_BLUR = 2.5; // texels

int cascade_at(float depth) {
    return int(dot(vec3(greaterThan(vec3(depth), cascade_ends.xyz)), vec3(1.0)));
}

// A tent of bilinear comparisons.
float filter_shadow(vec3 place, int cascade) {
    float sum = 0.0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec2 tap = place.xy + vec2(x, y) / SHADOW_SIZE;
            sum += float((3 - abs(x)) * (3 - abs(y))) * texture(shadow_map, vec4(tap, cascade, place.z));
        }
    }
    return sum / 81.0;
}

float openness() {
    return mix(1.0, texelFetch(occlusion_map, ivec2(gl_FragCoord.xy), 0).r, occlusion_strength);
}
#else
const float SHADOW_BLUR = 1.2;

int cascade_at(float depth) {
    return 0;
}

float filter_shadow(vec3 place, int cascade) {
    return texture(shadow_map, vec4(place.xy, 0.0, place.z));
}

float openness() {
    return 1.0;
}
#endif

float sun_visibility(vec3 position, vec3 facing) {
    if (orthographic) return 1.0;
    float depth = dot(position, view_forward);
    int cascade = cascade_at(depth);
    vec4 scale = cascade_scales[cascade];

    // Lifting the point off its surface by the filter's width keeps the surface from shadowing itself.
    vec3 lifted = position + facing * (scale.w * SHADOW_BLUR);
    vec3 in_sun_axes = vec3(dot(lifted, sun_right), dot(lifted, sun_up), dot(lifted, to_sun));
    vec3 place = in_sun_axes * scale.xyz + cascade_offsets[cascade].xyz;

    // The map's outermost texels are always empty, so clamping to its edge leaves everything beyond it lit.
    float visibility = filter_shadow(vec3(place.xy, min(place.z, 1.0)), cascade);
    return mix(visibility, 1.0, smoothstep(0.8 * shadow_distance, shadow_distance, depth));
}

vec3 reflectance_head_on(Surface surface) {
    return mix(vec3(0.04), surface.albedo, surface.metallic);
}

float fifth_power(float value) {
    float squared = value * value;
    return squared * squared * value;
}

// Lambert's diffuse term and a GGX highlight (Walter et al. 2007), with Kelemen's visibility and Schlick's Fresnel.
vec3 reflect_light(Surface surface, vec3 to_eye, vec3 to_light) {
    float incidence = saturate(dot(surface.normal, to_light));
#ifdef MATTE
    return surface.albedo * (incidence / PI);
#else
    vec3 halfway = normalize(to_eye + to_light);
    float alignment = saturate(dot(surface.normal, halfway));
    float glance = max(dot(to_light, halfway), 0.1);

    float width = max(surface.roughness * surface.roughness, 0.01);
    float spread = width / (alignment * alignment * (width * width - 1.0) + 1.0);
    vec3 fresnel = mix(reflectance_head_on(surface), vec3(1.0), fifth_power(1.0 - glance));
    vec3 highlight = fresnel * (spread * spread / (4.0 * glance * glance));
    return (surface.albedo * (1.0 - surface.metallic) + highlight) * (incidence / PI);
#endif
}

vec3 reflect_sky(Surface surface, vec3 to_eye) {
    vec3 diffuse = surface.albedo * (1.0 - surface.metallic) * ambient_light(surface.normal);
#if defined(MATTE)
    return diffuse;
#elif !defined(FULL_QUALITY)
    float skyward = reflect(-to_eye, surface.normal).y;
    return diffuse + reflectance_head_on(surface) * mix(GROUNDLIGHT, HORIZON, saturate(0.5 + 2.0 * skyward));
#else
    vec3 head_on = reflectance_head_on(surface);
    vec3 grazing = max(vec3((1.0 - surface.roughness) * (1.0 - surface.roughness)), head_on);
    vec3 fresnel = mix(head_on, grazing, fifth_power(1.0 - saturate(dot(surface.normal, to_eye))));
    return diffuse + fresnel * reflected_light(reflect(-to_eye, surface.normal), surface.roughness);
#endif
}

vec3 reflect_lamps(Surface surface, vec3 to_eye) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LAMPS; i++) {
        if (i >= lamp_count) break; // a constant bound lets the loop unroll, which a software renderer needs
        vec3 offset = lamp_places[i].xyz - surface.position;
        float range_squared = lamp_places[i].w * lamp_places[i].w;
        float distance_squared = dot(offset, offset) + 1e-4 * range_squared; // as if the bulb had a size
        float reached = distance_squared / range_squared;
        float window = saturate(1.0 - reached * reached);
        vec3 light = lamp_lights[i].rgb * (window * window / distance_squared);
        vec3 to_lamp = offset * inversesqrt(distance_squared);
#ifdef FULL_QUALITY
        sum += light * reflect_light(surface, to_eye, to_lamp);
#else
        sum += light * surface.albedo * (saturate(dot(surface.normal, to_lamp)) / PI);
#endif
    }
    return sum;
}

vec3 reflect_flashlight(Surface surface, vec3 to_eye, float distance) {
    const vec3 BEAM = vec3(8.0, 7.4, 6.2);
    float centrality = -dot(to_eye, view_forward);
    float cone = 0.8 * smoothstep(0.965, 0.98, centrality) + 0.2 * smoothstep(0.92, 0.97, centrality);
    float reach_squared = flashlight_reach * flashlight_reach;
    float falloff = reach_squared / (reach_squared + distance * distance);
    return BEAM * surface.albedo * (cone * falloff * saturate(dot(surface.normal, to_eye)) / PI);
}

vec3 shade(Surface surface) {
    float distance = length(surface.position);
    vec3 to_eye = orthographic ? -view_forward : -surface.position / distance;
    float open = openness();

    // Crevices also lose some direct light, which stands in for shadows too fine for the map.
    float sun = sun_visibility(surface.position, surface.facing) * mix(open, 1.0, 0.65);
    vec3 color = SUNLIGHT * sun * reflect_light(surface, to_eye, to_sun);
    color += open * reflect_sky(surface, to_eye);
    color += reflect_lamps(surface, to_eye);
    color += reflect_flashlight(surface, to_eye, distance);
    return add_haze(through_water(color, surface.position), distance);
}
