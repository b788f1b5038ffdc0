/* `carom run`: simulates a scene with no display. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <carom/design.h>
#include <carom/script.h>

#include "app/app.h"
#include "app/report/report.h"
#include "app/report/trace.h"
#include "model/io/output.h"

typedef struct assignments {
    const char **items; /* with room for every argument */
    size_t count;
} assignments;

typedef struct run_request {
    const char *scene;
    uint32_t steps;
    carom_scene_desc desc;
    const char *report, *trace, *save; /* each may be NULL */
    assignments changes;
} run_request;

static const char *read_assignment(const char *text, void *target) {
    assignments *changes = target;
    if (!strchr(text, '=')) return "a field and its value, such as bodies.ball.mass=2";
    changes->items[changes->count++] = text;
    return NULL;
}

static bool same_file(const char *a, const char *b) {
    return a && b && carom_path_same_file(a, b);
}

/* Comes before the run, so that a long one is not lost to a mistyped folder. Only --save may replace the scene. */
static int check_outputs(const carom_command *command, const run_request *request) {
    if (same_file(request->report, request->scene) || same_file(request->trace, request->scene)) {
        return carom_print_usage_error(command, "a report or trace would overwrite the scene, %s", request->scene);
    }
    const char *const outputs[] = {request->report, request->trace, request->save};
    for (size_t i = 0; i < CAROM_COUNT(outputs); i++) {
        if (same_file(outputs[i], outputs[(i + 1) % CAROM_COUNT(outputs)])) {
            return carom_print_usage_error(command, "two outputs would both be written to %s", outputs[i]);
        }
        carom_error error;
        if (outputs[i] && !carom_output_check(outputs[i], &error)) return carom_print_error("%s", error.message);
    }
    return CAROM_EXIT_SUCCESS;
}

static int simulate(const run_request *request, carom_scene *scene, carom_report *report, carom_trace *trace) {
    carom_error error;
    if (trace && !carom_trace_write_step(trace, scene, &error)) return carom_print_error("%s", error.message);
    const bool trace_is_on_screen = trace && isatty(fileno(trace->output.file));
    if (!trace_is_on_screen) carom_progress_begin("stepping");
    bool warned = false;
    while (report->steps < request->steps) {
        if (carom_interrupted()) {
            return carom_print_error("%s: interrupted after step %zu", request->scene, report->steps);
        }
        carom_progress_show((double)report->steps / request->steps);
        if (!carom_report_step(report, scene, &error)) {
            return carom_print_error("%s: stopped after %zu steps: %s", request->scene, report->steps, error.message);
        }
        char overload[512];
        if (!warned && carom_describe_overload(scene, overload, sizeof overload)) {
            carom_print_warning(overload, NULL);
            warned = true;
        }
        if (trace && !carom_trace_write_step(trace, scene, &error)) return carom_print_error("%s", error.message);
        if (trace && ferror(trace->output.file)) return CAROM_EXIT_FAILURE; /* closing it gives the cause */
    }
    return CAROM_EXIT_SUCCESS;
}

static void print_summary(const carom_scene *scene, const carom_report *report) {
    const carom_world *world = carom_scene_world(scene);
    const carom_stats stats = carom_world_stats(world);
    double total_ms = 0;
    for (size_t i = 0; i < report->steps; i++) {
        total_ms += report->step_ms[i];
    }
    printf("steps       %zu (%g s)\n", report->steps, stats.time);
    printf("bodies      %zu (%zu awake)\n", stats.bodies, stats.awake_bodies);
    if (stats.particles > 0) {
        printf("particles   %zu (%zu awake), %zu sticks\n", stats.particles, stats.awake_particles, stats.sticks);
    }
    printf("mean step   %.3f ms (threads %u, simd %s)\n", report->steps > 0 ? total_ms / (double)report->steps : 0,
           stats.threads, carom_simd_name(stats.simd));
    printf("state_hash  %016" PRIx64 "\n", carom_world_hash(world));
}

/* With no steps it is the design that is saved, which keeps its placed structures and its joints' anchors. */
static bool save(const run_request *request, const carom_design *design, const carom_scene *scene, carom_error *error) {
    return design ? carom_design_save(design, request->save, error) : carom_scene_save(scene, request->save, error);
}

/* A run that stops early still reports and traces the steps that it made. It saves nothing, since the scene that it
 * would replace may be the user's design. */
static int run_scene(const run_request *request, const carom_design *design, carom_scene *scene) {
    carom_error error;
    if (!carom_scene_reload_scripts(scene, NULL, &error)) return carom_print_error("%s", error.message);
    carom_trace trace = {0};
    if (request->trace && !carom_trace_open(&trace, request->trace, scene, &error)) {
        return carom_print_error("%s", error.message);
    }
    carom_report report = {0};
    carom_catch_interruptions();
    int status = simulate(request, scene, &report, request->trace ? &trace : NULL);
    carom_progress_wipe();
    const bool finished = status == CAROM_EXIT_SUCCESS;

    if (request->trace && !carom_trace_close(&trace, &error)) status = carom_print_error("%s", error.message);
    if (request->report && !carom_report_write(&report, scene, request->report, &error)) {
        status = carom_print_error("%s", error.message);
    }
    if (finished && request->save && !save(request, design, scene, &error)) {
        status = carom_print_error("%s", error.message);
    }
    if (finished && !request->report && !request->trace && !request->save) print_summary(scene, &report);
    carom_report_clear(&report);
    return status;
}

/* A model given by mistake would otherwise be met with a complaint about JSON and nothing more. */
static int refuse_scene(const char *path, const carom_error *error) {
    if (carom_has_extension(path, ".json")) return carom_print_error("%s", error->message);
    return carom_print_error("%s. This command takes a scene file (.json); to simulate a model, name it in one",
                             error->message);
}

static int run_design(const run_request *request) {
    carom_error error;
    carom_design *design = carom_design_load(request->scene, &error);
    if (!design) return refuse_scene(request->scene, &error);
    for (size_t i = 0; i < request->changes.count; i++) {
        if (carom_design_assign(design, request->changes.items[i], &error)) continue;
        carom_design_destroy(design);
        return carom_print_error("%s: --set: %s", request->scene, error.message);
    }
    carom_scene *scene = carom_design_stage(design, &request->desc, &error);
    if (request->steps > 0) {
        carom_design_destroy(design);
        design = NULL;
    }
    const int status = scene ? run_scene(request, design, scene) : carom_print_error("%s", error.message);
    carom_scene_destroy(scene);
    carom_design_destroy(design);
    return status;
}

static int parse_and_run(const carom_command *command, int count, char **arguments, assignments changes) {
    run_request request = {.changes = changes, .desc = {.warn = carom_print_warning, .print = carom_print_note}};
    const carom_option options[] = {
        {NULL, "SCENE", "a scene file or a structure file", carom_read_text, &request.scene, .required = true},
        {"--steps", "N", "how many timesteps to take", carom_read_count, &request.steps, .required = true},
        {"--threads", "T", "default: one for each core", carom_read_threads, .target = &request.desc.threads},
        {"--simd", "LEVEL", "auto (default), scalar, sse2, avx2, avx512 or neon", carom_read_simd,
         .target = &request.desc.simd},
        {"--set", "FIELD=VALUE", "change any field first, as in bodies.ball.mass=2; repeatable", read_assignment,
         .target = &request.changes},
        {"--report", "OUT.json", "write the timings and the end state", carom_read_text, .target = &request.report},
        {"--trace", "OUT.csv", "write each moving thing, and the plots, at each step", carom_read_text,
         .target = &request.trace},
        {"--save", "OUT.json", "write the end state as a scene", carom_read_text, .target = &request.save},
    };
    int status;
    if (!carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) return status;
    status = check_outputs(command, &request);
    return status == CAROM_EXIT_SUCCESS ? run_design(&request) : status;
}

static int run(const carom_command *command, int count, char **arguments) {
    const assignments changes = {.items = (const char **)calloc((size_t)count + 1, sizeof(const char *))};
    if (!changes.items) return carom_print_error("out of memory");
    const int status = parse_and_run(command, count, arguments, changes);
    free((void *)changes.items);
    return status;
}

const carom_command carom_run_command = {
    .name = "run",
    .usage = "SCENE --steps N [OPTIONS]",
    .summary = "Simulates a scene with no display. Asked for no output file, it prints a summary.",
    .main = run,
};
