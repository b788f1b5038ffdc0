// The sky, the light that it gives, and the way from linear light to the display.
const vec3 SUNLIGHT = vec3(3.0, 2.72, 2.3);
const vec3 ZENITH = vec3(0.085, 0.24, 0.66);
const vec3 HORIZON = vec3(0.66, 0.75, 0.86);
const vec3 GROUND_ALBEDO = vec3(0.215, 0.245, 0.26);
const vec3 SKYLIGHT = vec3(0.33, 0.41, 0.56);    // on a surface that faces up
const vec3 GROUNDLIGHT = vec3(0.25, 0.235, 0.215); // on one that faces down

vec3 sky_color(vec3 direction) {
    float lowness = 1.0 - saturate(direction.y);
    lowness *= lowness;
    float sunward = saturate(dot(direction, to_sun));
    sunward *= sunward;
    sunward *= sunward;
    return mix(ZENITH, HORIZON, lowness * lowness) + vec3(0.22, 0.17, 0.08) * sunward * sunward;
}

vec3 ambient_light(vec3 normal) {
    // The sky is brighter on the sun's side, which keeps shaded faces apart from each other.
    return mix(GROUNDLIGHT, SKYLIGHT, 0.5 + 0.5 * normal.y) * (1.0 + 0.2 * dot(normal, to_sun));
}

// What a mirror would show, blurred towards the ambient light as it roughens.
vec3 reflected_light(vec3 direction, float roughness) {
    float blur = 0.02 + roughness * roughness;
    vec3 sharp = mix(GROUNDLIGHT * 0.8, sky_color(direction), smoothstep(-blur, blur, direction.y));
    return mix(sharp, ambient_light(direction), roughness);
}

vec3 add_haze(vec3 color, float distance) {
    float depth = distance / haze_distance;
    return mix(HORIZON, color, 1.0 / (1.0 + depth * depth));
}

const vec3 DEEP_WATER = vec3(0.012, 0.13, 0.2);

// Where a line enters a box and where it leaves, as distances along it. It misses if they are out of order.
vec2 span_in_box(vec3 start, vec3 direction, vec3 low, vec3 high) {
    vec3 slowness = 1.0 / (direction + 1e-12);
    vec3 first = (low - start) * slowness;
    vec3 second = (high - start) * slowness;
    vec3 near = min(first, second);
    vec3 far = max(first, second);
    return vec2(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

// Water takes the red from light on its way down to a position, and then on its way to the eye. Depth counts
// from a little above the surface, which marks the waterline.
vec3 through_water(vec3 color, vec3 position) {
    for (int i = 0; i < water_count; i++) {
        Water water = waters[i];
        vec2 span = span_in_box(position, -ray_to(position), water.low.xyz, water.high.xyz);
        float reach = orthographic ? 0.3 * water.low.w : length(position);
        float path = max(min(span.y, reach) - max(span.x, 0.0), 0.0);
        float depth = span.x < 0.0 && span.y > 0.0 ? water.high.y - position.y + 0.9 * water.low.w : 0.0;
        vec3 kept = exp(-vec3(1.9, 0.75, 0.55) * (path + 0.5 * depth) / water.low.w);
        color = mix(DEEP_WATER, color, kept);
    }
    return color;
}

// Colours above a shoulder roll off and pale without changing hue, after Khronos's PBR Neutral curve.
vec3 tone_map(vec3 color) {
    const float SHOULDER = 0.7;
    const float HEADROOM = 1.0 - SHOULDER;

    // A toe takes out the grey veil that reflection lays over dark and rich colours.
    float veil = min(min(color.r, color.g), min(color.b, 0.05));
    color -= veil * (1.0 - 10.0 * veil);

    float peak = max(max(color.r, color.g), max(color.b, SHOULDER));
    float mapped = 1.0 - HEADROOM * HEADROOM / (peak - SHOULDER + HEADROOM);
    float excess = 0.25 * (peak - mapped);
    return mix(color * (mapped / peak), vec3(mapped), excess / (1.0 + excess));
}

vec3 to_display(vec3 linear) {
    vec3 color = tone_map(max(linear, 0.0));
#ifdef FULL_QUALITY
    vec3 curved = 1.055 * pow(max(color, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
#else
    vec3 root = sqrt(color);
    vec3 curved = root * (1.13 - 0.13 * root); // close to sRGB, and much cheaper on a CPU
#endif
    return min(curved, 12.92 * color);
}

// A little noise, which hides the steps in smooth gradients.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
