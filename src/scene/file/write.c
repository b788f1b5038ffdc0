/* Writing a design as a scene file or a structure file, section by section. */
#include "scene/file/write.h"

#include <stdlib.h>

#include "model/io/output.h"

typedef struct survey {
    carom_design_writer *writer;
    carom_error *error;
} survey;

static bool note_link(const carom_field *field, carom_link *link, void *user) {
    const survey *in = user;
    const carom_record *target = carom_design_record(in->writer->design, link->id);
    if (!target || !(link->name || (field->targets & CAROM_BIT(target->kind)))) {
        return carom_fail(in->error, CAROM_ERROR_INVALID, "%s links to %s", field->name,
                          target ? "the wrong kind of thing" : "something that was removed");
    }
    if (field->type == CAROM_VALUE_PARTS && target->variant > CAROM_SHAPE_HULL) {
        return carom_fail(in->error, CAROM_ERROR_INVALID, "%s must all be convex", field->name);
    }
    in->writer->mentions[link->id].uses++;
    return true;
}

/* Refuses what could not be read back. */
static bool survey_record(carom_design_writer *writer, const carom_record *record, carom_error *error) {
    const carom_field *missing = carom_record_missing(record);
    if (missing) return carom_fail(error, CAROM_ERROR_INVALID, "%s is missing", missing->name);
    return carom_record_each_link(record, note_link, &(survey){writer, error});
}

static bool survey_design(carom_design_writer *writer, carom_error *error) {
    const carom_design *design = writer->design;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const size_t count = carom_design_count(design, kind);
        if (count > 0 && design->is_structure && !carom_structure_file_holds(kind)) {
            return carom_fail(error, CAROM_ERROR_INVALID, "a structure file cannot hold %s; save it as a scene",
                              carom_kind_describe(kind)->section);
        }
        for (size_t i = 0; i < count; i++) {
            const carom_id id = carom_design_at(design, kind, i);
            writer->mentions[id].index = (uint32_t)i;
            if (survey_record(writer, carom_design_record(design, id), error)) continue;
            return carom_error_prefix(error, carom_design_place(design, id).text, ".");
        }
    }
    return true;
}

carom_label carom_made_up_name(const carom_design_writer *writer, carom_id shape) {
    carom_label name;
    (void)snprintf(name.text, sizeof name.text, "shape-%u", writer->mentions[shape].index);
    return name;
}

/* Whether each shape goes in the section of shapes, which takes those with names and those that are shared. */
static bool is_listed(const carom_design_writer *writer, carom_id shape) {
    return carom_record_name(carom_design_record(writer->design, shape))[0] || writer->mentions[shape].uses > 1;
}

/* Returns how many shapes are listed. */
static size_t number_shapes(carom_design_writer *writer) {
    size_t listed = 0;
    size_t last_number = 0;
    for (size_t i = 0; i < carom_design_count(writer->design, CAROM_KIND_SHAPE); i++) {
        const carom_id id = carom_design_at(writer->design, CAROM_KIND_SHAPE, i);
        if (!is_listed(writer, id)) continue;
        listed++;
        if (carom_record_name(carom_design_record(writer->design, id))[0]) continue;
        carom_design_numbered_name(writer->design, CAROM_KIND_SHAPE, "shape", &last_number);
        writer->mentions[id].index = (uint32_t)last_number;
    }
    return listed;
}

/* Compounds go last, as they do when they are read, so that saving what was loaded gives the same file again. */
static void write_shapes(carom_design_writer *writer) {
    if (number_shapes(writer) == 0) return;
    carom_json_begin_object(&writer->json, "shapes", CAROM_JSON_LINES);
    for (int compounds = 0; compounds <= 1; compounds++) {
        for (size_t i = 0; i < carom_design_count(writer->design, CAROM_KIND_SHAPE); i++) {
            const carom_id id = carom_design_at(writer->design, CAROM_KIND_SHAPE, i);
            const carom_record *shape = carom_design_record(writer->design, id);
            if (!is_listed(writer, id) || (shape->variant == CAROM_SHAPE_COMPOUND) != compounds) continue;
            const carom_label made_up = carom_made_up_name(writer, id);
            carom_write_record(writer, carom_record_name(shape)[0] ? carom_record_name(shape) : made_up.text, shape);
        }
    }
    carom_json_end(&writer->json);
}

static void write_section(carom_design_writer *writer, carom_kind kind) {
    const carom_design *design = writer->design;
    const carom_kind_info *info = carom_kind_describe(kind);
    const carom_record *first = carom_design_record(design, carom_design_at(design, kind, 0));
    if (!first || (kind == CAROM_KIND_WORLD && first->count == 0)) return;
    if (kind == CAROM_KIND_SHAPE) {
        write_shapes(writer);
    } else if (info->single) {
        carom_write_record(writer, info->section, first);
    } else {
        carom_json_begin_array(&writer->json, info->section, CAROM_JSON_LINES);
        for (size_t i = 0; i < carom_design_count(design, kind); i++) {
            carom_write_record(writer, NULL, carom_design_record(design, carom_design_at(design, kind, i)));
        }
        carom_json_end(&writer->json);
    }
}

static void write_sections(carom_design_writer *writer) {
    carom_json_begin_object(&writer->json, NULL, CAROM_JSON_LINES);
    carom_json_text(&writer->json, "format",
                    writer->design->is_structure ? CAROM_STRUCTURE_FORMAT : CAROM_SCENE_FORMAT);
    carom_json_integer(&writer->json, "version", CAROM_FORMAT_VERSION);
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        write_section(writer, kind);
    }
    carom_json_end(&writer->json);
}

static bool write_design(const carom_design *design, FILE *file, const char *base, carom_error *error) {
    carom_design_writer writer = {.design = design, .base = base, .json = {.file = file}};
    writer.mentions = calloc(carom_design_id_limit(design), sizeof *writer.mentions);
    if (!writer.mentions) return carom_fail_memory(error, "saving");
    const bool sound = survey_design(&writer, error);
    if (sound) write_sections(&writer);
    free(writer.mentions);
    if (writer.out_of_memory) return carom_fail_memory(error, "saving");
    if (!writer.json.bad_text) return sound;
    return carom_fail(error, CAROM_ERROR_INVALID, "cannot save a name or a path that is not UTF-8");
}

bool carom_design_save(const carom_design *design, const char *path, carom_error *error) {
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    const char *base = output.draft.text[0] ? path : "."; /* a stream has no folder but the working one */
    const bool written = write_design(design, output.file, base, error) || carom_error_prefix(error, path, ": ");
    const bool saved = written && carom_output_commit(&output, error);
    carom_output_discard(&output);
    return saved;
}

char *carom_design_to_text(const carom_design *design, const char *path, carom_error *error) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        carom_fail_memory(error, "writing a design");
        return NULL;
    }
    const bool written = write_design(design, stream, path, error);
    const bool whole = !ferror(stream);
    if (fclose(stream) == 0 && whole && written) return text;
    if (written) carom_fail_memory(error, "writing a design");
    free(text);
    return NULL;
}
