/* MuJoCo's MJCF: one free body, with a geom for each part and one for each visible material. */
#include "model/export/convert.h"
#include "model/export/wavefront.h"
#include "model/export/xml.h"

/* By custom. MuJoCo's viewer shows group 2 and hides group 3. */
enum { VISUAL_GROUP = 2, COLLISION_GROUP = 3 };

static void write_texture(carom_xml *xml, const carom_export_job *job, const carom_mesh_folder *folder,
                          uint32_t index) {
    carom_xml_begin(xml, "texture");
    carom_xml_text(xml, "name", "%s_texture_%02u", job->name, index);
    carom_xml_text(xml, "type", "2d");
    carom_xml_text(xml, "file", "%s/%s", folder->name, carom_images_file_name(&folder->images, index).text);
    carom_xml_end(xml);
}

static void write_material(carom_xml *xml, const carom_export_job *job, size_t index, uint32_t image) {
    const carom_model_material *material = &job->model->materials[index];
    const vec4s color = srgba_of_material(material);
    carom_xml_begin(xml, "material");
    carom_xml_text(xml, "name", "%s_visual_%02zu", job->name, index);
    if (image != CAROM_NONE) carom_xml_text(xml, "texture", "%s_texture_%02u", job->name, image);
    carom_xml_floats(xml, "rgba", color.raw, 4);
    carom_xml_float(xml, "specular", 1 - material->roughness);
    carom_xml_end(xml);
}

static void begin_mesh(carom_xml *xml, const carom_export_job *job, const char *folder, const char *kind,
                       size_t index) {
    carom_xml_begin(xml, "mesh");
    carom_xml_text(xml, "name", "%s_%s_%02zu", job->name, kind, index);
    carom_xml_text(xml, "file", "%s/%s_%02zu.obj", folder, kind, index);
}

static void write_assets(carom_xml *xml, const carom_export_job *job, const carom_mesh_folder *folder) {
    carom_xml_begin(xml, "asset");
    for (uint32_t i = 0; i < folder->images.list.count; i++) {
        write_texture(xml, job, folder, i);
    }
    for (size_t i = 0; i < job->model->material_count; i++) {
        write_material(xml, job, i, folder->image_of_material[i]);
        begin_mesh(xml, job, folder->name, "visual", i);
        carom_xml_text(xml, "inertia", "shell"); /* or MuJoCo refuses a surface that holds no volume */
        carom_xml_end(xml);
    }
    for (size_t i = 0; i < job->part_count; i++) {
        if (carom_part_is_primitive(&job->parts[i])) continue;
        begin_mesh(xml, job, folder->name, "part", i);
        carom_xml_end(xml);
    }
    carom_xml_end(xml);
}

static void write_inertial(carom_xml *xml, const carom_mass *mass) {
    const mat3s tensor = z_up_tensor(mass->inertia);
    const float entries[] = {tensor.m00, tensor.m11, tensor.m22, tensor.m01, tensor.m02, tensor.m12};
    carom_xml_begin(xml, "inertial");
    carom_xml_vector(xml, "pos", z_up(mass->center));
    carom_xml_float(xml, "mass", mass->mass);
    carom_xml_floats(xml, "fullinertia", entries, 6);
    carom_xml_end(xml);
}

static void write_visual_geom(carom_xml *xml, const carom_export_job *job, size_t index) {
    carom_xml_begin(xml, "geom");
    carom_xml_text(xml, "type", "mesh");
    carom_xml_text(xml, "mesh", "%s_visual_%02zu", job->name, index);
    carom_xml_text(xml, "material", "%s_visual_%02zu", job->name, index);
    carom_xml_text(xml, "contype", "0");
    carom_xml_text(xml, "conaffinity", "0");
    carom_xml_text(xml, "density", "0");
    carom_xml_text(xml, "group", "%d", VISUAL_GROUP);
    carom_xml_end(xml);
}

/* MuJoCo's sizes are halves. */
static void describe_primitive(carom_xml *xml, const carom_collision_part *part) {
    if (part->type == CAROM_SHAPE_BOX) {
        carom_xml_text(xml, "type", "box");
        carom_xml_vector(xml, "size", v3_scale(z_up_size(part->size), 0.5f));
    } else {
        const bool is_capsule = part->type == CAROM_SHAPE_CAPSULE && part->height > 0;
        carom_xml_text(xml, "type", is_capsule ? "capsule" : "sphere");
        carom_xml_floats(xml, "size", (const float[]){part->radius, part->height / 2}, is_capsule ? 2 : 1);
    }
    const carom_pose pose = z_up_pose(part->pose);
    const versors turn = pose.rotation;
    carom_xml_vector(xml, "pos", pose.position);
    carom_xml_floats(xml, "quat", (const float[]){turn.w, turn.x, turn.y, turn.z}, 4);
}

static void write_part_geom(carom_xml *xml, const carom_export_job *job, size_t index) {
    carom_xml_begin(xml, "geom");
    carom_xml_text(xml, "name", "%s_part_%02zu", job->name, index);
    if (carom_part_is_primitive(&job->parts[index])) {
        describe_primitive(xml, &job->parts[index]);
    } else {
        carom_xml_text(xml, "type", "mesh");
        carom_xml_text(xml, "mesh", "%s_part_%02zu", job->name, index);
    }
    carom_xml_text(xml, "group", "%d", COLLISION_GROUP);
    carom_xml_end(xml);
}

static void write_body(carom_xml *xml, const carom_export_job *job) {
    carom_xml_begin(xml, "body");
    carom_xml_text(xml, "name", "%s", job->name);
    carom_xml_begin(xml, "freejoint");
    carom_xml_end(xml);
    write_inertial(xml, &job->mass);
    for (size_t i = 0; i < job->model->material_count; i++) {
        write_visual_geom(xml, job, i);
    }
    for (size_t i = 0; i < job->part_count; i++) {
        write_part_geom(xml, job, i);
    }
    carom_xml_end(xml);
}

static bool write_document(carom_export_job *job, const carom_mesh_folder *folder) {
    carom_xml xml = {0};
    carom_xml_begin(&xml, "mujoco");
    carom_xml_text(&xml, "model", "%s", job->name);
    write_assets(&xml, job, folder);
    carom_xml_begin(&xml, "worldbody");
    write_body(&xml, job);
    carom_xml_end(&xml);
    carom_xml_end(&xml);
    return carom_bundle_add_main(&job->files, &xml.text);
}

bool carom_write_mujoco(carom_export_job *job) {
    carom_mesh_folder folder;
    const bool done = carom_write_mesh_folder(job, "_mujoco", &folder) && write_document(job, &folder);
    carom_images_free(&folder.images);
    return done;
}
