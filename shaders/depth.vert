// Depth alone, as the sun or the eye sees it. With DISC, each instance is the flat outline of a sphere.
uniform mat4 viewer;
uniform uint required_style; // instances that lack any of these flags are left out

out vec2 uv;
out float opacity;

void main() {
#ifdef DISC
    vec3 across = normalize(vec3(viewer[0].x, viewer[1].x, viewer[2].x));
    vec3 upward = normalize(vec3(viewer[0].y, viewer[1].y, viewer[2].y));
    uv = vertex_position.xy;
    vec3 position = instance_place.xyz + instance_place.w * (uv.x * across + uv.y * upward);
#else
    uv = vertex_uv;
    vec3 position = to_world(local_position());
#endif
    opacity = vertex_color.a;
    gl_Position = viewer * vec4(position, 1.0);
    if ((instance_paint.a & required_style) != required_style) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
