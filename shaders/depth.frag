in vec2 uv;
in float opacity;

void main() {
#if defined(DISC)
    if (dot(uv, uv) > 1.0) discard;
#elif defined(CUTOUT)
    if (texture(base_map, uv).a * base_color.a * opacity < finish.z) discard;
#endif
}
