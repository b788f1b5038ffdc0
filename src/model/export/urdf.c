/* URDF: a robot of one link, with a collision for each part and a visual for each visible material. */
#include "model/export/convert.h"
#include "model/export/wavefront.h"
#include "model/export/xml.h"

static void write_origin(carom_xml *xml, carom_pose pose) {
    carom_xml_begin(xml, "origin");
    carom_xml_vector(xml, "xyz", pose.position);
    carom_xml_vector(xml, "rpy", roll_pitch_yaw(pose.rotation));
    carom_xml_end(xml);
}

static void write_inertial(carom_xml *xml, const carom_mass *mass) {
    const mat3s tensor = z_up_tensor(mass->inertia);
    carom_xml_begin(xml, "inertial");
    write_origin(xml, (carom_pose){z_up(mass->center), quat_identity()});
    carom_xml_begin(xml, "mass");
    carom_xml_float(xml, "value", mass->mass);
    carom_xml_end(xml);
    carom_xml_begin(xml, "inertia");
    carom_xml_float(xml, "ixx", tensor.m00);
    carom_xml_float(xml, "ixy", tensor.m01);
    carom_xml_float(xml, "ixz", tensor.m02);
    carom_xml_float(xml, "iyy", tensor.m11);
    carom_xml_float(xml, "iyz", tensor.m12);
    carom_xml_float(xml, "izz", tensor.m22);
    carom_xml_end(xml);
    carom_xml_end(xml);
}

static void write_mesh_geometry(carom_xml *xml, const char *folder, const char *kind, size_t index) {
    carom_xml_begin(xml, "geometry");
    carom_xml_begin(xml, "mesh");
    carom_xml_text(xml, "filename", "%s/%s_%02zu.obj", folder, kind, index);
    carom_xml_end(xml);
    carom_xml_end(xml);
}

/* Its look is in the MTL file too, since some readers take it only from here and others only from there. */
static void write_visual(carom_xml *xml, const carom_export_job *job, const carom_mesh_folder *folder, size_t index) {
    const carom_model_material *material = &job->model->materials[index];
    const uint32_t image = folder->image_of_material[index];
    const vec4s color = srgba_of_material(material);

    carom_xml_begin(xml, "visual");
    write_mesh_geometry(xml, folder->name, "visual", index);
    carom_xml_begin(xml, "material");
    carom_xml_text(xml, "name", "%s_%02zu", material->name, index);
    carom_xml_begin(xml, "color");
    carom_xml_floats(xml, "rgba", color.raw, 4);
    carom_xml_end(xml);
    if (image != CAROM_NONE) {
        carom_xml_begin(xml, "texture");
        carom_xml_text(xml, "filename", "%s/%s", folder->name, carom_images_file_name(&folder->images, image).text);
        carom_xml_end(xml);
    }
    carom_xml_end(xml);
    carom_xml_end(xml);
}

/* A box, sphere or cylinder of the part's size, moved by `shift` along the part's own Z. */
static void write_primitive(carom_xml *xml, const carom_collision_part *part, carom_shape_type type, float shift) {
    carom_pose pose = z_up_pose(part->pose);
    pose.position = pose_to_world(pose, v3(0, 0, shift));
    carom_xml_begin(xml, "collision");
    write_origin(xml, pose);
    carom_xml_begin(xml, "geometry");
    if (type == CAROM_SHAPE_BOX) {
        carom_xml_begin(xml, "box");
        carom_xml_vector(xml, "size", z_up_size(part->size));
    } else {
        carom_xml_begin(xml, type == CAROM_SHAPE_SPHERE ? "sphere" : "cylinder");
        carom_xml_float(xml, "radius", part->radius);
        if (type == CAROM_SHAPE_CYLINDER) carom_xml_float(xml, "length", part->height);
    }
    carom_xml_end(xml);
    carom_xml_end(xml);
    carom_xml_end(xml);
}

static void write_collision(carom_xml *xml, const carom_collision_part *part, const char *folder, size_t index) {
    if (!carom_part_is_primitive(part)) {
        carom_xml_begin(xml, "collision");
        write_mesh_geometry(xml, folder, "part", index);
        carom_xml_end(xml);
    } else if (part->type == CAROM_SHAPE_BOX) {
        write_primitive(xml, part, CAROM_SHAPE_BOX, 0);
    } else if (part->type == CAROM_SHAPE_SPHERE || part->height == 0) {
        write_primitive(xml, part, CAROM_SHAPE_SPHERE, 0);
    } else {
        /* URDF has no capsule, but this is the same solid. */
        write_primitive(xml, part, CAROM_SHAPE_CYLINDER, 0);
        write_primitive(xml, part, CAROM_SHAPE_SPHERE, -part->height / 2);
        write_primitive(xml, part, CAROM_SHAPE_SPHERE, part->height / 2);
    }
}

static bool write_document(carom_export_job *job, const carom_mesh_folder *folder) {
    carom_xml xml = {0};
    carom_xml_begin(&xml, "robot");
    carom_xml_text(&xml, "name", "%s", job->name);
    carom_xml_begin(&xml, "link");
    carom_xml_text(&xml, "name", "%s", job->name);
    if (job->mass.mass > 0) write_inertial(&xml, &job->mass);
    for (size_t i = 0; i < job->model->material_count; i++) {
        write_visual(&xml, job, folder, i);
    }
    for (size_t i = 0; i < job->part_count; i++) {
        write_collision(&xml, &job->parts[i], folder->name, i);
    }
    carom_xml_end(&xml);
    carom_xml_end(&xml);
    return carom_bundle_add_main(&job->files, &xml.text);
}

bool carom_write_urdf(carom_export_job *job) {
    carom_mesh_folder folder;
    const bool done = carom_write_mesh_folder(job, "_urdf", &folder) && write_document(job, &folder);
    carom_images_free(&folder.images);
    return done;
}
