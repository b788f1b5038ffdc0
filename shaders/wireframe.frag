// The edges of triangles, unlit, and a little darker than their surface so that white ones show against the sky.
in vec2 uv;
centroid in vec4 color;
flat in float tint;

out vec4 fragment;

void main() {
    fragment = vec4(to_display(0.8 * apply_tint(surface_color(uv, color).rgb, tint)), 1.0);
}
