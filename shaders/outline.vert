// Lines that turn with a body: oriented boxes, capsules, hulls and normals.
flat out vec3 color;

void main() {
    vec3 local = vertex_position * instance_scale;
    if (instance_place.w > 0.0) {
        // A capsule's scale is flat, and its offsets are not normals to be bent by it.
        bool bends = instance_scale.x > 0.0 && vertex_normal != vec3(0.0);
        local += instance_place.w * (bends ? normalize(vertex_normal / instance_scale) : vertex_normal);
    }
    color = vec3(instance_paint.rgb) / 255.0;

    gl_Position = clip_from_world * vec4(slide_to_eye(to_world(local)), 1.0);
}
