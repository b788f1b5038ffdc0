/* Snapshots live only in memory, so there is no file to spoil. Here the input is a list of things to do to a scene:
 * edits, steps, snapshots and restores in any order. A restore must always bring back what was there. */
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { SHELVES = 3, MOST_DEEDS = 24 };

/* A snapshot, and what the scene was like when it was taken. */
typedef struct shelf {
    carom_scene_snapshot *snapshot;
    uint64_t hash;
    size_t things;
} shelf;

typedef struct game {
    const uint8_t *next, *end;
    const carom_design *design;
    carom_scene *scene;
    shelf shelves[SHELVES];
} game;

static size_t choose(game *in, size_t count) {
    return in->next < in->end && count > 0 ? *in->next++ % count : 0;
}

static float choose_number(game *in) {
    static const float numbers[] = {0, 1, -1, 0.5f, 0.01f, 2, -3, 40, 1e-6f, 1e4f};
    return numbers[choose(in, sizeof numbers / sizeof *numbers)];
}

static carom_thing choose_thing(game *in, carom_kind kind) {
    carom_thing thing = carom_thing_next(in->scene, kind, (carom_thing){0});
    for (size_t skipped = choose(in, 4); skipped > 0; skipped--) {
        const carom_thing next = carom_thing_next(in->scene, kind, thing);
        if (next.generation != 0) thing = next;
    }
    return thing;
}

static carom_kind choose_kind(game *in) {
    return (carom_kind)(1 + choose(in, CAROM_KIND_COUNT - 1));
}

static carom_value choose_value(game *in, const carom_field *field) {
    carom_value value = {.type = field->type};
    switch (field->type) {
    case CAROM_VALUE_BOOL:
        value.flag = choose(in, 2);
        return value;
    case CAROM_VALUE_INTEGER:
    case CAROM_VALUE_CHOICE:
        value.integer = (uint32_t)choose(in, 6);
        return value;
    case CAROM_VALUE_NUMBER:
    case CAROM_VALUE_VECTOR:
    case CAROM_VALUE_ROTATION:
        for (size_t i = 0; i < 4; i++) {
            value.rotation.raw[i] = choose_number(in);
        }
        return value;
    case CAROM_VALUE_LINK:
        value.link.thing = choose_thing(in, choose_kind(in));
        return value;
    default:
        return (carom_value){0};
    }
}

static void change(game *in, carom_kind kind) {
    const carom_kind_info *info = carom_kind_describe(kind);
    if (info->field_count == 0) return;
    const carom_thing thing = choose_thing(in, kind);
    const carom_field *field = &info->fields[choose(in, info->field_count)];
    carom_thing_set(in->scene, thing, field->name, choose_value(in, field), NULL);
}

/* Another like one in the design, but with no name. */
static void spawn(game *in, carom_kind kind) {
    const carom_id id = carom_design_at(in->design, kind, choose(in, carom_design_count(in->design, kind)));
    if (id == 0) return;
    carom_record *record = carom_record_copy(carom_design_record(in->design, id), NULL);
    carom_record_set(record, "name", (carom_value){0}, NULL);
    carom_thing_create(in->scene, record, NULL);
    carom_record_destroy(record);
}

static size_t count_things(const carom_scene *scene) {
    size_t count = 0;
    for (carom_kind kind = 1; kind < CAROM_KIND_COUNT; kind++) {
        for (carom_thing thing = {0}; (thing = carom_thing_next(scene, kind, thing)).generation != 0;) {
            count++;
        }
    }
    return count;
}

static void take(game *in, shelf *onto) {
    carom_scene_snapshot_destroy(onto->snapshot);
    *onto = (shelf){carom_scene_snapshot_take(in->scene, NULL), carom_world_hash(carom_scene_world(in->scene)),
                    count_things(in->scene)};
    require(onto->snapshot, "a snapshot can be taken", "");
}

static void restore(game *in, const shelf *from) {
    carom_error error = {0};
    if (!from->snapshot) return;
    require(carom_scene_snapshot_restore(from->snapshot, in->scene, &error), "it can be restored", error.message);
    require(carom_world_hash(carom_scene_world(in->scene)) == from->hash, "the motion comes back", "");
    require(count_things(in->scene) == from->things, "the things come back", "");
}

static void do_deed(game *in) {
    enum { CHANGE, SPAWN, REMOVE, TAKE, RESTORE, STEP, REPEAT, DEED_COUNT };
    switch (choose(in, DEED_COUNT)) {
    case CHANGE:
        change(in, choose_kind(in));
        break;
    case SPAWN:
        spawn(in, choose_kind(in));
        break;
    case REMOVE:
        carom_thing_remove(in->scene, choose_thing(in, choose_kind(in)), NULL);
        break;
    case TAKE:
        take(in, &in->shelves[choose(in, SHELVES)]);
        break;
    case RESTORE:
        restore(in, &in->shelves[choose(in, SHELVES)]);
        break;
    case STEP:
        carom_scene_step(in->scene, NULL);
        break;
    default:
        require_repeatable(in->scene, 2);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static carom_design *design;
    static carom_scene *lender; /* keeps the models, so that each is loaded once */
    carom_error error = {0};
    if (!design) design = carom_design_load("playground.json", &error);
    if (!lender) lender = carom_scene_create(&quiet_scene, &error);

    game in = {.next = data, .end = data + size, .design = design};
    if (design) in.scene = carom_design_build(design, &quiet_scene, lender, &error);
    require(in.scene, "the playground can be built", error.message);
    for (int deed = 0; deed < MOST_DEEDS && in.next < in.end; deed++) {
        do_deed(&in);
    }
    require_repeatable(in.scene, 1);
    for (size_t i = 0; i < SHELVES; i++) {
        carom_scene_snapshot_destroy(in.shelves[i].snapshot);
    }
    carom_scene_destroy(in.scene);
    return 0;
}
