/* Reading one thing: an object whose keys are the fields of its kind. A field's dotted name is a nested object. */
#include <string.h>

#include "scene/file/read.h"

enum { MOST_KEYS = 64, LONGEST_NAME = 64 };

/* An object of a record: the whole, or one nested in it. */
typedef struct object {
    carom_design *design;
    carom_record *record;
    const char *prefix; /* of its fields' names, with the final dot */
    bool knows_variant; /* until it does, every field applies */
} object;

/* The part of a field's name within the object, or NULL if the object does not have it. */
static const char *name_within(const object *in, const carom_field *field, bool of_any_variant) {
    const bool applies = of_any_variant || !in->knows_variant || carom_field_applies(field, in->record->variant);
    if (!applies || field->reading) return NULL;
    if (!in->prefix[0]) return field->name;
    return strncmp(field->name, in->prefix, strlen(in->prefix)) == 0 ? field->name + strlen(in->prefix) : NULL;
}

/* The field that has this key, or the first of those nested under it. */
static const carom_field *find_key(const object *in, const char *key, bool of_any_variant) {
    const carom_kind_info *info = carom_kind_describe(in->record->kind);
    const size_t length = strlen(key);
    for (size_t i = 0; i < info->field_count; i++) {
        const char *name = name_within(in, &info->fields[i], of_any_variant);
        if (!name || name[0] != key[0] || strncmp(name, key, length) != 0) continue;
        if (name[length] == '\0' || name[length] == '.') return &info->fields[i];
    }
    return NULL;
}

static bool fail_unknown_key(const object *in, const carom_node *member) {
    const carom_field *variant = carom_variant_field(in->record->kind);
    if (variant && !in->prefix[0] && find_key(in, member->key, true)) {
        return carom_node_fail(member, "does not apply to the %s \"%s\"", variant->name,
                               variant->choices[in->record->variant]);
    }
    const carom_kind_info *info = carom_kind_describe(in->record->kind);
    char texts[MOST_KEYS][LONGEST_NAME];
    const char *keys[MOST_KEYS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < info->field_count && count < MOST_KEYS; i++) {
        const char *name = name_within(in, &info->fields[i], false);
        if (!name) continue;
        (void)snprintf(texts[count], LONGEST_NAME, "%.*s", (int)strcspn(name, "."), name);
        if (find_key(in, texts[count], false) != &info->fields[i]) continue;
        keys[count] = texts[count];
        count++;
    }
    return carom_node_fail_unknown(member, "is not a known key", member->key, keys);
}

static bool read_object(const object *in, const carom_node *node);

static bool read_member(const object *in, const carom_node *member) {
    const carom_field *field = find_key(in, member->key, false);
    if (!field) return fail_unknown_key(in, member);
    const size_t length = strlen(in->prefix) + strlen(member->key);
    if (field->name[length] == '\0') {
        const bool is_none = json_is_null(member->value) && !field->required && field->type != CAROM_VALUE_TEXT &&
                             carom_field_default(field).type == CAROM_VALUE_NONE;
        return is_none || !in->knows_variant || carom_read_field(in->design, member, field, in->record);
    }
    char prefix[LONGEST_NAME];
    (void)snprintf(prefix, sizeof prefix, "%.*s", (int)length + 1, field->name);
    const object nested = {in->design, in->record, prefix, in->knows_variant};
    return json_is_null(member->value) || read_object(&nested, member);
}

/* Comes last, because a key that seems to be missing is often only misspelled. */
static bool check_required(const object *in, const carom_node *node) {
    const carom_kind_info *info = carom_kind_describe(in->record->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const char *name = info->fields[i].required ? name_within(in, &info->fields[i], false) : NULL;
        if (!name || strchr(name, '.')) continue;
        const carom_node member = carom_node_member(node, name);
        if (!member.value) return carom_read_field(in->design, &member, &info->fields[i], in->record);
    }
    return true;
}

static bool read_object(const object *in, const carom_node *node) {
    /* The name of a file stands for an object that gives no more. */
    const carom_field *file = json_is_string(node->value) ? find_key(in, "file", false) : NULL;
    if (file && in->knows_variant) return carom_read_field(in->design, node, file, in->record);

    if (!json_is_object(node->value)) return carom_node_fail_expecting(node, "an object, in { }");
    for (void *entry = json_object_iter(node->value); entry; entry = json_object_iter_next(node->value, entry)) {
        const carom_node member = carom_node_member(node, json_object_iter_key(entry));
        if (!read_member(in, &member)) return false;
    }
    return check_required(in, node);
}

static bool read_record(carom_design *design, const carom_node *node, carom_record *record) {
    object whole = {design, record, "", true};
    const carom_field *variant = carom_variant_field(record->kind);
    if (variant) {
        const carom_node member = carom_node_member(node, variant->name);
        if (member.value && !carom_read_field(design, &member, variant, record)) return false;
        whole.knows_variant = member.value || !variant->required;
    }
    return read_object(&whole, node);
}

static bool enter_record(carom_design *design, const carom_node *node, const carom_record *record, carom_id *id) {
    const char *name = carom_record_name(record);
    const carom_id holder = carom_design_find(design, record->kind, name);
    if (holder != 0) {
        const carom_node member = carom_node_member(node, "name");
        return carom_node_fail(&member, "is \"%s\", which is already the name of %s", name,
                               carom_design_place(design, holder).text);
    }
    if (record->kind == CAROM_KIND_WORLD) {
        *id = CAROM_WORLD_ID;
        return carom_design_replace(design, *id, record, node->error) || carom_node_blame(node);
    }
    *id = carom_design_adopt(design, 0, record, node->error);
    return *id != 0 || carom_node_blame(node);
}

bool carom_read_thing(carom_design *design, const carom_node *node, carom_kind kind, const char *name, carom_id *id) {
    carom_record *record = carom_record_create(kind, node->error);
    if (!record) return carom_node_blame(node);
    bool sound = read_record(design, node, record);
    if (sound && name) {
        sound =
            carom_record_set(record, "name", CAROM_VALUE(TEXT, .text = name), node->error) || carom_node_blame(node);
    }
    sound = sound && enter_record(design, node, record, id);
    carom_record_destroy(record);
    return sound;
}
