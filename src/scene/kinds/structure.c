/* Placed structures: a structure file, or a builder's work. Each owns the things that came with it. */
#include <stdlib.h>

#include <carom/builder.h>

#include "geometry/vector.h"
#include "scene/live/live.h"

enum { FROM_FILE, FROM_ROPE, FROM_CLOTH, FROM_TRUSS, FROM_BOX };
enum { PIN_COUNT = 6 };

typedef struct structure_data {
    uint32_t builder;
    const char *file;
    carom_structure_desc placement;
    carom_build build;
    vec3s start, end, across, down, size;
    uint32_t segments, columns, rows, bays;
    float length, width, height;
    bool planks;
    bool pins[PIN_COUNT]; /* in the order of carom_pin's bits */
} structure_data;

static const carom_range pieces = {1, 100000, false, "from 1 to 100000"};
static const carom_range threads = {2, 1000, false, "from 2 to 1000"};

#define DATA structure_data
#define IS(builder) CAROM_BIT(FROM_##builder)
#define BUILT (IS(ROPE) | IS(CLOTH) | IS(TRUSS) | IS(BOX))
#define SPANS (IS(ROPE) | IS(TRUSS))
#define PLACE .unit = "m", .role = CAROM_ROLE_POSITION
#define SIZE .unit = "m", .role = CAROM_ROLE_LENGTH, .optional = true
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(placement.name)},
    {CAROM_FIELD("builder", CHOICE, builder, "What it is made by"), .variant = true,
     CAROM_CHOICES("file", "rope", "cloth", "truss", "box")},
    {CAROM_FIELD("file", PATH, file, "A structure file"), .required = true, .only = IS(FILE)},
    {CAROM_FIELD("position", VECTOR, placement.pose.position, "Of the file's origin, the cloth's corner or the box's centre"),
     PLACE, .only = IS(FILE) | IS(CLOTH) | IS(BOX)},
    {CAROM_FIELD("rotation", ROTATION, placement.pose.rotation, "How it is turned"),
     .role = CAROM_ROLE_ROTATION, .only = IS(FILE) | IS(BOX)},
    {CAROM_FIELD("scale", NUMBER, placement.scale, "Of its positions, lengths and radii"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.number = 1, .only = IS(FILE)},
    {CAROM_FIELD("start", VECTOR, start, "Where it begins"), PLACE, .only = SPANS},
    {CAROM_FIELD("end", VECTOR, end, "Where it ends"), PLACE, .required = true, .initial.vector = {{6, 0, 0}}, .only = SPANS},
    {CAROM_FIELD("across", VECTOR, across, "One whole edge, from the corner"),
     .unit = "m", .role = CAROM_ROLE_DIRECTION, .initial.vector = {{2, 0, 0}}, .only = IS(CLOTH)},
    {CAROM_FIELD("down", VECTOR, down, "The other whole edge"),
     .unit = "m", .role = CAROM_ROLE_DIRECTION, .initial.vector = {{0, -2, 0}}, .only = IS(CLOTH)},
    {CAROM_FIELD("size", VECTOR, size, "Its whole edges"),
     .unit = "m", .role = CAROM_ROLE_LENGTH, .range = &carom_positive, .initial.vector = {{1, 1, 1}}, .only = IS(BOX)},
    {CAROM_FIELD("segments", INTEGER, segments, "How many sticks it has"), .range = &pieces, .initial.integer = 16, .only = IS(ROPE)},
    {CAROM_FIELD("columns", INTEGER, columns, "Particles across it"), .range = &threads, .initial.integer = 16, .only = IS(CLOTH)},
    {CAROM_FIELD("rows", INTEGER, rows, "Particles down it"), .range = &threads, .initial.integer = 16, .only = IS(CLOTH)},
    {CAROM_FIELD("bays", INTEGER, bays, "How many triangles stand along it"), .range = &pieces, .initial.integer = 6, .only = IS(TRUSS)},
    {CAROM_FIELD("length", NUMBER, length, "Left out, it is straight; longer, it sags"), SIZE, .range = &carom_positive, .only = IS(ROPE)},
    {CAROM_FIELD("width", NUMBER, width, "Left out, the length of a bay"), SIZE, .range = &carom_positive, .only = IS(TRUSS)},
    {CAROM_FIELD("height", NUMBER, height, "Left out, the length of a bay; negative, it is under its deck"), SIZE, .only = IS(TRUSS)},
    {CAROM_FIELD("planks", BOOL, planks, "Lays sticks along its deck, to carry wheels and feet"), .only = IS(TRUSS)},
    {CAROM_FIELD("pin.start", BOOL, pins[0], "Pins its start"), .only = SPANS | IS(CLOTH)},
    {CAROM_FIELD("pin.end", BOOL, pins[1], "Pins its end"), .only = SPANS | IS(CLOTH)},
    {CAROM_FIELD("pin.top", BOOL, pins[2], "Pins its top edge"), .only = IS(CLOTH)},
    {CAROM_FIELD("pin.bottom", BOOL, pins[3], "Pins its bottom edge"), .only = IS(CLOTH)},
    {CAROM_FIELD("pin.top_corners", BOOL, pins[4], "Pins the ends of its top edge"), .only = IS(CLOTH)},
    {CAROM_FIELD("pin.bottom_corners", BOOL, pins[5], "Pins the ends of its bottom edge"), .only = IS(CLOTH)},
    {CAROM_FIELD("velocity", VECTOR, placement.velocity, "Added to each particle that is not pinned"),
     .unit = "m/s", .role = CAROM_ROLE_VELOCITY},
    {CAROM_FIELD("mass", NUMBER, build.mass, "Of the whole; left out, 1 kg for each particle"),
     .unit = "kg", .range = &carom_positive, .optional = true, .only = BUILT},
    {CAROM_FIELD("radius", NUMBER, build.radius, "Of its particles; left out, to suit their spacing"),
     SIZE, .range = &carom_positive, .only = BUILT},
    {CAROM_FIELD("compliance", NUMBER, build.compliance, "Of each stick; with 0 they are rigid"),
     .unit = "m/N", .range = &carom_not_negative, .only = BUILT},
    {CAROM_FIELD("damping", NUMBER, build.damping, "Of each stick"), .unit = "N s/m", .range = &carom_not_negative, .only = BUILT},
    {CAROM_FIELD("break_force", NUMBER, build.break_force, "Of each stick; left out, none breaks"),
     .unit = "N", .range = &carom_positive, .optional = true, .only = BUILT},
    {CAROM_FIELD("yield_force", NUMBER, build.yield_force, "Of each stick; left out, none yields"),
     .unit = "N", .range = &carom_positive, .optional = true, .only = BUILT},
};
/* clang-format on */

/* ---- Builders ---- */

static carom_blueprint *draw_blueprint(const structure_data *given, carom_error *error) {
    carom_build build = given->build;
    build.name = given->placement.name;
    build.mass = carom_or_zero(build.mass);
    build.radius = carom_or_zero(build.radius);
    build.break_force = carom_or_zero(build.break_force);
    build.yield_force = carom_or_zero(build.yield_force);
    unsigned pins = 0;
    for (unsigned i = 0; i < PIN_COUNT; i++) {
        if (given->pins[i]) pins |= CAROM_BIT(i);
    }
    const carom_pose pose = given->placement.pose;
    if (given->builder == FROM_ROPE) {
        const carom_rope_desc rope = {build, given->start, given->end, given->segments, carom_or_zero(given->length),
                                      pins};
        return carom_blueprint_rope(&rope, error);
    }
    if (given->builder == FROM_CLOTH) {
        const carom_cloth_desc cloth = {build,          pose.position, given->across, given->down,
                                        given->columns, given->rows,   pins};
        return carom_blueprint_cloth(&cloth, error);
    }
    if (given->builder == FROM_TRUSS) {
        const float width = carom_or_zero(given->width);
        const float height = carom_or_zero(given->height);
        const carom_truss_desc truss = {build, given->start, given->end, given->bays,
                                        width, height,       pins,       given->planks};
        return carom_blueprint_truss(&truss, error);
    }
    return carom_blueprint_box(&(carom_box_desc){build, pose, given->size}, error);
}

static bool own(const carom_making *making, carom_thing member) {
    carom_scene *scene = making->scene;
    const carom_ledger_entry entry = {.id = making->id, .owner = making->self};
    return carom_ledger_enter(&scene->heap, &scene->contents.ledgers[member.kind], member, entry);
}

static bool own_all(const carom_making *making, const carom_blueprint *blueprint, carom_built built) {
    bool owned = !blueprint->caged || own(making, CAROM_THING(CAROM_KIND_CAGE, *built.cage));
    for (size_t i = 0; owned && i < blueprint->particle_count; i++) {
        owned = own(making, CAROM_THING(CAROM_KIND_PARTICLE, built.particles[i]));
    }
    for (size_t i = 0; owned && i < blueprint->stick_count; i++) {
        owned = own(making, CAROM_THING(CAROM_KIND_STICK, built.sticks[i]));
    }
    for (size_t i = 0; !owned && i < blueprint->particle_count; i++) {
        carom_particle_remove(making->world, built.particles[i], NULL);
    }
    return owned || carom_fail_memory(making->error, "building it");
}

static bool build(const carom_making *making, const structure_data *given) {
    carom_blueprint *blueprint = draw_blueprint(given, making->error);
    if (!blueprint) return false;
    for (size_t i = 0; i < blueprint->particle_count; i++) {
        if (!blueprint->particles[i].pinned) blueprint->particles[i].velocity = given->placement.velocity;
    }
    carom_cage cage = {0};
    const carom_built built = {calloc(blueprint->particle_count, sizeof *built.particles),
                               calloc(blueprint->stick_count, sizeof *built.sticks), &cage};
    const bool has_room = (built.particles && built.sticks) || carom_fail_memory(making->error, "building it");
    const bool done = has_room && carom_blueprint_build(blueprint, making->world, built, making->error) &&
                      own_all(making, blueprint, built);
    free(built.particles);
    free(built.sticks);
    carom_blueprint_destroy(blueprint);
    return done;
}

/* ---- Files ---- */

static bool place_file(carom_making *making, const structure_data *given) {
    carom_design *design = carom_design_load(given->file, making->error);
    bool placed = false;
    if (!design) {
        making->at_field = "file";
    } else if (!design->is_structure) {
        placed = carom_making_fail(making, "file", "is %s, whose \"format\" is not \"" CAROM_STRUCTURE_FORMAT "\"",
                                   given->file);
    } else {
        placed = carom_place_design(making->scene, design, &given->placement, making->self, making->error);
    }
    carom_design_destroy(design);
    return placed;
}

carom_thing carom_scene_place_structure(carom_scene *scene, const char *path, const carom_structure_desc *placement,
                                        carom_error *error) {
    const carom_structure_desc given = placement ? *placement : (carom_structure_desc){0};
    const carom_value rotation = CAROM_VALUE(ROTATION, .rotation = quat_unit(given.pose.rotation));
    carom_record *record = carom_record_create(CAROM_KIND_STRUCTURE, error);
    const bool described =
        record && carom_record_set(record, "file", CAROM_VALUE(PATH, .text = path), error) &&
        carom_record_set(record, "name", CAROM_VALUE(TEXT, .text = given.name), error) &&
        carom_record_set(record, "position", CAROM_VALUE(VECTOR, .vector = given.pose.position), error) &&
        carom_record_set(record, "rotation", rotation, error) &&
        carom_record_set(record, "velocity", CAROM_VALUE(VECTOR, .vector = given.velocity), error) &&
        (given.scale == 0 || carom_record_set(record, "scale", CAROM_VALUE(NUMBER, .number = given.scale), error));
    const carom_thing placed = described ? carom_thing_create(scene, record, error) : (carom_thing){0};
    carom_record_destroy(record);
    return placed;
}

bool carom_structure_load(carom_world *world, const char *path, const carom_structure_desc *placement,
                          carom_error *error) {
    carom_scene *shell = carom_scene_around(world, error);
    const bool loaded = shell && carom_scene_place_structure(shell, path, placement, error).generation != 0;
    carom_scene_destroy(shell);
    return loaded;
}

/* ---- The kind ---- */

static bool remove_members(carom_scene *scene, carom_thing thing, carom_error *error) {
    (void)error;
    for (carom_kind kind = CAROM_KIND_COUNT - 1; kind > CAROM_KIND_NONE; kind--) {
        const carom_ledger *ledger = &scene->contents.ledgers[kind];
        for (uint32_t slot = (uint32_t)ledger->entries.count; carom_kind_describe(kind)->structural && slot-- > 0;) {
            if (!carom_thing_equal(ledger->entries.items[slot].owner, thing)) continue;
            carom_thing_remove(scene, (carom_thing){kind, slot, ledger->roster.entries.items[slot].generation}, NULL);
        }
    }
    return true;
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const structure_data *given = data;
    if (given->builder == FROM_FILE ? place_file(making, given) : build(making, given)) return true;
    remove_members(making->scene, *made, NULL);
    return false;
}

const carom_kind_class carom_structure_kind = {
    .info = {.name = "structure", .section = "structures", CAROM_FIELDS(fields)},
    .create = create,
    .apply = carom_apply_nothing,
    .remove = remove_members,
};
