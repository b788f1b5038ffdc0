// What stays the same throughout a frame. It mirrors frame_block in src/render/uniforms.c.
// Every position in every shader is relative to the eye, in the world's axes, which keeps precision far out.
const int MOST_CASCADES = 4;
const int MOST_LAMPS = 16;
const int MOST_WATERS = 4;

struct Water {
    vec4 low; // w is the distance over which it takes most of the light
    vec4 high;
};

layout(std140) uniform Frame {
    mat4 clip_from_world;
    vec3 view_right;
    float view_half_width; // at a depth of 1
    vec3 view_up;
    float view_half_height;
    vec3 view_forward;
    float pixel_angle;
    vec3 sun_right;
    float haze_distance;
    vec3 sun_up;
    float ground_height; // relative to the eye
    vec3 to_sun;
    float flashlight_reach; // 0 when it is off
    vec4 cascade_ends;      // depths
    vec4 cascade_scales[MOST_CASCADES]; // from the sun's axes to the map; w is the width of a texel in the world
    vec4 cascade_offsets[MOST_CASCADES];
    vec4 lamp_places[MOST_LAMPS]; // w is the range
    vec4 lamp_lights[MOST_LAMPS];
    vec2 grid_shift;   // where the eye is among the coarsest lines
    vec2 world_origin; // its x and z
    float grid_spacing; // of the finest lines
    float grid_fade;    // 0 to 1, as each set of lines gives way to the next coarser
    float grid_opacity;
    float occlusion_strength;
    vec2 pixel_size; // as a fraction of the picture
    int lamp_count;
    float shadow_distance;
    ivec2 last_pixel;  // the textures of a frame may be larger than its picture
    bool orthographic; // then what is given for a depth of 1 holds at every depth
    float time;        // s
    Water waters[MOST_WATERS];
    int water_count;
};

const float PI = 3.14159265;

// Through a point of the picture, given from -1 to 1. It reaches a depth of 1.
vec3 view_ray(vec2 point) {
    return view_forward + view_right * (point.x * view_half_width) + view_up * (point.y * view_half_height);
}

// The unit direction in which the eye sees a position.
vec3 ray_to(vec3 position) {
    return orthographic ? view_forward : normalize(position);
}

float pixel_width_at(vec3 position) {
    return pixel_angle * (orthographic ? 1.0 : dot(position, view_forward));
}

// Sliding towards the eye changes only the depth, and lets a line win over the surface that it lies in.
vec3 slide_to_eye(vec3 position) {
    return position - 3.0 * pixel_angle * (orthographic ? view_forward : position);
}

vec3 rotate(vec4 quaternion, vec3 vector) {
    vec3 twice = 2.0 * cross(quaternion.xyz, vector);
    return vector + quaternion.w * twice + cross(quaternion.xyz, twice);
}

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}
