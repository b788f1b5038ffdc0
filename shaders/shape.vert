centroid out vec3 position;
centroid out vec3 normal;
out vec3 shape_position;
flat out vec3 shape_normal;
flat out vec4 shape_size; // half of it; w is the pattern
flat out vec4 color;

void main() {
    shape_position = local_position();
    shape_normal = local_normal();
    shape_size = vec4(instance_scale + instance_place.w, instance_paint.a & PATTERN_BITS);
    position = to_world(shape_position);
    normal = rotate(instance_rotation, shape_normal);
    color = instance_color();
    gl_Position = clip_from_world * vec4(position, 1.0);
}
