// Ribbons that drift with the wind and wrap round within a box. The effect is the box's low corner and a streak's
// length, the box's size and the gusts, the wind's direction, and how far it has carried them.
out vec2 place; // along the streak from 0 to 1, and across it from -1 to 1
out float opacity;

const int PIECES = 10;

void main() {
    int quad = gl_VertexID / 6;
    float streak = float(quad / PIECES);
    vec2 corner = quad_corner(gl_VertexID);
    place = vec2((float(quad % PIECES) + corner.x) / PIECES, 2.0 * corner.y - 1.0);

    vec3 size = effect[1].xyz;
    vec3 direction = effect[2].xyz;
    vec3 seed = vec3(hash(vec2(streak, 1.0)), hash(vec2(7.0, streak)), hash(vec2(streak, 3.0 * streak)));
    vec3 within = fract(seed + (effect[3].xyz - effect[0].xyz) / size);
    float span = effect[0].w * (0.5 + fract(7.0 * seed.x));
    vec3 position = effect[0].xyz + within * size + direction * (span * (place.x - 0.5));

    vec3 across = normalize(cross(direction, ray_to(position)) + 1e-4 * view_up);
    float sway = sin(4.0 * place.x + 3.0 * time + 40.0 * seed.y);
    position += across * (sway * span * (0.01 + 0.07 * min(effect[1].w, 1.0)));
    position += across * (place.y * max(1.3, 0.002 / pixel_size.y) * pixel_width_at(position));

    vec3 inset = min(within, 1.0 - within);
    opacity = smoothstep(0.0, 0.12, min(inset.x, min(inset.y, inset.z)));
    opacity *= saturate(0.4 + sin(1.5 * time + 60.0 * seed.z));
    if (!orthographic && position.y < ground_height) opacity = 0.0;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
