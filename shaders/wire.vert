// Bounding volumes and marks. Each instance is a carom_wire from src/render/wires.h: two points and a colour.
layout(location = 0) in vec3 vertex_position;
layout(location = 4) in vec3 low;
layout(location = 5) in vec3 high;
layout(location = 6) in vec4 paint; // sRGB, and whether it shows through everything

flat out vec3 color;

void main() {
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
#else
    vec3 position = mix(low, high, vertex_position);
#endif
    color = paint.rgb;
    gl_Position = clip_from_world * vec4(slide_to_eye(position), 1.0);
    if (paint.a > 0.5) gl_Position.z = mix(-gl_Position.w, gl_Position.z, 1e-3);
    gl_PointSize = max(6.0, 0.009 / pixel_size.y);
}
