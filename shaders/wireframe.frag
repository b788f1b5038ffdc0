// The edges of triangles, unlit, and a little darker than their surface so that white ones show against the sky.
in vec2 uv;
centroid in vec4 color;
flat in float asleep;

out vec4 fragment;

void main() {
    fragment = vec4(to_display(0.8 * tint_asleep(surface_color(uv, color).rgb, asleep)), 1.0);
}
