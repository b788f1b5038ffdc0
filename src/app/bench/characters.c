/* Characters who walk over ramps and stairs, ten abreast, on courses that lie side by side. */
#include <carom/walking.h>

#include "app/bench/workload.h"
#include "geometry/vector.h"

enum { WALKERS_TO_A_COURSE = 10, STAIRS = 5 };

static const float PITCH = 26, WIDTH = 10, RISE = 0.18f, TREAD = 0.3f;
static const float START = -10, FINISH = 10; /* along X, from the middle of a course */

typedef struct course_shapes {
    carom_shape *ramp, *stair, *wall, *crate;
} course_shapes;

static float middle_of(int lane) {
    return ((float)lane + 0.5f) * WIDTH / WALKERS_TO_A_COURSE - WIDTH / 2;
}

static vec3s course_place(int course, int courses) {
    const vec3s middle = carom_lattice_point(course, (int)ceilf(sqrtf((float)courses)), PITCH);
    return v3(middle.x, 0, middle.z);
}

static void fix(carom_site *site, carom_shape *shape, vec3s position) {
    carom_site_body(site, (carom_body_desc){shape, CAROM_BODY_STATIC, .position = position});
}

static carom_shape *make_ramp(carom_site *site) {
    const float side = WIDTH / 2;
    const vec3s points[] = {v3(-2, 0, -side),  v3(-2, 0, side), v3(0, 0.8f, -side),
                            v3(0, 0.8f, side), v3(2, 0, -side), v3(2, 0, side)};
    return carom_site_shape(site, (carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = points, .point_count = 6});
}

/* Up and down a ramp, up a flight of stairs and off its top, and on to a wall. Every fifth has a crate to push. */
static void add_course(carom_site *site, const course_shapes *shapes, vec3s middle) {
    fix(site, shapes->ramp, v3_add(middle, v3(-6, 0, 0)));
    for (int i = 0; i < STAIRS; i++) {
        fix(site, shapes->stair, v3_add(middle, v3(TREAD * (float)i, RISE * ((float)i + 0.5f), 0)));
    }
    fix(site, shapes->wall, v3_add(middle, v3(FINISH + 0.5f, 1, 0)));
    for (int lane = 2; lane < WALKERS_TO_A_COURSE; lane += 5) {
        carom_site_body(site, (carom_body_desc){shapes->crate, .position = v3_add(middle, v3(5, 0.3f, middle_of(lane))),
                                                .mass = 15});
    }
}

static void add_walkers(carom_site *site, vec3s middle) {
    for (int lane = 0; lane < WALKERS_TO_A_COURSE && !carom_site_failed(site); lane++) {
        const carom_character_desc walker = {.position = v3_add(middle, v3(START, 0, middle_of(lane))),
                                             .walk = v3(carom_site_uniform(site, 2, 2.6f), 0, 0)};
        carom_scene_add_character(site->scene, &walker, NULL, &site->error);
    }
}

static void build_characters(carom_site *site) {
    const int courses = (int)max_of(roundf(100 * site->size), 1);
    const int side = (int)ceilf(sqrtf((float)courses));
    const course_shapes shapes = {make_ramp(site), carom_site_box(site, 2, RISE, WIDTH),
                                  carom_site_box(site, 1, 2, WIDTH), carom_site_box(site, 0.6f, 0.6f, 0.6f)};
    carom_site_floor(site, (float)(side + 1) * PITCH);
    for (int i = 0; i < courses; i++) {
        add_course(site, &shapes, course_place(i, courses));
    }

    /* After every body, as a scene file makes them, so that the saved scene runs the same. */
    for (int i = 0; i < courses; i++) {
        add_walkers(site, course_place(i, courses));
    }
}

static carom_fault check_characters(const carom_outcome *outcome) {
    const carom_world *world = carom_scene_world(outcome->site->scene);
    const size_t count = carom_character_count(world);
    const int courses = (int)(count / WALKERS_TO_A_COURSE);
    size_t astray = 0;
    carom_body body = {0};
    for (size_t i = 0; i < count; i++) {
        body = carom_character_next(world, body);
        carom_character_info walker = {0};
        carom_character_get(world, body, &walker, NULL);
        const float along = walker.position.x - course_place((int)(i / WALKERS_TO_A_COURSE), courses).x;
        const bool arrived = walker.grounded && along > FINISH - 1;
        astray += walker.position.y < -0.01f || along > FINISH || (outcome->complete && !arrived);
    }
    return astray > 0 ? carom_fault_say("%zu characters went astray", astray) : (carom_fault){0};
}

const carom_workload carom_characters_workload = {
    "characters", "characters on ramps and stairs", .steps = 660, .build = build_characters, .check = check_characters,
};
