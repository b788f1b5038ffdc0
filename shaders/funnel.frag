// Wisps of dust that wind up a funnel, thickest where it is seen edge on.
in vec3 position;
in vec3 normal;
in vec2 place;

out vec4 fragment;

void main() {
    float angle = place.x - effect[0].w;
    float climb = 9.0 * place.y - 1.2 * time;
    float spiral = angle - 7.0 * place.y;
    float wisps = noise(vec2(1.3 * cos(spiral), 1.3 * sin(spiral) + 2.0 * climb));
    wisps += 0.5 * noise(vec2(2.0 * sin(spiral) + 9.0, 2.0 * cos(spiral) + 7.0 * climb));

    vec3 outward = normalize(normal);
    float facing = abs(dot(outward, ray_to(position)));
    float thickness = mix(0.8, 0.5, facing) * smoothstep(0.0, 0.25, facing);
    float ends = smoothstep(0.0, 0.03, place.y) * (1.0 - smoothstep(0.75, 1.0, place.y));
    float alpha = thickness * ends * (0.2 + smoothstep(0.55, 1.15, wisps));
    float light = saturate(0.3 + 0.3 * dot(outward, to_sun) + 0.3 * wisps);
    vec3 dust = mix(vec3(0.5, 0.44, 0.36), vec3(0.98, 0.95, 0.9), light);
    fragment = alpha * vec4(dust, 1.0);
}
