// Bounding volumes and marks. Each instance is a carom_wire from src/render/wires.h: two points and a colour.
layout(location = 0) in vec3 vertex_position;
layout(location = 4) in vec3 first;
layout(location = 5) in vec3 second;
layout(location = 6) in uvec4 paint; // sRGB, and then the width in quarters of a pixel, and ON_TOP

// With this flag, each instance is instead the carom_placement of a sphere: its centre, its radius and its style.
uniform uint overlap_flag;
uniform uint volume_colors[2]; // apart and overlapping, as 0xRRGGBB

const uint WIRED = 16u, ON_TOP = 128u;

flat out vec3 color;

void main() {
    bool around_ball = overlap_flag != 0u;
    vec3 low = around_ball ? first - second.x : first;
    vec3 high = around_ball ? first + second.x : second;
    float width = 0.25 * float(paint.a & ~ON_TOP);
#ifdef SPHERE
    // Three great circles, and the outline as the eye sees it, whose vertices are marked by lying off the sphere.
    vec3 center = 0.5 * (low + high);
    float radius = 0.5 * (high.x - low.x);
    vec3 offset = vertex_position;
    if (offset.z > 1.5) {
        float sine = orthographic ? 0.0 : min(radius / length(center), 1.0);
        vec3 ahead = ray_to(center);
        vec3 across = normalize(cross(ahead, view_up));
        offset = sqrt(1.0 - sine * sine) * (offset.x * across + offset.y * cross(across, ahead)) - sine * ahead;
    }
    vec3 position = center + radius * offset;
#elif defined(RIBBON)
    // A pixel's width grows evenly with depth, so this holds even where the line passes behind the eye.
    vec3 position = mix(low, high, vertex_position.x);
    vec3 side = cross(high - low, ray_to(low));
    position += side * (vertex_position.y * width * pixel_width_at(position) / max(length(side), 1e-18));
#else
    vec3 position = mix(low, high, vertex_position);
#endif
    uint volume_color = (paint.a & overlap_flag) == 0u ? volume_colors[0] : volume_colors[1];
    color = vec3(around_ball ? uvec3(volume_color) >> uvec3(16, 8, 0) & 255u : paint.rgb) / 255.0;
    gl_Position = clip_from_world * vec4(slide_to_eye(position), 1.0);
    if (around_ball && (paint.a & WIRED) == 0u) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    if (!around_ball && (paint.a & ON_TOP) != 0u) gl_Position.z = mix(-gl_Position.w, gl_Position.z, 1e-3);
    gl_PointSize = width > 0.0 ? width : max(6.0, 0.009 / pixel_size.y);
}
