// A square that faces the eye and covers a blast. The effect is its centre and radius, and its age and a seed.
out vec2 offset; // from the centre, in radii
out vec3 place;

void main() {
    offset = 2.0 * quad_corner(gl_VertexID) - 1.0;
    place = effect[0].xyz + effect[0].w * (offset.x * view_right + offset.y * view_up);

    // It has the depth of the near side of the fireball, which swallows what is inside it.
    float nearer = 0.3 * effect[0].w;
    place -= orthographic ? nearer * view_forward : place * min(nearer / length(effect[0].xyz), 0.5);
    gl_Position = clip_from_world * vec4(place, 1.0);
}
