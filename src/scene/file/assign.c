/* Setting any field from a line of text, which gives the way to it as the file does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/design/address.h"
#include "scene/file/read.h"

typedef struct request {
    carom_design *design;
    const char *address, *text; /* before and after the = */
    carom_error *error;
} request;

static bool assign_within(const request *job, carom_id id, const char *rest);

static bool fail(const request *job, const char *problem) {
    return carom_fail(job->error, CAROM_ERROR_INVALID, "%s %s", job->address, problem);
}

static carom_value value_of(const request *job, carom_id id, const carom_field *field) {
    return carom_design_get(job->design, id, field->name);
}

/* A named shape may have other users, which nobody would expect to change along with this one. */
static bool assign_in_shape(const request *job, carom_link shape, const char *rest) {
    const carom_record *record = carom_design_record(job->design, shape.id);
    if (!record) return fail(job, "is in a shape that is not there");
    if (!carom_record_name(record)[0]) return assign_within(job, shape.id, rest);
    return carom_fail(job->error, CAROM_ERROR_INVALID, "%s is in a shape that others may share; set %s%s instead",
                      job->address, carom_design_place(job->design, shape.id).text, rest);
}

/* ---- A whole list, which is written as in the file ---- */

/* The reader checks the corners of triangles against the length of the "vertices" beside them. */
static json_t *stand_in_for(const request *job, carom_id id) {
    const carom_value vertices = carom_design_get(job->design, id, "vertices");
    json_t *nulls = json_array();
    for (size_t i = 0; vertices.type == CAROM_VALUE_POINTS && i < vertices.list.count; i++) {
        json_array_append(nulls, json_null());
    }
    return json_pack("{s:o}", "vertices", nulls);
}

static bool assign_list(const request *job, carom_id id, const carom_field *field) {
    carom_node list;
    if (!carom_node_parse(job->text, job->address, &list, job->error)) return false;
    const carom_label place = carom_design_place(job->design, id);
    const carom_node owner = {.value = stand_in_for(job, id), .file = place.text, .error = job->error};
    const carom_node member = {list.value, &owner, field->name, .file = place.text, .error = job->error};

    const carom_id first_new = carom_design_id_limit(job->design); /* for shapes written inside parts */
    carom_record *read = carom_record_create(carom_record_kind(carom_design_record(job->design, id)), job->error);
    const bool done = read && carom_read_field(job->design, &member, field, read) &&
                      carom_design_set(job->design, id, field->name, carom_record_value(read, field), job->error);
    for (carom_id made = first_new; !done && made < carom_design_id_limit(job->design); made++) {
        carom_design_remove(job->design, made, NULL);
    }
    carom_record_destroy(read);
    json_decref(owner.value);
    json_decref(list.value);
    return done;
}

/* ---- One item of a list ---- */

static bool parse_as(const request *job, carom_value_type type, carom_value *value) {
    const carom_field field = {.name = job->address, .type = type};
    *value = carom_field_default(&field);
    return !job->text[0] || carom_field_parse(&field, job->text, value, job->error);
}

static bool change_part(const request *job, carom_compound_part *part, const char *rest) {
    carom_value value;
    if (strcmp(rest, ".position") == 0) {
        if (!parse_as(job, CAROM_VALUE_VECTOR, &value)) return false;
        part->pose.position = value.vector;
    } else if (strcmp(rest, ".rotation") == 0) {
        if (!parse_as(job, CAROM_VALUE_ROTATION, &value)) return false;
        part->pose.rotation = value.rotation;
    } else if (strcmp(rest, ".shape") == 0) {
        part->shape = (carom_link){.name = job->text};
    } else {
        return fail(job, "must end in .position, .rotation or .shape");
    }
    return true;
}

static bool change_item(const request *job, carom_value_type type, void *item, const char *rest) {
    if (type == CAROM_VALUE_PARTS) return change_part(job, item, rest);
    if (type != CAROM_VALUE_POINTS || rest[0]) return fail(job, "cannot be set alone; set what it is part of");
    carom_value point;
    if (!parse_as(job, CAROM_VALUE_VECTOR, &point)) return false;
    *(vec3s *)item = point.vector;
    return true;
}

/* `rest` starts at the bracket. */
static bool assign_item(const request *job, carom_id id, const carom_field *field, const char *rest) {
    carom_value value = value_of(job, id, field);
    const size_t count = value.type == CAROM_VALUE_NONE ? 0 : value.list.count;
    const size_t digits = strspn(rest + 1, "0123456789"), index = strtoul(rest + 1, NULL, 10);
    if (digits == 0 || rest[1 + digits] != ']' || index >= count) {
        return carom_fail(job->error, CAROM_ERROR_INVALID, "%s: that list has %zu, counted from 0", job->address,
                          count);
    }
    rest += digits + 2;
    if (field->type == CAROM_VALUE_PARTS && strncmp(rest, ".shape.", strlen(".shape.")) == 0) {
        const carom_compound_part *parts = value.list.items;
        return assign_in_shape(job, parts[index].shape, rest + strlen(".shape"));
    }

    const size_t size = carom_list_item_size(field->type);
    char *items = malloc(count * size);
    if (!items) return carom_fail_memory(job->error, "setting it");
    value.list.items = memcpy(items, value.list.items, count * size);
    const bool done = change_item(job, field->type, items + index * size, rest) &&
                      carom_design_set(job->design, id, field->name, value, job->error);
    free(items);
    return done;
}

/* ---- A field of a record ---- */

/* The list or the link to a shape that `name` begins with and goes on into, if there is one. */
static const carom_field *find_gateway(const carom_record *record, const char *name) {
    const carom_kind_info *info = carom_kind_describe(record->kind);
    for (const carom_field *field = info->fields; field < info->fields + info->field_count; field++) {
        const size_t length = strlen(field->name);
        if (!carom_field_applies(field, record->variant) || strncmp(name, field->name, length) != 0) continue;
        const bool is_shape = field->type == CAROM_VALUE_LINK && field->targets == CAROM_BIT(CAROM_KIND_SHAPE);
        if ((is_shape && name[length] == '.') || (carom_type_is_list(field->type) && name[length] == '[')) return field;
    }
    return NULL;
}

static bool assign_within(const request *job, carom_id id, const char *rest) {
    if (rest[0] != '.') return fail(job, "must be followed by a field");
    const char *name = rest + 1;
    const carom_record *record = carom_design_record(job->design, id);
    const carom_field *field = find_gateway(record, name);
    if (field) {
        rest = name + strlen(field->name);
        if (field->type == CAROM_VALUE_LINK) return assign_in_shape(job, value_of(job, id, field).link, rest);
        return assign_item(job, id, field, rest);
    }

    field = carom_require_field(record->kind, record->variant, name, job->error);
    if (field && carom_type_is_list(field->type) && job->text[0]) return assign_list(job, id, field);
    carom_value value;
    if (field && carom_field_parse(field, job->text, &value, job->error)) {
        return carom_design_set(job->design, id, field->name, value, job->error);
    }
    return carom_error_prefix(job->error, carom_design_place(job->design, id).text, ".");
}

bool carom_design_assign(carom_design *design, const char *assignment, carom_error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return carom_fail(error, CAROM_ERROR_INVALID, "\"%s\" gives no value; write it as bodies.ball.mass=2",
                          assignment);
    }
    char *address = strndup(assignment, (size_t)(equals - assignment));
    if (!address) return carom_fail_memory(error, "setting it");
    const char *rest;
    const carom_id id = carom_design_follow_address(design, address, &rest, error);
    const bool assigned = id != 0 && assign_within(&(request){design, address, equals + 1, error}, id, rest);
    free(address);
    return assigned;
}
