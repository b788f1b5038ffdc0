/* The sections of an FBX file, and its nodes. For Unreal the parts lie beside the visible mesh; for Unity they are its
 * hidden children. */
#include "model/export/fbx/scene.h"

#include <cglm/struct/vec3.h>

#include "model/embedded/names.h"
#include "model/export/convert.h"

enum { SCENE_ROOT = 0, SETTINGS_VERSION = 1000, DEFINITIONS_VERSION = 100, MODEL_VERSION = 232 };

static void write_settings(carom_fbx *fbx, bool for_unreal) {
    enum { X, Y, Z };
    const float centimetres_per_unit = for_unreal ? 1 : 100;
    carom_fbx_begin(fbx, "GlobalSettings");
    carom_fbx_integer(fbx, "Version", SETTINGS_VERSION);
    carom_fbx_begin(fbx, "Properties70");
    carom_fbx_integer_property(fbx, "UpAxis", "int", for_unreal ? Z : Y);
    carom_fbx_integer_property(fbx, "UpAxisSign", "int", 1);
    carom_fbx_integer_property(fbx, "FrontAxis", "int", for_unreal ? Y : Z);
    carom_fbx_integer_property(fbx, "FrontAxisSign", "int", for_unreal ? -1 : 1);
    carom_fbx_integer_property(fbx, "CoordAxis", "int", X);
    carom_fbx_integer_property(fbx, "CoordAxisSign", "int", 1);
    carom_fbx_number_property(fbx, "UnitScaleFactor", "double", centimetres_per_unit);
    carom_fbx_number_property(fbx, "OriginalUnitScaleFactor", "double", centimetres_per_unit);
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
}

static void write_documents(carom_fbx *fbx) {
    carom_fbx_begin(fbx, "Documents");
    carom_fbx_integer(fbx, "Count", 1);
    carom_fbx_begin(fbx, "Document");
    carom_fbx_add_id(fbx, carom_fbx_id(CAROM_FBX_DOCUMENT, 0));
    carom_fbx_add_text(fbx, "Scene");
    carom_fbx_add_text(fbx, "Scene");
    carom_fbx_begin(fbx, "RootNode");
    carom_fbx_add_id(fbx, SCENE_ROOT);
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
    carom_fbx_begin(fbx, "References");
    carom_fbx_end(fbx);
}

static void define(carom_fbx *fbx, const char *type, size_t count) {
    if (count == 0) return;
    carom_fbx_begin(fbx, "ObjectType");
    carom_fbx_add_text(fbx, type);
    carom_fbx_integer(fbx, "Count", (int32_t)count);
    carom_fbx_end(fbx);
}

static void write_definitions(carom_fbx_scene *scene) {
    carom_fbx *fbx = &scene->fbx;
    const size_t meshes = 1 + scene->job->part_count, materials = scene->job->model->material_count;
    const size_t total = 1 + 2 * meshes + materials + scene->texture_count + scene->images.list.count;
    carom_fbx_begin(fbx, "Definitions");
    carom_fbx_integer(fbx, "Version", DEFINITIONS_VERSION);
    carom_fbx_integer(fbx, "Count", (int32_t)total);
    define(fbx, "GlobalSettings", 1);
    define(fbx, "Geometry", meshes);
    define(fbx, "Model", meshes);
    define(fbx, "Material", materials);
    define(fbx, "Texture", scene->texture_count);
    define(fbx, "Video", scene->images.list.count);
    carom_fbx_end(fbx);
}

static void write_node(carom_fbx *fbx, size_t index, const char *name, carom_pose pose, bool visible) {
    const vec3s degrees = v3_scale(roll_pitch_yaw(pose.rotation), (float)(180 / GLM_PI));
    carom_fbx_begin_object(fbx, "Model", carom_fbx_id(CAROM_FBX_MODEL, index), name, "Mesh");
    carom_fbx_integer(fbx, "Version", MODEL_VERSION);
    carom_fbx_begin(fbx, "Properties70");
    carom_fbx_integer_property(fbx, "DefaultAttributeIndex", "int", 0);
    carom_fbx_integer_property(fbx, "InheritType", "enum", 1);
    carom_fbx_vector_property(fbx, "Lcl Translation", "Lcl Translation", pose.position);
    carom_fbx_vector_property(fbx, "Lcl Rotation", "Lcl Rotation", degrees);
    carom_fbx_number_property(fbx, "Visibility", "Visibility", visible ? 1 : 0);
    carom_fbx_end(fbx);
    carom_fbx_text(fbx, "Culling", "CullingOff");
    carom_fbx_end(fbx);
}

static carom_export_name part_name(const carom_export_job *job, size_t index) {
    const carom_shape_type type = job->parts[index].type;
    if (type == CAROM_SHAPE_MESH) return carom_export_format_name("%s-colonly", job->name);
    return carom_export_format_name("%s%s_%02zu", carom_collider_prefix(type), job->name, index);
}

static bool write_objects(carom_fbx_scene *scene) {
    const carom_export_job *job = scene->job;
    carom_fbx_begin(&scene->fbx, "Objects");
    if (!carom_fbx_write_visible_geometry(scene)) return false;
    write_node(&scene->fbx, 0, job->name, (carom_pose){.rotation = quat_identity()}, true);
    for (size_t i = 0; i < job->part_count; i++) {
        const carom_export_name name = part_name(job, i);
        carom_fbx_write_part_geometry(scene, i, name.text);
        write_node(&scene->fbx, i + 1, name.text, carom_fbx_part_pose(scene, &job->parts[i]), scene->for_unreal);
    }
    carom_fbx_write_materials(scene);
    carom_fbx_end(&scene->fbx);
    return true;
}

static void write_connections(carom_fbx_scene *scene) {
    carom_fbx *fbx = &scene->fbx;
    carom_fbx_begin(fbx, "Connections");
    for (size_t i = 0; i <= scene->job->part_count; i++) {
        const uint64_t node = carom_fbx_id(CAROM_FBX_MODEL, i);
        const uint64_t parent = i == 0 || scene->for_unreal ? SCENE_ROOT : carom_fbx_id(CAROM_FBX_MODEL, 0);
        carom_fbx_connect(fbx, node, parent, NULL);
        carom_fbx_connect(fbx, carom_fbx_id(CAROM_FBX_GEOMETRY, i), node, NULL);
    }
    carom_fbx_connect_materials(scene);
    carom_fbx_end(fbx);
}

static bool write_sections(carom_fbx_scene *scene) {
    carom_fbx_begin_file(&scene->fbx);
    write_settings(&scene->fbx, scene->for_unreal);
    write_documents(&scene->fbx);
    write_definitions(scene);
    if (!write_objects(scene)) return false;
    write_connections(scene);
    carom_fbx_end_file(&scene->fbx);
    return carom_export_check_size(scene->job, scene->fbx.file.bytes.count);
}

bool carom_write_fbx(carom_export_job *job) {
    carom_fbx_scene scene = {.job = job, .for_unreal = job->target == CAROM_EXPORT_UNREAL};
    const bool done = carom_fbx_gather_textures(&scene) && write_sections(&scene) &&
                      carom_bundle_add_main(&job->files, &scene.fbx.file);
    carom_buffer_free(&scene.fbx.file);
    carom_images_free(&scene.images);
    return done;
}
