/* Writing a scene file: its sections in turn, and the small ones in full. */
#include "scene/file/save.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "model/io/output.h"

bool carom_save_model_path(const carom_saver *saver, const carom_model *model, carom_path *path) {
    if (carom_path_relative(saver->base, model->path, path)) return true;
    return carom_fail(saver->error, CAROM_ERROR_SYSTEM, "%s: cannot find the way from it to %s: %s", saver->path,
                      model->path, strerror(errno));
}

static bool fail_foreign(const carom_saver *saver, const char *what, const char *name) {
    return carom_fail(saver->error, CAROM_ERROR_INVALID,
                      "%s: cannot save the %s \"%s\", which is not one of carom's own", saver->path, what,
                      name ? name : "");
}

static bool save_world(carom_saver *saver) {
    carom_world_record record = {.settings = carom_world_settings(saver->scene->world)};
    const carom_integrator *integrator = record.settings.integrator;
    while (integrator && carom_named_integrators[record.integrator] != integrator) {
        if (!carom_named_integrators[++record.integrator]) return fail_foreign(saver, "integrator", integrator->name);
    }
    carom_write_record(&saver->json, "world", &carom_world_schema, &record);
    return true;
}

static void save_joint(carom_saver *saver, const carom_joint_info *info) {
    carom_joint_record record = *(const carom_joint_record *)carom_joint_schema.defaults;
    record.a = saver->names.bodies.items[info->a.slot];
    record.b = saver->names.bodies.items[info->b.slot];
    record.length = info->length;
    record.frames = info->frames;
    record.desc.type = info->type;
    record.desc.stiffness = info->stiffness;
    record.desc.damping = info->damping;
    record.desc.limits = info->limits;
    record.desc.twist = info->twist;
    record.desc.motor = info->motor;
    record.desc.break_force = info->break_force;
    record.desc.collide = info->collide;
    record.desc.broken = info->broken;
    carom_write_record(&saver->json, NULL, &carom_joint_schema, &record);
}

static bool save_joints(carom_saver *saver) {
    const carom_scene *scene = saver->scene;
    carom_json_begin_array(&saver->json, "joints", CAROM_JSON_LINES);
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(scene->world, (carom_joint){0});
         carom_joint_get(scene->world, joint, &info, NULL); joint = carom_joint_next(scene->world, joint)) {
        /* A joint to a body that is not an entity is the host's own, such as a grip that drags things. */
        if (carom_scene_find_entity(scene, info.a, NULL) && carom_scene_find_entity(scene, info.b, NULL)) {
            save_joint(saver, &info);
        }
    }
    carom_json_end(&saver->json);
    return true;
}

static bool save_force(carom_saver *saver, const carom_force_type *type, const void *parameters) {
    const carom_force_kind *kind = carom_force_kinds;
    while (kind->type && kind->type != type) {
        kind++;
    }
    if (!kind->type) return fail_foreign(saver, "force", type->name);
    carom_json_begin_object(&saver->json, NULL, CAROM_JSON_ONE_LINE);
    carom_json_text(&saver->json, "type", type->name);
    carom_write_fields(&saver->json, &kind->schema, parameters);
    carom_json_end(&saver->json);
    return true;
}

static bool save_forces(carom_saver *saver) {
    const carom_world *world = saver->scene->world;
    carom_json_begin_array(&saver->json, "forces", CAROM_JSON_LINES);
    for (carom_force force = carom_force_next(world, (carom_force){0}); force.generation != 0;
         force = carom_force_next(world, force)) {
        if (!save_force(saver, carom_force_type_of(world, force), carom_force_parameters(world, force))) return false;
    }
    carom_json_end(&saver->json);
    return true;
}

static void save_lamps_and_camera(carom_saver *saver) {
    const carom_scene *scene = saver->scene;
    carom_json_begin_array(&saver->json, "lamps", CAROM_JSON_LINES);
    for (size_t i = 0; i < scene->contents.lamps.count; i++) {
        carom_write_record(&saver->json, NULL, &carom_lamp_schema, &scene->contents.lamps.items[i]);
    }
    carom_json_end(&saver->json);
    if (scene->has_viewpoint) carom_write_record(&saver->json, "camera", &carom_viewpoint_schema, &scene->viewpoint);
}

static bool save_sections(carom_saver *saver) {
    carom_json_begin_object(&saver->json, NULL, CAROM_JSON_LINES);
    carom_json_text(&saver->json, "format", CAROM_SCENE_FORMAT);
    carom_json_integer(&saver->json, "version", CAROM_SCENE_VERSION);
    if (!save_world(saver) || !carom_save_shapes(saver) || !carom_save_bodies(saver) || !save_joints(saver) ||
        !save_forces(saver) || !carom_save_scenery(saver)) {
        return false;
    }
    save_lamps_and_camera(saver);
    carom_json_end(&saver->json);
    if (!saver->json.bad_text) return true;
    return carom_fail(saver->error, CAROM_ERROR_INVALID, "%s: cannot save a name or a model's path that is not UTF-8",
                      saver->path);
}

bool carom_scene_save(const carom_scene *scene, const char *path, carom_error *error) {
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    carom_saver saver = {.scene = scene, .path = path, .json = {.file = output.file}, .error = error};
    saver.base = output.draft.text[0] ? path : "."; /* a stream has no folder but the working one */
    const bool named = carom_names_choose(&saver.names, scene) || carom_fail_memory(error, "saving the scene");
    const bool saved = named && save_sections(&saver) && carom_output_commit(&output, error);
    carom_names_release(&saver.names);
    carom_output_discard(&output);
    return saved;
}
