// What describes one effect: carom_effect in src/render/effects.h. Effects write colours already multiplied by alpha.
uniform vec4 effect[4];

// Effects have no meshes. Each six vertices are a quad, and this is which of its corners a vertex is.
vec2 quad_corner(int vertex) {
    const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));
    return CORNERS[vertex % 6];
}
