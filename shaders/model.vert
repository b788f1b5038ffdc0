out vec3 position;
centroid out vec3 normal;
out vec2 uv;
centroid out vec4 color;
flat out float tint;

void main() {
    vec4 paint = instance_color();
    position = to_world(local_position());
    normal = rotate(instance_rotation, local_normal());
    uv = vertex_uv;
    color = vertex_color * vec4(paint.rgb, 1.0);
    tint = paint.a;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
