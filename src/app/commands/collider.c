/* `carom collider`: a collision model for each of some model files. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <carom/export.h>

#include "app/app.h"
#include "app/commands/collider_report.h"
#include "base/clock.h"
#include "base/error.h"
#include "model/io/output.h"
#include "model/io/path.h"

/* A number that may be left out. */
typedef struct budget {
    bool given;
    uint32_t count;
} budget;

typedef struct batch {
    const char **inputs;
    size_t input_count, current;
    const char *out;
    bool out_is_folder;
    carom_model_options loading;
    carom_decompose_options decomposing;
    carom_export_options exporting;
    budget triangles;
    carom_shape_type shape;
    carom_collider_report report;
} batch;

/* ---- Options ---- */

static const char *read_input(const char *text, void *target) {
    batch *jobs = target;
    return carom_read_text(text, &jobs->inputs[jobs->input_count++]);
}

static const char *read_budget(const char *text, void *target) {
    budget *limit = target;
    limit->given = true;
    return carom_read_count(text, &limit->count);
}

static const char *read_shape(const char *text, void *target) {
    static const char *const names[] = {[CAROM_SHAPE_SPHERE] = "sphere",
                                        [CAROM_SHAPE_BOX] = "box",
                                        [CAROM_SHAPE_CAPSULE] = "capsule",
                                        [CAROM_SHAPE_HULL] = "hull"};
    for (size_t type = 0; type < CAROM_COUNT(names); type++) {
        if (!names[type] || strcmp(text, names[type]) != 0) continue;
        *(carom_shape_type *)target = (carom_shape_type)type;
        return NULL;
    }
    return "hull, box, sphere or capsule";
}

static const char *read_target(const char *text, void *target) {
    for (carom_export_target each = CAROM_EXPORT_OBJ; each < CAROM_EXPORT_TARGET_COUNT; each++) {
        if (strcmp(text, carom_export_target_name(each)) != 0) continue;
        *(carom_export_target *)target = each;
        return NULL;
    }
    return "obj, gltf, godot, unreal, unity, mujoco or urdf";
}

static bool check_budget(const char *option, uint32_t count, uint32_t least, uint32_t most, carom_error *error) {
    return (count >= least && count <= most) ||
           carom_fail(error, CAROM_ERROR_INVALID, "%s is %u; it must be from %u to %u", option, count, least, most);
}

static bool check_budgets(const batch *jobs, carom_error *error) {
    const carom_decompose_options *asked = &jobs->decomposing;
    return check_budget("--max-parts", asked->max_parts, 1, CAROM_MAX_PARTS, error) &&
           check_budget("--max-vertices", asked->max_vertices, CAROM_MIN_PART_VERTICES, CAROM_MAX_PART_VERTICES,
                        error) &&
           (!jobs->triangles.given || check_budget("--max-triangles", jobs->triangles.count, 1, UINT32_MAX, error));
}

/* ---- Where each result goes ---- */

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool choose_target(batch *jobs, carom_error *error) {
    carom_export_target *target = &jobs->exporting.target;
    if (jobs->out_is_folder && *target == CAROM_EXPORT_AUTO) *target = CAROM_EXPORT_OBJ;
    if (!jobs->out_is_folder && !carom_export_choose_target(jobs->out, target, error)) return false;
    jobs->loading.skip_textures = *target == CAROM_EXPORT_OBJ;
    return true;
}

/* In a folder, a result has its input's name. False if that is too long. */
static bool name_output(const batch *jobs, size_t index, carom_path *path) {
    const size_t room = sizeof path->text;
    if (!jobs->out_is_folder) return (size_t)snprintf(path->text, room, "%s", jobs->out) < room;
    const char *name = carom_file_name(jobs->inputs[index]);
    const char *dot = strrchr(name, '.');
    const char *divider = jobs->out[strlen(jobs->out) - 1] == '/' ? "" : "/";
    const int length = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
    const char *extension = carom_export_target_extension(jobs->exporting.target);
    return (size_t)snprintf(path->text, room, "%s%s%.*s%s", jobs->out, divider, length, name, extension) < room;
}

static bool choose_output(const batch *jobs, carom_path *path, carom_error *error) {
    const char *input = jobs->inputs[jobs->current];
    if (!name_output(jobs, jobs->current, path)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: the path of its result is too long", input);
    }
    for (size_t i = 0; i < jobs->input_count; i++) {
        if (carom_path_same_file(path->text, jobs->inputs[i])) {
            return carom_fail(error, CAROM_ERROR_INVALID, "%s: it is an input, so it is not overwritten", path->text);
        }
        carom_path earlier;
        if (i < jobs->current && name_output(jobs, i, &earlier) && strcmp(earlier.text, path->text) == 0) {
            return carom_fail(error, CAROM_ERROR_INVALID, "%s: its result would replace that of %s in %s", input,
                              jobs->inputs[i], path->text);
        }
    }
    return carom_output_check(path->text, error);
}

/* ---- One model ---- */

static bool show_progress(float share, void *user) {
    (void)user;
    carom_progress_show(share);
    return !carom_interrupted();
}

static carom_collision_model *make_collision_model(batch *jobs, const carom_model *model, carom_error *error) {
    if (jobs->triangles.given) return carom_model_simplify(model, jobs->triangles.count, error);
    carom_progress_begin("decomposing");
    carom_collision_model *collision = carom_model_decompose(model, &jobs->decomposing, error);
    carom_progress_wipe();
    for (size_t i = 0; collision && i < collision->part_count; i++) {
        if (carom_collision_model_replace_part(collision, i, jobs->shape, error)) continue;
        carom_collision_model_destroy(collision);
        return NULL;
    }
    return collision;
}

static bool process(batch *jobs, carom_error *error) {
    const char *input = jobs->inputs[jobs->current];
    const double start = carom_clock_ms();
    carom_path output;
    if (!choose_output(jobs, &output, error)) return false;
    const carom_model *model = carom_model_load(input, &jobs->loading, error);
    if (!model) return false;

    carom_collision_model *collision = make_collision_model(jobs, model, error);
    carom_collider_outcome outcome = {input, output.text, model, .collision = collision};
    const bool done = collision && carom_collision_model_measure(collision, model, &outcome.fit, NULL, error) &&
                      carom_export(model, collision, output.text, &jobs->exporting, error);
    outcome.seconds = (float)(carom_clock_ms() - start) / 1000;
    if (done) carom_collider_report_success(&jobs->report, &outcome);
    carom_collision_model_destroy(collision);
    carom_model_release(model);
    return done;
}

/* ---- The command ---- */

static int process_all(const carom_command *command, batch *jobs) {
    if (jobs->triangles.given && (jobs->decomposing.enclose || jobs->shape != CAROM_SHAPE_HULL)) {
        return carom_print_usage_error(command, "--max-triangles makes a mesh, so --enclose and --shape do not apply");
    }
    carom_error error;
    if (!check_budgets(jobs, &error)) return carom_print_error("%s", error.message);
    jobs->out_is_folder = is_folder(jobs->out);
    if (jobs->input_count > 1 && !jobs->out_is_folder) {
        return carom_print_error("%s: it is not a folder, which the results of several models need", jobs->out);
    }
    if (!choose_target(jobs, &error)) return carom_print_error("%s", error.message);

    carom_catch_interruptions();
    carom_collider_report_begin(&jobs->report);
    for (; jobs->current < jobs->input_count && !carom_interrupted(); jobs->current++) {
        const char *input = jobs->inputs[jobs->current];
        if (jobs->input_count > 1) (void)fprintf(stderr, "[%zu/%zu] %s\n", jobs->current + 1, jobs->input_count, input);
        if (!process(jobs, &error)) carom_collider_report_failure(&jobs->report, input, error.message);
    }
    carom_collider_report_end(&jobs->report);
    if (jobs->current < jobs->input_count) {
        return carom_print_error("interrupted after %zu of %zu models", jobs->current, jobs->input_count);
    }
    if (jobs->report.failures > 0 && jobs->input_count > 1) {
        return carom_print_error("%zu of %zu models failed", jobs->report.failures, jobs->input_count);
    }
    return jobs->report.failures > 0 ? CAROM_EXIT_FAILURE : CAROM_EXIT_SUCCESS;
}

static int collider(const carom_command *command, int count, char **arguments) {
    batch jobs = {
        .inputs = calloc((size_t)count + 1, sizeof *jobs.inputs),
        .loading = {.scale = 1},
        .decomposing = {CAROM_DEFAULT_PARTS, CAROM_DEFAULT_PART_VERTICES, .progress = show_progress},
        .shape = CAROM_SHAPE_HULL,
    };
    if (!jobs.inputs) return carom_print_error("out of memory");
    carom_decompose_options *asked = &jobs.decomposing;
    const carom_option options[] = {
        {NULL, "MODEL", "one model file or more", read_input, &jobs, .required = true, .repeats = true},
        {"--output", "OUT", "the file to write, or a folder for a file each", carom_read_text, &jobs.out,
         .required = true, .alias = "-o"},
        {"--for", "TARGET", "obj, gltf, godot, unreal, unity, mujoco or urdf (by OUT's extension)", read_target,
         .target = &jobs.exporting.target},
        {"--mass", "KG", "the mass in glTF, MuJoCo and URDF files (the parts at 1000 kg/m^3)", carom_read_positive,
         .target = &jobs.exporting.mass},
        {"--max-parts", "N", "at most N convex parts (16)", carom_read_count, .target = &asked->max_parts},
        {"--max-vertices", "N", "at most N vertices in each (32)", carom_read_count, .target = &asked->max_vertices},
        {"--tolerance", "METRES", "use fewer parts if mean gap plus mean overshoot stay within this",
         carom_read_positive, .target = &asked->tolerance},
        {"--enclose", NULL, "leave no point of the model outside", carom_read_flag, .target = &asked->enclose},
        {"--shape", "TYPE", "each part is a hull (the default), box, sphere or capsule", read_shape,
         .target = &jobs.shape},
        {"--max-triangles", "N", "make a mesh of at most N triangles instead of parts", read_budget,
         .target = &jobs.triangles},
        carom_scale_option(&jobs.loading),
        carom_up_option(&jobs.loading),
        {"--json", NULL, "print JSON instead of text", carom_read_flag, .target = &jobs.report.json},
    };
    int status;
    if (carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) {
        status = process_all(command, &jobs);
    }
    free(jobs.inputs);
    return status;
}

const carom_command carom_collider_command = {
    .name = "collider",
    .usage = "MODEL... -o OUT [--max-parts 16] [--max-vertices 32] [--for TARGET] [OPTIONS]",
    .summary = "Makes a collision model of convex parts, and prints how well it fits.",
    .main = collider,
};
