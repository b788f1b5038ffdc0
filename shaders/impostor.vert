// A square that faces the eye and just covers a sphere.
out vec3 position;
flat out vec4 sphere;
flat out vec4 unrotation;
flat out vec4 color;
flat out float quartered;

void main() {
    sphere = instance_place;
    unrotation = vec4(-instance_rotation.xyz, instance_rotation.w);
    color = instance_color();
    quartered = float((instance_paint.a & PATTERN_BITS) == 0u);

    vec3 ahead = ray_to(sphere.xyz);
    vec3 across = normalize(cross(ahead, view_up));
    vec3 upward = cross(across, ahead);
    float widening = orthographic ? 1.0 : inversesqrt(1.0 - sphere.w * sphere.w / dot(sphere.xyz, sphere.xyz));
    float reach = sphere.w * widening + 0.5 * pixel_width_at(sphere.xyz);
    position = sphere.xyz + reach * (vertex_position.x * across + vertex_position.y * upward);
    gl_Position = clip_from_world * vec4(position, 1.0);
}
