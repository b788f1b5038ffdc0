/* Names and places: how text refers to a record, and how a record is spoken of. */
#include "scene/design/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/io/encoding.h"
#include "scene/design/design.h"

carom_kind carom_only_kind(uint32_t kinds) {
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        if (kinds == CAROM_BIT(kind)) return kind;
    }
    return CAROM_KIND_NONE;
}

/* ---- From text ---- */

/* The record with the longest name that the text begins with, before a dot or its end. `rest` is what follows. */
static carom_id find_by_start(const carom_design *design, carom_kind kind, const char *text, const char **rest) {
    for (size_t length = strlen(text); length > 0; length--) {
        size_t id;
        if (text[length] != '.' && text[length] != '\0') continue;
        if (!carom_dictionary_find_start(&design->id_by_name[kind], text, length, &id)) continue;
        *rest = text + length;
        return (carom_id)id;
    }
    return 0;
}

static carom_kind section_at_start(const char *text, const char **rest) {
    const size_t length = strcspn(text, ".[");
    *rest = text + length;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        const char *section = carom_kind_describe(kind)->section;
        if (strlen(section) == length && strncmp(section, text, length) == 0) return kind;
    }
    return CAROM_KIND_NONE;
}

/* Reads "world", "bodies.ball" or "bodies[3]" at the start of the text. */
static carom_id find_by_address(const carom_design *design, const char *text, const char **rest) {
    const carom_kind kind = section_at_start(text, rest);
    const char *after = *rest;
    if (carom_kind_describe(kind)->single) return carom_design_at(design, kind, 0);
    if (*after == '.') return find_by_start(design, kind, after + 1, rest);
    const size_t digits = *after == '[' ? strspn(after + 1, "0123456789") : 0;
    if (digits == 0 || after[1 + digits] != ']') return 0;
    *rest = after + digits + 2;
    return carom_design_at(design, kind, strtoul(after + 1, NULL, 10));
}

carom_link carom_design_link_named(const carom_design *design, uint32_t targets, const char *name) {
    bool may_be_member = false;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        if (!(targets & CAROM_BIT(kind))) continue;
        const carom_id id = carom_design_find(design, kind, name);
        if (id != 0) return (carom_link){.id = id};
        may_be_member |= carom_kind_describe(kind)->structural;
    }
    const char *rest = "";
    carom_id id = find_by_start(design, CAROM_KIND_STRUCTURE, name, &rest);
    if (id == 0) id = find_by_address(design, name, &rest);
    const carom_record *record = carom_design_record(design, id);
    if (!record) return (carom_link){0};
    if (!rest[0] && (targets & CAROM_BIT(record->kind))) return (carom_link){.id = id};
    const bool is_member = may_be_member && record->kind == CAROM_KIND_STRUCTURE && rest[0] == '.' && rest[1];
    return is_member ? (carom_link){.id = id, .name = rest + 1} : (carom_link){0};
}

carom_error carom_design_describe_unknown(const carom_design *design, uint32_t targets, const char *name) {
    const carom_kind only = carom_only_kind(targets);
    const char *things = only ? carom_kind_describe(only)->section : "things that it may name";
    const char *nearest = NULL;
    for (carom_kind kind = 1; design && !nearest && kind < CAROM_KIND_COUNT; kind++) {
        if (targets & CAROM_BIT(kind)) nearest = carom_dictionary_nearest(&design->id_by_name[kind], name);
    }
    carom_error words;
    if (!nearest) {
        carom_set_error(&words, CAROM_ERROR_INVALID, "is \"%s\", but none of the %s has that name", name, things);
        return words;
    }
    const bool looks_the_same = carom_names_alike(name, nearest) && strlen(name) != strlen(nearest);
    carom_set_error(&words, CAROM_ERROR_INVALID, "is \"%s\", but none of the %s has that name; did you mean \"%s\"%s?",
                    name, things, nearest, looks_the_same ? ", whose accents are encoded in another way" : "");
    return words;
}

static bool fail_to_address(const carom_design *design, const char *address, carom_error *error) {
    const char *rest;
    const carom_kind kind = section_at_start(address, &rest);
    if (kind == CAROM_KIND_NONE || !rest[0]) {
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s is not the place of a field, such as world.gravity, bodies.ball.mass or sticks[3].length",
                          address);
    }
    const carom_kind_info *info = carom_kind_describe(kind);
    if (rest[0] == '[' || info->single) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: the %s section has %zu, counted from 0", address,
                          info->section, carom_design_count(design, kind));
    }
    carom_label name;
    (void)snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(rest + 1, "."), rest + 1);
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: the name %s", address,
                      carom_design_describe_unknown(design, CAROM_BIT(kind), name.text).message);
}

carom_id carom_design_follow_address(const carom_design *design, const char *text, const char **rest,
                                     carom_error *error) {
    const carom_id id = find_by_address(design, text, rest);
    if (id == 0) fail_to_address(design, text, error);
    return id;
}

/* ---- To text ---- */

/* How much of a name fits a label with room to spare, cut between characters. */
static int fitting_length(const char *name, size_t length) {
    enum { MOST = 200 };
    if (length <= MOST) return (int)length;
    int cut = MOST;
    while (cut > 0 && (name[cut] & 0xC0) == 0x80) {
        cut--;
    }
    return cut;
}

typedef struct user_search {
    carom_id shape;
    const carom_field *field;
} user_search;

static bool note_use(const carom_field *field, carom_link *link, void *user) {
    user_search *search = user;
    if (link->id == search->shape) search->field = field;
    return !search->field;
}

/* A shape with no name is written inside the body that uses it. */
static bool place_in_user(const carom_design *design, carom_id shape, carom_label *place) {
    user_search search = {shape, NULL};
    for (size_t i = 0; i < carom_design_count(design, CAROM_KIND_BODY); i++) {
        const carom_record *body = carom_design_record(design, carom_design_at(design, CAROM_KIND_BODY, i));
        if (carom_record_each_link(body, note_use, &search)) continue;
        (void)snprintf(place->text, sizeof place->text, "bodies[%zu].%s", i, search.field->name);
        return true;
    }
    return false;
}

carom_label carom_design_place(const carom_design *design, carom_id id) {
    const carom_record *record = carom_design_record(design, id);
    carom_label place = {"a removed thing"};
    if (!record) return place;
    const carom_kind_info *info = carom_kind_describe(record->kind);
    const char *name = carom_record_name(record);
    if (info->single) {
        (void)snprintf(place.text, sizeof place.text, "%s", info->section);
    } else if (record->kind == CAROM_KIND_SHAPE && name[0]) {
        (void)snprintf(place.text, sizeof place.text, "shapes.%.*s", fitting_length(name, strlen(name)), name);
    } else if (record->kind != CAROM_KIND_SHAPE || !place_in_user(design, id, &place)) {
        (void)snprintf(place.text, sizeof place.text, "%s[%zu]", info->section, carom_design_index(design, id));
    }
    return place;
}

/* Without a number that was added to it before. */
static size_t stem_length(const char *name) {
    const char *dash = strrchr(name, '-');
    const bool is_numbered = dash && dash > name && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")];
    return is_numbered ? (size_t)(dash - name) : strlen(name);
}

carom_label carom_design_numbered_name(const carom_design *design, carom_kind kind, const char *name,
                                       size_t *last_number) {
    const int stem = fitting_length(name, stem_length(name));
    carom_label label;
    do {
        (void)snprintf(label.text, sizeof label.text, "%.*s-%zu", stem, name, ++*last_number);
    } while (carom_design_find(design, kind, label.text) != 0);
    return label;
}

static bool has_number(const carom_design *design, carom_kind kind, const char *name, size_t number) {
    carom_label label;
    (void)snprintf(label.text, sizeof label.text, "%.*s-%zu", fitting_length(name, stem_length(name)), name, number);
    return carom_design_find(design, kind, label.text) != 0;
}

/* The end of a run of numbers that are taken. Bisecting keeps naming thousands of copies from being quadratic. */
static size_t last_of_run(const carom_design *design, carom_kind kind, const char *name) {
    size_t taken = 1;
    size_t unused = 2;
    for (; has_number(design, kind, name, unused); unused *= 2) {
        taken = unused;
    }
    while (unused - taken > 1) {
        const size_t middle = taken + (unused - taken) / 2;
        if (has_number(design, kind, name, middle)) {
            taken = middle;
        } else {
            unused = middle;
        }
    }
    return taken;
}

carom_label carom_design_free_name(const carom_design *design, carom_kind kind, const char *name) {
    carom_label label;
    (void)snprintf(label.text, sizeof label.text, "%.*s", fitting_length(name, strlen(name)), name);
    if (carom_design_find(design, kind, label.text) == 0) return label;
    size_t last_number = last_of_run(design, kind, name);
    return carom_design_numbered_name(design, kind, name, &last_number);
}
