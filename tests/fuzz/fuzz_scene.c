/* Scene files: read, written back, built, run and saved. */
#include "harness.h"

#define INPUT "input.json"

static void run(const carom_design *design) {
    static carom_scene *lender; /* keeps the models, so that each is loaded once */
    if (!lender) lender = carom_scene_create(&quiet_scene, NULL);

    carom_error error = {0};
    carom_scene *scene = carom_design_build(design, &quiet_scene, lender, &error);
    if (scene) require_repeatable(scene, 1);
    carom_design *saved = scene ? carom_scene_capture(scene, &error) : NULL;
    if (saved) {
        require_round_trip(saved, INPUT);
    } else {
        require_cause(&error);
    }
    carom_design_destroy(saved);
    carom_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!put_input(INPUT, data, size)) return 0;
    carom_error error = {0};
    carom_design *design = carom_design_load(INPUT, &error);
    if (!design) {
        require_cause(&error);
        return 0;
    }
    require_round_trip(design, INPUT);
    if (is_quick_to_run(design)) run(design);
    carom_design_destroy(design);
    return 0;
}
