// A square that faces the eye and just covers a sphere.
out vec3 position;
flat out vec4 sphere;
flat out vec4 unrotation;
flat out vec4 color;

void main() {
    sphere = instance_place;
    unrotation = vec4(-instance_rotation.xyz, instance_rotation.w);
    color = instance_color();

    float distance = length(sphere.xyz);
    vec3 across = normalize(cross(sphere.xyz, view_up));
    vec3 upward = cross(across, sphere.xyz / distance);
    float outline = sphere.w * distance * inversesqrt(distance * distance - sphere.w * sphere.w);
    float reach = outline + 0.5 * pixel_angle * distance;
    position = sphere.xyz + reach * (vertex_position.x * across + vertex_position.y * upward);
    gl_Position = clip_from_world * vec4(position, 1.0);
}
