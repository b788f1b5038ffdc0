#include "model/export/wavefront.h"

#include <cglm/struct/vec3.h>

#include "model/export/convert.h"

enum { FEWEST_MUJOCO_VERTICES = 4 };

static void print_numbers(carom_buffer *text, const char *keyword, const float *values, size_t count) {
    carom_buffer_print(text, "%s ", keyword);
    carom_buffer_print_floats(text, values, count);
    carom_buffer_add(text, "\n", 1);
}

static void print_vector(carom_buffer *text, const char *keyword, vec3s vector) {
    print_numbers(text, keyword, vector.raw, 3);
}

/* `first` is the number that its first vertex has in the file. */
static void print_part(carom_buffer *text, const carom_collision_part *part, size_t first, bool turned) {
    for (size_t i = 0; i < part->vertex_count; i++) {
        print_vector(text, "v", turned ? z_up(part->vertices[i]) : part->vertices[i]);
    }
    for (size_t i = 0; i < part->triangle_count; i++) {
        const uint32_t *corners = &part->triangles[3 * i];
        carom_buffer_print(text, "f %zu %zu %zu\n", first + corners[0], first + corners[1], first + corners[2]);
    }
}

bool carom_write_obj(carom_export_job *job) {
    carom_buffer text = {0};
    for (size_t i = 0, first = 1; i < job->part_count; first += job->parts[i++].vertex_count) {
        carom_buffer_print(&text, "o part_%02zu\n", i);
        print_part(&text, &job->parts[i], first, false);
    }
    return carom_bundle_add_main(&job->files, &text);
}

static bool write_part(carom_export_job *job, const char *folder, size_t index) {
    carom_buffer text = {0};
    print_part(&text, &job->parts[index], 1, true);
    return carom_bundle_add_side(&job->files, folder, carom_export_format_name("part_%02zu.obj", index).text, &text);
}

static void print_mesh(carom_buffer *text, const carom_model_mesh *mesh, size_t first, bool textured) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec2s uv = mesh->uvs ? mesh->uvs[i] : (vec2s){0};
        print_vector(text, "v", z_up(mesh->positions[i]));
        print_vector(text, "vn", z_up(mesh->normals[i]));
        if (textured) print_numbers(text, "vt", (const float[]){uv.x, 1 - uv.y}, 2);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->triangles[3 * i];
        const size_t a = first + corners[0], b = first + corners[1], c = first + corners[2];
        if (textured) {
            carom_buffer_print(text, "f %zu/%zu/%zu %zu/%zu/%zu %zu/%zu/%zu\n", a, a, a, b, b, b, c, c, c);
        } else {
            carom_buffer_print(text, "f %zu//%zu %zu//%zu %zu//%zu\n", a, a, b, b, c, c);
        }
    }
}

/* MuJoCo reads one object from a file and gives it one material, so the meshes are grouped by theirs. */
static bool write_visual(carom_export_job *job, const carom_mesh_folder *folder, size_t material) {
    const carom_model *model = job->model;
    carom_buffer text = {0};
    carom_buffer_print(&text, "mtllib visual_%02zu.mtl\nusemtl visual_%02zu\n", material, material);
    size_t vertex_count = 0;
    vec3s any_point = v3_zero();
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        if (mesh->material != &model->materials[material]) continue;
        print_mesh(&text, mesh, vertex_count + 1, folder->image_of_material[material] != CAROM_NONE);
        vertex_count += mesh->vertex_count;
        any_point = mesh->positions[0];
    }
    for (; vertex_count < FEWEST_MUJOCO_VERTICES; vertex_count++) {
        print_vector(&text, "v", z_up(any_point));
    }
    const carom_export_name name = carom_export_format_name("visual_%02zu.obj", material);
    return carom_bundle_add_side(&job->files, folder->name, name.text, &text);
}

static bool write_material(carom_export_job *job, const carom_mesh_folder *folder, size_t index) {
    const carom_model_material *material = &job->model->materials[index];
    const uint32_t image = folder->image_of_material[index];
    carom_buffer text = {0};
    carom_buffer_print(&text, "newmtl visual_%02zu\n", index);
    print_vector(&text, "Kd", srgb_from_linear(glms_vec3(material->base_color)));
    if (material->alpha_mode == CAROM_ALPHA_BLEND) print_numbers(&text, "d", &material->base_color.w, 1);
    if (image != CAROM_NONE) {
        carom_buffer_print(&text, "map_Kd %s\n", carom_images_file_name(&folder->images, image).text);
    }
    const carom_export_name name = carom_export_format_name("visual_%02zu.mtl", index);
    return carom_bundle_add_side(&job->files, folder->name, name.text, &text);
}

bool carom_write_mesh_folder(carom_export_job *job, const char *ending, carom_mesh_folder *folder) {
    const carom_model *model = job->model;
    *folder = (carom_mesh_folder){
        .name = carom_bundle_side_name(&job->files, ending),
        .images = {.png_only = true},
        .image_of_material = carom_arena_new(&job->arena, uint32_t, model->material_count),
    };
    if (!folder->name || !folder->image_of_material) return carom_export_fail_memory(job);
    if (!carom_bundle_add_folder(&job->files, folder->name)) return false;

    for (size_t i = 0; i < job->part_count; i++) {
        if (!carom_part_is_primitive(&job->parts[i]) && !write_part(job, folder->name, i)) return false;
    }
    for (size_t i = 0; i < model->material_count; i++) {
        folder->image_of_material[i] = carom_images_add_texture(&folder->images, model->materials[i].base_map.texture);
        if (!write_visual(job, folder, i) || !write_material(job, folder, i)) return false;
    }
    return carom_images_save(&folder->images, job, folder->name);
}
