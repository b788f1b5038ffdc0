#include "app/report/report.h"

#include <inttypes.h>
#include <string.h>

#include <carom/thing.h>

#include "app/report/order.h"
#include "base/count.h"
#include "model/io/output.h"
#include "scene/io/json_writer.h"

static void write_stage_means(carom_json_writer *json, const char *key, const double *sums, size_t steps) {
    carom_json_begin_object(json, key, CAROM_JSON_ONE_LINE);
    for (carom_stage stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        carom_json_float(json, carom_stage_name(stage), steps > 0 ? (float)(sums[stage] / (double)steps) : 0);
    }
    carom_json_end(json);
}

static void write_run(carom_json_writer *json, const carom_report *report, const carom_world *world) {
    const carom_stats stats = carom_world_stats(world);
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, carom_world_hash(world));
    carom_json_integer(json, "steps", report->steps);
    carom_json_integer(json, "threads", stats.threads);
    carom_json_text(json, "simd", carom_simd_name(stats.simd));
    carom_json_text(json, "state_hash", hash);
    carom_json_integer(json, "peak_memory", stats.peak_memory);
    write_stage_means(json, "stage_ms", report->stage_ms, report->summed);
    write_stage_means(json, "serial_ms", report->serial_ms, report->summed);
    carom_json_floats(json, "step_ms", report->step_ms, report->steps);
}

/* The fields that are reported of each kind. A thing leaves out those that it does not have. */
static const struct {
    carom_kind kind;
    const char *fields[10];
} sections[] = {
    {CAROM_KIND_BODY, {"name", "position", "rotation", "velocity", "angular_velocity", "asleep"}},
    {CAROM_KIND_JOINT, {"force", "torque", "broken", "angle", "distance"}},
    {CAROM_KIND_PARTICLE, {"name", "position", "velocity"}},
    {CAROM_KIND_STICK, {"force", "broken"}},
    {CAROM_KIND_CHARACTER, {"name", "position", "grounded", "velocity"}},
    {CAROM_KIND_VEHICLE, {"name", "position", "rotation", "velocity", "laps", "best_lap", "resets", "asleep"}},
};

static void write_thing(carom_json_writer *json, const carom_scene *scene, carom_thing thing,
                        const char *const *fields) {
    const uint32_t variant = carom_thing_variant(scene, thing);
    const char *name = carom_thing_name(scene, thing);
    const bool always_has_name = strcmp(fields[0], "name") == 0;
    carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
    if (always_has_name || name[0]) carom_json_text(json, "name", name);
    for (fields += always_has_name; *fields; fields++) {
        const carom_field *field = carom_kind_field(thing.kind, variant, *fields);
        carom_value value;
        if (field && carom_thing_get(scene, thing, *fields, &value, NULL)) {
            carom_json_value(json, *fields, field, &value);
        }
    }
    carom_json_end(json);
}

static void write_section(carom_json_writer *json, const carom_scene *scene, carom_kind kind,
                          const char *const *fields) {
    carom_json_begin_array(json, carom_kind_describe(kind)->section, CAROM_JSON_LINES);
    for (carom_report_walk walk = {.scene = scene, .kind = kind}; carom_report_next(&walk);) {
        write_thing(json, scene, walk.thing, fields);
    }
    carom_json_end(json);
}

bool carom_report_write(const carom_report *report, const carom_scene *scene, const char *path, carom_error *error) {
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    carom_json_writer json = {.file = output.file};
    carom_json_begin_object(&json, NULL, CAROM_JSON_LINES);
    write_run(&json, report, carom_scene_world(scene));
    for (size_t i = 0; i < CAROM_COUNT(sections); i++) {
        write_section(&json, scene, sections[i].kind, sections[i].fields);
    }
    carom_json_end(&json);
    return carom_output_commit(&output, error);
}
