#include "geometry/vector.h"
#include "scene/file/save.h"
#include "scene/file/shape_arrays.h"

static void save_plain_shape(carom_saver *saver, const char *key, const carom_shape *shape);

static void save_parts(carom_saver *saver, const carom_shape_desc *desc) {
    carom_json_begin_array(&saver->json, "parts", CAROM_JSON_LINES);
    for (size_t i = 0; i < desc->part_count; i++) {
        const carom_shape_part *part = &desc->parts[i];
        const carom_shape_source *named = carom_names_find_shape(&saver->names, part->shape);
        carom_json_begin_object(&saver->json, NULL, CAROM_JSON_ONE_LINE);
        if (named) {
            carom_json_text(&saver->json, "shape", named->name);
        } else {
            save_plain_shape(saver, "shape", part->shape);
        }
        const carom_pose pose = {part->pose.position, quat_unit(part->pose.rotation)};
        carom_write_fields(&saver->json, &carom_part_schema, &pose);
        carom_json_end(&saver->json);
    }
    carom_json_end(&saver->json);
}

static void save_plain_shape(carom_saver *saver, const char *key, const carom_shape *shape) {
    const carom_shape_desc desc = carom_shape_describe(shape);
    const carom_shape_record record = {
        .type = (int)desc.type, .radius = desc.radius, .height = desc.height, .size = desc.size, .index = desc.index};
    carom_json_begin_object(&saver->json, key, CAROM_JSON_ONE_LINE);
    carom_write_fields(&saver->json, &carom_shape_schema, &record);
    carom_write_shape_arrays(&saver->json, &desc);
    if (desc.type == CAROM_SHAPE_COMPOUND) save_parts(saver, &desc);
    carom_json_end(&saver->json);
}

static bool save_model_shape(carom_saver *saver, const carom_shape_source *source) {
    carom_path path;
    if (!carom_save_model_path(saver, source->model, &path)) return false;
    const carom_shape_record record = {
        .type = CAROM_SHAPE_MODEL,
        .file = path.text,
        .scale = source->scale,
        .up = source->model->up,
        .collider = source->collider,
        .index = carom_shape_describe(source->shape).index,
    };
    carom_write_record(&saver->json, source->name, &carom_shape_schema, &record);
    return true;
}

/* Compounds go last, as they do when they are read, so that saving what was loaded gives the same file again. */
static bool save_named_shapes(carom_saver *saver, bool compounds) {
    for (size_t i = 0; i < saver->names.shapes.count; i++) {
        const carom_shape_source *source = &saver->names.shapes.items[i];
        const bool is_compound = !source->model && carom_shape_describe(source->shape).type == CAROM_SHAPE_COMPOUND;
        if (is_compound != compounds) continue;
        if (!source->model) {
            save_plain_shape(saver, source->name, source->shape);
        } else if (!save_model_shape(saver, source)) {
            return false;
        }
    }
    return true;
}

bool carom_save_shapes(carom_saver *saver) {
    carom_json_begin_object(&saver->json, "shapes", CAROM_JSON_LINES);
    if (!save_named_shapes(saver, false) || !save_named_shapes(saver, true)) return false;
    carom_json_end(&saver->json);
    return true;
}
