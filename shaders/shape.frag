// Bodies that have no model.
centroid in vec3 position;
centroid in vec3 normal;
in vec3 shape_position;
flat in vec3 shape_normal;
flat in vec4 shape_size;
flat in vec4 color;

out vec4 fragment;

void main() {
    float blur = max(length(fwidth(shape_position)) * 0.6, 1e-12);
    float pattern = shape_size.w;
    vec3 albedo = pattern == OCTANTS  ? paint_octants(color.rgb, shape_position, blur)
                  : pattern == PANELS ? paint_panels(color.rgb, shape_position, shape_size.xyz, blur)
                                      : pattern == TILES  ? paint_tiles(color.rgb, shape_position, shape_normal, blur)
                                      : color.rgb;
    float roughness = pattern == OCTANTS ? 0.3 : pattern == TILES ? 0.8 : 0.5;

    vec3 outward = normalize(gl_FrontFacing ? normal : -normal);
    Surface surface = Surface(position, outward, outward, apply_tint(albedo, color.a), roughness, 0.0);
    fragment = vec4(to_display(shade(surface)), 1.0);
}
