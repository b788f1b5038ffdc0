// A fireball that swells, cools to smoke and thins away, and a shock that runs out to the edge of the blast.
in vec2 offset;
in vec3 place;

out vec4 fragment;

// Seen from above, what is lower than the centre lies level with it, or the ground would cut it off in a line.
float depth() {
    vec3 ray = orthographic ? view_forward : normalize(place);
    float level = effect[0].y + 0.01 * effect[0].w;
    bool sunk = place.y < level && ray.y < -1e-3 && (orthographic || level < 0.0);
    vec4 clip = clip_from_world * vec4(sunk ? place + ray * (level - place.y) / ray.y : place, 1.0);
    return 0.5 + 0.5 * clip.z / clip.w;
}

void main() {
    gl_FragDepth = depth();
    float age = effect[1].x;
    float size = 0.42 * (1.0 - exp(-14.0 * age)) + 0.12 * age;
    vec2 point = (offset - vec2(0.0, 0.2 * age)) / size;
    vec2 churned = 2.2 * point + effect[1].y;
    float billows = 0.55 * noise(churned) + 0.3 * noise(2.1 * churned - 2.0 * age) + 0.15 * noise(4.7 * churned);
    float body = 1.0 - length(point) + 0.7 * (billows - 0.65);

    float heat = saturate(0.9 * body + 1.3 * billows - 0.1 - 2.2 * age);
    vec3 fire = smoothstep(vec3(-0.1, 0.0, 0.45), vec3(0.4, 1.05, 1.3), vec3(heat));
    vec3 color = mix(vec3(0.12 + 0.3 * billows + 0.2 * age), fire, smoothstep(0.0, 0.3, heat));
    float alpha = smoothstep(0.0, 0.15 + 0.5 * age, body) * (1.0 - smoothstep(0.35, 1.0, age));

    float front = min(5.0 * age, 1.0);
    float shock = 0.3 * (1.0 - front) * smoothstep(front - 0.15, front, length(offset)) * step(length(offset), front);
    float glow = 0.7 * saturate(1.0 - 5.0 * age) * pow(saturate(1.0 - length(offset)), 3.0);
    fragment = alpha * vec4(color, 1.0) + vec4(shock + glow * vec3(1.0, 0.7, 0.3), 0.5 * shock);
}
