/* A part that is wedged stays as it is, and is not wound up until it springs out. */
#include "physics/lab.h"

/* It carries only its own weight, which calls for few substeps. Each doubling would quadruple the force on it. */
static void a_pinched_body_is_not_wound_up(void **state) {
    (void)state;
    const float widths[] = {0.1f, 0.5f, 2};
    for (int i = 0; i < 6; i++) {
        const float width = widths[i / 2], gap = 0.98f * width;
        lab_begin((lab_setup){.friction = 0.8f}, "%s of %g m", i % 2 ? "box" : "ball", width);
        lab_fix(lab_box(1, 8, 8), v3(-0.5f * gap - 0.5f, 0, 0), quat_identity());
        lab_fix(lab_box(1, 8, 8), v3(0.5f * gap + 0.5f, 0, 0), quat_identity());
        carom_shape *shape = i % 2 ? lab_box(width, width, width) : lab_sphere(width / 2);
        const carom_body body = lab_add((carom_body_desc){.shape = shape});
        lab_run(3);
        lab_expect_below(carom_world_stats(lab_world()).most_substeps, 8);
        lab_expect_below(v3_length(lab_body(body).center), 0.02f * width);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_pinched_body_is_not_wound_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
