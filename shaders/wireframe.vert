flat out vec4 color;

uniform vec4 base_color;

void main() {
    color = instance_color() * vec4(base_color.rgb * vertex_color.rgb, 1.0);
    gl_Position = clip_from_world * vec4(to_world(local_position()), 1.0);
}
