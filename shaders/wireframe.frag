// The edges of triangles, unlit.
flat in vec4 color;

out vec4 fragment;

void main() {
    fragment = vec4(to_display(tint_asleep(color.rgb, color.a)), 1.0);
}
