// Random numbers from 0 to 1: one for each whole cell, and a smooth one in between.
float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096);
    uint mixed = (bits.x * 0x9E3779B1u) ^ (bits.y * 0x85EBCA77u);
    mixed = (mixed ^ (mixed >> 15)) * 0x2C1B3C6Du;
    return float(mixed >> 8) / 16777216.0;
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = smoothstep(0.0, 1.0, point - cell);
    float lower = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), within.x);
    float upper = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), within.x);
    return mix(lower, upper, within.y);
}
