// The funnel of a vortex. The effect is its foot and the angle that it has turned, its axis and height, and its radius
// at eight heights.
out vec3 position;
out vec3 normal;
out vec2 place; // the angle round it, and the share of the way up

const int SIDES = 32;
const int BANDS = 14;

float radius_at(int level) {
    return effect[2 + level / 4][level % 4];
}

void main() {
    int quad = gl_VertexID / 6;
    place = (vec2(quad % SIDES, quad / SIDES) + quad_corner(gl_VertexID)) * vec2(2.0 * PI / SIDES, 1.0 / BANDS);
    int level = min(int(7.0 * place.y), 6);
    float radius = mix(radius_at(level), radius_at(level + 1), 7.0 * place.y - float(level));

    vec3 axis = effect[1].xyz;
    vec3 across = normalize(cross(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    normal = across * cos(place.x) + cross(axis, across) * sin(place.x);
    position = effect[0].xyz + axis * (effect[1].w * place.y) + normal * radius;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
