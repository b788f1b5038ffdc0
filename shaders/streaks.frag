in vec2 place;
in float opacity;

out vec4 fragment;

void main() {
    float taper = place.x * (1.0 - smoothstep(0.85, 1.0, place.x));
    fragment = vec4(0.75 * opacity * taper * (1.0 - place.y * place.y));
}
