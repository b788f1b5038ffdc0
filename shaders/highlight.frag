// A line around the silhouettes in the depth map.
uniform sampler2D depth_map;

out vec4 fragment;

float covered(ivec2 offset) {
    return float(texelFetch(depth_map, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), last_pixel), 0).r < 1.0);
}

void main() {
    int width = last_pixel.y > 1200 ? 3 : 2;
    float near = covered(ivec2(width, 0)) + covered(ivec2(-width, 0));
    near += covered(ivec2(0, width)) + covered(ivec2(0, -width));
    fragment = vec4(1.0, 0.63, 0.16, min(near, 1.0) * (1.0 - covered(ivec2(0))));
}
