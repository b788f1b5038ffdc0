flat in vec3 color;

out vec4 fragment;

void main() {
#ifdef POINT
    if (length(gl_PointCoord - 0.5) > 0.5) discard;
#endif
    fragment = vec4(color, 1.0);
}
