#include "physics/fairground.h"

#include <stdlib.h>

#include <carom/builder.h>

static const carom_shape_type solid_types[] = {CAROM_SHAPE_SPHERE,   CAROM_SHAPE_BOX,  CAROM_SHAPE_CAPSULE,
                                               CAROM_SHAPE_CYLINDER, CAROM_SHAPE_HULL, CAROM_SHAPE_COMPOUND};
enum { SOLID_TYPES = sizeof solid_types / sizeof *solid_types };

static void add_falling_shapes(carom_world *world) {
    random_source random = {7};
    add_body(world, (carom_body_desc){sample_terrain(12, 0.1f), CAROM_BODY_STATIC, .position = {{0, 0.2f, -14}}});
    for (int i = 0; i < 2 * SOLID_TYPES; i++) {
        const carom_material material = {0.5f, 0.4f * (float)(i % 3), 0.02f * (float)(i % 2)};
        carom_body_desc desc = {.shape = sample_random(&random, solid_types[i % SOLID_TYPES]), .material = &material};
        desc.position = v3((float)(i % 4) * 3 - 4, 2.5f, (float)(i - i % 4) - 16);
        desc.rotation = random_rotation(&random);
        desc.velocity = random_point(&random, 3);
        desc.angular_velocity = random_point(&random, 4);
        desc.damping = (carom_damping){0.1f * (float)(i % 2), 0.1f};
        desc.charge = (float)(i % 3) - 1;
        add_body(world, desc);
    }
}

static void add_joints(carom_world *world, carom_body floor) {
    for (carom_joint_type type = CAROM_JOINT_BALL; type <= CAROM_JOINT_SPRING; type++) {
        carom_body above = floor;
        for (int link = 0; link < 3; link++) {
            const vec3s place = v3(0.5f * (float)link, 2, 6 + (float)type);
            const carom_body cube = add_cube(world, 0.3f, place);
            carom_joint_desc desc = {type, above, cube, v3_add(place, v3(-0.25f, 0, 0)), place, v3(0, 0.3f, 1)};
            desc.stiffness = 4000;
            desc.damping = 20;
            desc.limits = (carom_limits){link == 1 && type != CAROM_JOINT_FIXED, 0, 0.4f};
            desc.twist = (carom_limits){link == 1 && type == CAROM_JOINT_BALL, -0.1f, 0.1f};
            desc.motor = (carom_motor){1, link == 2 && type == CAROM_JOINT_HINGE ? 30 : 0};
            desc.break_force = link == 2 && type == CAROM_JOINT_SPRING ? 200 : 0;
            add_joint(world, desc);
            above = cube;
        }
    }
}

static void add_stack_and_missile(carom_world *world) {
    for (int i = 0; i < 3; i++) {
        add_cube(world, 0.5f, v3(0, 0.25f + 0.5f * (float)i, 0));
        add_cube(world, 0.5f, v3(2 + (float)i, 0.25f, -2));
    }
    add_body(world, (carom_body_desc){sample_sphere(0.3f), .name = "missile", .position = {{-9, 1, 0}},
                                      .velocity = {{9, 4.5f, 0}}});
    add_body(world, (carom_body_desc){sample_box(v3(2, 8, 2)), CAROM_BODY_STATIC, .sensor = true});
}

static void add_turntable(carom_world *world) {
    add_body(world, (carom_body_desc){sample_cylinder(1, 0.2f), CAROM_BODY_KINEMATIC, .position = {{3, 0.1f, 2}},
                                      .velocity = {{0.1f, 0, 0}}, .angular_velocity = {{0, 1, 0}}});
    add_cube(world, 0.4f, v3(3.4f, 0.4f, 2));
}

/* A crate on a bridge that gives way, a cloth that falls on a muscular rope, and loose particles that fall asleep. */
static void add_structures(carom_world *world) {
    const unsigned both = CAROM_PIN_START | CAROM_PIN_END;
    const carom_truss_desc truss = {
        {"truss", .break_force = 900}, v3(8, 1, 0), v3(10, 1, 0), 2, .height = -0.5f, .pins = both};
    const carom_rope_desc rope = {
        {"rope", .compliance = 1e-3f, .damping = 2}, v3(8, 0.6f, 4), v3(9, 0.6f, 4), 3, .pins = both};
    const carom_cloth_desc cloth = {{.yield_force = 200}, v3(8.1f, 0.9f, 3.5f), v3(0.8f, 0, 0), v3(0, 0, 1), 3, 4};
    assert_true(carom_build_truss(world, &truss, NULL) && carom_build_rope(world, &rope, NULL) &&
                carom_build_cloth(world, &cloth, NULL));
    const carom_body crate =
        add_body(world, (carom_body_desc){sample_box(v3(0.8f, 0.3f, 1.4f)), .mass = 40, .position = {{9, 2, 0}}});

    carom_particle_desc loose = carom_default_particle();
    for (int i = 0; i < 4; i++) {
        loose.position = i == 3 ? v3(9, 2.15f, 0) : v3((float)i, 0.05f, -1);
        loose.body = i == 3 ? crate : (carom_body){0};
        assert_int_not_equal(carom_particle_create(world, &loose, NULL).generation, 0);
    }
    const carom_stick_desc muscle = {carom_particle_find(world, "rope.0"), carom_particle_find(world, "rope.2"),
                                     .compliance = 1e-3f, .muscle = {0.2f, 2, 0}};
    assert_int_not_equal(carom_stick_create(world, &muscle, NULL).generation, 0);
}

/* They ride the turntable, stand on the bridge, push a cube, jump into the joints, and cross the terrain. */
static void add_characters(carom_world *world) {
    const carom_character_desc characters[] = {
        {.position = {{2.4f, 0.2f, 2}}},
        {.position = {{8.2f, 1.1f, 0}}, .walk = {{0.2f, 0, 0}}},
        {.position = {{-4, 0, -3}}, .walk = {{0, 0, 1}}},
        {.position = {{0.5f, 0, 4.5f}}, .walk = {{0, 0, 3}}, .flight = {{0, 4, 0}}},
        {.position = {{-2, 0.5f, -13}}, .walk = {{4, 0, -1}}},
    };
    add_body(world, (carom_body_desc){sample_box(v3_all(0.6f)), .mass = 20, .position = {{-4, 0.3f, -2}}});
    for (size_t i = 0; i < sizeof characters / sizeof *characters; i++) {
        assert_int_not_equal(carom_character_create(world, &characters[i], NULL).generation, 0);
    }
}

void build_fairground(carom_world *world) {
    add_joints(world, add_floor(world));
    add_falling_shapes(world);
    add_stack_and_missile(world);
    add_turntable(world);
    add_structures(world);
    add_characters(world);
    assert_int_not_equal(carom_force_create(world, &carom_force_magnetic, &(carom_magnetic){50}, NULL).generation, 0);
}

static carom_body pick_body(const carom_world *world, random_source *random) {
    carom_body body = {0};
    for (uint32_t skips = 1 + random_below(random, (uint32_t)carom_body_count(world)); skips > 0; skips--) {
        body = carom_body_next(world, body);
    }
    return body;
}

static carom_joint pick_joint(const carom_world *world, random_source *random) {
    carom_joint joint = {0};
    for (uint32_t skips = 1 + random_below(random, (uint32_t)carom_joint_count(world)); skips > 0; skips--) {
        joint = carom_joint_next(world, joint);
    }
    return joint;
}

/* On a coarse grid, so that bodies land on the floor, on each other and inside each other. */
static vec3s pick_place(random_source *random) {
    const float x = (float)random_below(random, 6);
    const float y = 0.25f + 0.5f * (float)random_below(random, 3);
    return v3(x, y, -(float)random_below(random, 3));
}

static carom_shape *pick_shape(random_source *random) {
    if (random_below(random, 4) > 0) return sample_box(v3_all(0.5f));
    return sample_random(random, solid_types[random_below(random, SOLID_TYPES)]);
}

static bool add_any_body(carom_world *world, random_source *random, carom_error *error) {
    carom_body_desc desc = {.shape = pick_shape(random), .name = "a newcomer with a long name"};
    desc.position = pick_place(random);
    desc.type = random_below(random, 3) > 0 ? CAROM_BODY_DYNAMIC : (carom_body_type)random_below(random, 3);
    desc.sensor = random_below(random, 6) == 0;
    const carom_body body = carom_body_create(world, &desc, error);
    carom_shape_release(desc.shape);
    return carom_body_exists(world, body);
}

static bool reshape(carom_world *world, carom_body body, random_source *random, carom_error *error) {
    carom_shape *shape = pick_shape(random);
    const bool done = carom_body_set_shape(world, body, shape, error);
    carom_shape_release(shape);
    return done;
}

static bool join(carom_world *world, carom_body body, random_source *random, carom_error *error) {
    carom_joint_desc desc = {.a = body, .b = pick_body(world, random), .axis = {{0, 1, 0}}, .stiffness = 100};
    desc.type = (carom_joint_type)random_below(random, CAROM_JOINT_SPRING + 1);
    desc.anchor = carom_body_pose(world, desc.a).position;
    desc.anchor_b = carom_body_pose(world, desc.b).position;
    desc.collide = random_below(random, 2);
    desc.break_force = 3000;
    return carom_joint_exists(world, carom_joint_create(world, &desc, error));
}

static bool toggle_force(carom_world *world, carom_error *error) {
    const carom_force force = carom_force_next(world, (carom_force){0});
    if (force.generation != 0) return carom_force_remove(world, force, error);
    return carom_force_create(world, &carom_force_gravity, &(carom_gravity){{{0, -1, 0}}}, error).generation != 0;
}

static bool change_laws(carom_world *world, random_source *random, carom_error *error) {
    if (random_below(random, 2) == 0) return toggle_force(world, error);
    carom_settings settings = carom_world_settings(world);
    settings.gravity.y = random_below(random, 2) ? -GRAVITY : -5;
    settings.timestep = random_below(random, 2) ? TIMESTEP : 0.02f;
    return carom_world_set_settings(world, &settings, error);
}

static carom_particle pick_particle(const carom_world *world, random_source *random) {
    carom_particle particle = {0};
    for (uint32_t skips = 1 + random_below(random, (uint32_t)carom_particle_count(world) + 1); skips > 0; skips--) {
        particle = carom_particle_next(world, particle);
    }
    return particle;
}

static bool edit_structures(carom_world *world, random_source *random, carom_error *error) {
    const carom_particle particle = pick_particle(world, random);
    const carom_stick stick = carom_stick_next_at(world, particle, (carom_stick){0});
    carom_particle_desc desc = carom_default_particle();
    desc.position = pick_place(random);
    switch (random_below(random, 6)) {
    case 0:
        return carom_particle_remove(world, particle, error);
    case 1:
        return carom_stick_remove(world, stick, error);
    case 2:
        return carom_particle_add_force(world, particle, random_point(random, 50), error);
    case 3:
        desc.pinned = random_below(random, 2);
        return carom_particle_set(world, particle, &desc, error);
    case 4:
        return carom_stick_create(
                   world, &(carom_stick_desc){particle, pick_particle(world, random), .break_force = 500}, error)
                   .generation != 0;
    default:
        return carom_particle_create(world, &desc, error).generation != 0;
    }
}

static bool edit_characters(carom_world *world, random_source *random, carom_error *error) {
    carom_body character = carom_character_next(world, (carom_body){0});
    for (uint32_t skipped = random_below(random, (uint32_t)carom_character_count(world) + 1); skipped > 0; skipped--) {
        character = carom_character_next(world, character);
    }
    const vec3s place = pick_place(random), velocity = random_point(random, 4);
    carom_physique physique = carom_default_physique();
    physique.height = random_between(random, 1, 2);
    switch (random_below(random, 6)) {
    case 0:
        return carom_character_set_walk(world, character, velocity, error);
    case 1:
        return carom_character_jump(world, character, error);
    case 2:
        return carom_character_set_position(world, character, place, error);
    case 3:
        return carom_character_set_physique(world, character, physique, error);
    case 4:
        return carom_character_set_flight(world, character, velocity, error);
    default:
        return carom_character_create(world, &(carom_character_desc){"a newcomer with a long name", place, velocity},
                                      error)
                   .generation != 0;
    }
}

bool edit_at_random(carom_world *world, uint64_t seed, carom_error *error) {
    random_source random = {seed * 0x9e3779b97f4a7c15U};
    const carom_body body = pick_body(world, &random);
    const vec3s vector = random_point(&random, 1);
    const uint32_t choice = random_below(&random, 3);
    if (seed % 5 == 4) return edit_structures(world, &random, error);
    if (seed % 7 == 3) return edit_characters(world, &random, error);
    switch (random_below(&random, 17)) {
    case 0:
    case 1:
        return carom_body_remove(world, body, error);
    case 2:
        return carom_body_set_pose(world, body, (carom_pose){.position = pick_place(&random)}, error);
    case 3:
    case 4:
        return carom_body_set_type(world, body, (carom_body_type)choice, error);
    case 5:
        return reshape(world, body, &random, error);
    case 6:
        return carom_body_set_filter(world, body, (carom_filter){1 + choice, 1 + random_below(&random, 3)}, error);
    case 7:
        return carom_body_set_velocity(world, body, choice == 0 ? v3_zero() : vector, v3_zero(), error);
    case 8:
        return carom_body_add_force(world, body, v3_scale(vector, 100), &vector, error);
    case 9:
        return carom_body_set_mass(world, body, 50 * (float)(1 + choice), error);
    case 10:
        return join(world, body, &random, error);
    case 11:
        return carom_joint_remove(world, pick_joint(world, &random), error);
    case 12:
        return carom_joint_set_motor(world, pick_joint(world, &random), (carom_motor){(float)choice, 20}, error);
    case 13:
        return choice == 0 ? change_laws(world, &random, error) : carom_body_wake(world, body, error);
    default:
        return add_any_body(world, &random, error);
    }
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

static uint64_t mix_number(uint64_t hash, double number) {
    number += 0.0; /* the two zeros are one number */
    return mix(hash, &number, sizeof number);
}

static uint64_t mix_contacts(uint64_t hash, const carom_world *world) {
    const size_t count = carom_world_contacts(world, NULL, 0);
    carom_contact *contacts = calloc(count + 1, sizeof *contacts);
    assert_int_equal(carom_world_contacts(world, contacts, count), count);
    for (size_t i = 0; i < count; i++) {
        hash = mix(hash, &contacts[i].other, sizeof(carom_body));
        hash = mix_number(mix_number(hash, contacts[i].force), contacts[i].gap);
    }
    free(contacts);
    return hash;
}

uint64_t fingerprint(const carom_world *world) {
    uint64_t hash = mix_contacts(carom_world_hash(world), world);
    size_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        hash = mix(mix(hash, &events[i].a, sizeof(carom_body)), &events[i].b, sizeof(carom_body));
        hash = mix_number(mix_number(hash, events[i].type), events[i].impulse);
    }
    for (carom_body body = {0}; (body = carom_body_next(world, body)).generation != 0;) {
        const carom_body_info info = body_info(world, body);
        const double readings[] = {body.generation, info.type,          info.asleep,
                                   info.mass.mass,  info.filter.mask,   info.material.friction,
                                   info.charge,     info.damping.linear};
        hash = mix(hash, readings, sizeof readings);
    }
    carom_character_info character;
    for (carom_body body = {0}; (body = carom_character_next(world, body)).generation != 0;) {
        assert_true(carom_character_get(world, body, &character, NULL));
        const double readings[] = {character.grounded, character.jumping, character.ground.slot,
                                   character.flight.y, character.walk.x,  character.physique.height};
        hash = mix(hash, readings, sizeof readings);
    }
    return mix_number(hash, (double)carom_joint_count(world));
}
