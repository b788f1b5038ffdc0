// Copies the picture to its destination. Where there was no multisampling, it blurs along the edges that it finds,
// in the manner of Lottes's FXAA (2009).
in vec2 screen;

uniform sampler2D picture;

out vec4 fragment;

float brightness(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

vec3 pixel_at(ivec2 offset) {
    ivec2 pixel = clamp(ivec2((0.5 * screen + 0.5) / pixel_size) + offset, ivec2(0), last_pixel);
    return texelFetch(picture, pixel, 0).rgb;
}

void main() {
    vec3 color = pixel_at(ivec2(0, 0));
#ifndef FULL_QUALITY
    vec3 left = pixel_at(ivec2(-1, 0));
    vec3 right = pixel_at(ivec2(1, 0));
    vec3 below = pixel_at(ivec2(0, -1));
    vec3 above = pixel_at(ivec2(0, 1));
    vec2 slope = abs(vec2(brightness(right - left), brightness(above - below)));
    float edge = smoothstep(0.03, 0.15, max(slope.x, slope.y));

    // Mostly along the edge, which evens out its steps and keeps it sharp.
    float upright = 0.2 + 0.6 * slope.x / (slope.x + slope.y + 1e-5);
    color = mix(color, 0.5 * mix(left + right, below + above, upright), 0.55 * edge);
#endif
    fragment = vec4(color, 1.0);
}
