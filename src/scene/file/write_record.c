/* Writing one thing on one line: the fields that are required or differ from their defaults, in the table's order. */
#include <stdlib.h>
#include <string.h>

#include "geometry/vector.h"
#include "model/io/path.h"
#include "scene/file/write.h"

/* The name, or the place, by which a link is read back. Release it with free(); NULL when out of memory. */
static char *spell_link(const carom_design_writer *writer, const carom_link *link, bool with_section) {
    const carom_record *target = carom_design_record(writer->design, link->id);
    const char *section = carom_kind_describe(target->kind)->section;
    const char *name = carom_record_name(target);
    const char *label = link->name ? link->name : "";
    const size_t capacity = strlen(section) + strlen(name) + strlen(label) + sizeof "[4294967295]..";
    char *text = malloc(capacity);
    if (!text) return NULL;
    const char *dot = label[0] ? "." : "";
    if (carom_kind_describe(target->kind)->single) {
        (void)snprintf(text, capacity, "%s", section);
    } else if (!name[0] || with_section) {
        (void)snprintf(text, capacity, "%s[%u]%s%s", section, writer->mentions[link->id].index, dot, label);
    } else {
        (void)snprintf(text, capacity, "%s%s%s", name, dot, label);
    }
    return text;
}

static void write_spelled_link(carom_design_writer *writer, const char *key, uint32_t targets, const carom_link *link) {
    char *text = spell_link(writer, link, false);
    if (text && carom_design_link_named(writer->design, targets, text).id != link->id) {
        free(text); /* something else has that name too */
        text = spell_link(writer, link, true);
    }
    carom_json_text(&writer->json, key, text ? text : "");
    writer->out_of_memory |= !text;
    free(text);
}

static void write_link(carom_design_writer *writer, const char *key, uint32_t targets, const carom_link *link) {
    const carom_record *target = carom_design_record(writer->design, link->id);
    const carom_mention *mention = &writer->mentions[link->id];
    if (carom_record_name(target)[0] || carom_only_kind(targets) != target->kind) {
        write_spelled_link(writer, key, targets, link);
    } else if (target->kind != CAROM_KIND_SHAPE) {
        carom_json_integer(&writer->json, key, mention->index);
    } else if (mention->uses == 1) {
        carom_write_record(writer, key, target);
    } else {
        carom_json_text(&writer->json, key, carom_made_up_name(writer, link->id).text);
    }
}

static void write_path(carom_design_writer *writer, const char *key, const char *target) {
    /* A path into a folder that has gone is still worth keeping. */
    carom_path path;
    const bool found =
        (writer->base && carom_path_relative(writer->base, target, &path)) || carom_path_absolute(target, &path);
    carom_json_text(&writer->json, key, found ? path.text : target);
}

static void write_part(carom_design_writer *writer, const carom_compound_part *part) {
    const versors rotation = quat_unit(part->pose.rotation);
    carom_json_begin_object(&writer->json, NULL, CAROM_JSON_ONE_LINE);
    write_link(writer, "shape", CAROM_BIT(CAROM_KIND_SHAPE), &part->shape);
    if (!v3_is_zero(part->pose.position)) carom_json_floats(&writer->json, "position", part->pose.position.raw, 3);
    if (!v3_is_zero(v3(rotation.x, rotation.y, rotation.z))) {
        carom_json_floats(&writer->json, "rotation", rotation.raw, 4);
    }
    carom_json_end(&writer->json);
}

static void write_list(carom_design_writer *writer, const char *key, const carom_field *field, carom_list list) {
    carom_json_writer *json = &writer->json;
    carom_json_begin_array(json, key, field->type == CAROM_VALUE_PARTS ? CAROM_JSON_LINES : CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < list.count; i++) {
        const void *item = (const char *)list.items + i * carom_list_item_size(field->type);
        if (field->type == CAROM_VALUE_POINTS) carom_json_floats(json, NULL, item, 3);
        if (field->type == CAROM_VALUE_TRIANGLES) carom_json_integers(json, NULL, item, 3);
        if (field->type == CAROM_VALUE_LINKS) write_link(writer, NULL, field->targets, item);
        if (field->type == CAROM_VALUE_PARTS) write_part(writer, item);
    }
    carom_json_end(json);
}

static void write_value(carom_design_writer *writer, const char *key, const carom_field *field,
                        const carom_value *value) {
    if (value->type == CAROM_VALUE_PATH) {
        write_path(writer, key, value->text);
    } else if (value->type == CAROM_VALUE_LINK) {
        write_link(writer, key, field->targets, &value->link);
    } else if (carom_type_is_list(value->type)) {
        write_list(writer, key, field, value->list);
    } else {
        carom_json_value(&writer->json, key, field, value);
    }
}

/* The fields of a record whose names begin with the same `length` characters as the first. A table keeps those of one
 * nested object together. */
typedef struct span {
    const carom_field *first, *end;
    size_t length;
} span;

static span nested_span(const span *outer, const carom_field *first) {
    span inner = {first, first, outer->length + strcspn(first->name + outer->length, ".") + 1};
    while (inner.end < outer->end && strncmp(inner.end->name, first->name, inner.length) == 0) {
        inner.end++;
    }
    return inner;
}

/* How many of its fields are given. Zero if it lacks one that it needs, for it then means nothing. */
static size_t count_given(const carom_record *record, const span *fields) {
    size_t count = 0;
    for (const carom_field *field = fields->first; field < fields->end; field++) {
        if (!carom_field_applies(field, record->variant)) continue;
        const bool is_needed = field->required && !strchr(field->name + fields->length, '.');
        if (is_needed && carom_record_value(record, field).type == CAROM_VALUE_NONE) return 0;
        count += carom_record_given(record, field) != NULL;
    }
    return count;
}

static const carom_value *lone_file(const carom_record *record, const span *fields) {
    for (const carom_field *field = fields->first; field < fields->end; field++) {
        if (strcmp(field->name + fields->length, "file") != 0) continue;
        return count_given(record, fields) == 1 ? carom_record_given(record, field) : NULL;
    }
    return NULL;
}

static void write_object(carom_design_writer *writer, const char *key, const carom_record *record, const span *fields) {
    const carom_value *file =
        fields->length > 0 || record->kind == CAROM_KIND_SCRIPT ? lone_file(record, fields) : NULL;
    if (file) {
        write_path(writer, key, file->text);
        return;
    }
    carom_json_begin_object(&writer->json, key, CAROM_JSON_ONE_LINE);
    for (const carom_field *field = fields->first; field < fields->end; field++) {
        const char *name = field->name + fields->length;
        if (strchr(name, '.')) {
            const span inner = nested_span(fields, field);
            char inner_key[64];
            (void)snprintf(inner_key, sizeof inner_key, "%.*s", (int)strcspn(name, "."), name);
            if (count_given(record, &inner) > 0) write_object(writer, inner_key, record, &inner);
            field = inner.end - 1;
            continue;
        }
        const bool is_key = record->kind == CAROM_KIND_SHAPE && strcmp(name, "name") == 0;
        if (is_key || !carom_field_applies(field, record->variant)) continue;
        if (!field->required && !carom_record_given(record, field)) continue;
        const carom_value value = carom_record_value(record, field);
        write_value(writer, name, field, &value);
    }
    carom_json_end(&writer->json);
}

void carom_write_record(carom_design_writer *writer, const char *key, const carom_record *record) {
    const carom_kind_info *info = carom_kind_describe(record->kind);
    write_object(writer, key, record, &(span){info->fields, info->fields + info->field_count, 0});
}
