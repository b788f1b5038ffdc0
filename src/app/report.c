/* The JSON report of a run: how long it took, and where everything ended. */
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "app/app.h"
#include "base/error.h"
#include "model/io/output.h"
#include "scene/io/json_writer.h"

bool carom_check_output(const char *path, carom_error *error) {
    return carom_output_check(path, error);
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static bool make_room(carom_report *report) {
    if (report->steps < report->capacity) return true;
    const size_t capacity = 2 * report->capacity + 1024;
    float *step_ms = realloc(report->step_ms, capacity * sizeof *step_ms);
    if (!step_ms) return false;
    report->step_ms = step_ms;
    report->capacity = capacity;
    return true;
}

bool carom_report_step(carom_report *report, carom_scene *scene, carom_error *error) {
    if (!make_room(report)) return carom_fail_memory(error, "recording the time of a step");
    const double start = now_ms();
    if (!carom_scene_step(scene, error)) return false;
    report->step_ms[report->steps++] = (float)(now_ms() - start);

    const carom_stats stats = carom_world_stats(carom_scene_world(scene));
    for (int stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        report->stage_ms[stage] += stats.stage_ms[stage];
        report->serial_ms[stage] += stats.serial_ms[stage];
    }
    return true;
}

void carom_report_clear(carom_report *report) {
    free(report->step_ms);
    *report = (carom_report){0};
}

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
    write_stage_means(json, "stage_ms", report->stage_ms, report->steps);
    write_stage_means(json, "serial_ms", report->serial_ms, report->steps);
    carom_json_floats(json, "step_ms", report->step_ms, report->steps);
}

static void write_bodies(carom_json_writer *json, const carom_scene *scene) {
    carom_json_begin_array(json, "bodies", CAROM_JSON_LINES);
    carom_body_info info;
    for (carom_body body = carom_scene_next_entity(scene, (carom_body){0});
         carom_body_get(carom_scene_world(scene), body, &info, NULL); body = carom_scene_next_entity(scene, body)) {
        carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
        carom_json_text(json, "name", info.name);
        carom_json_floats(json, "position", info.pose.position.raw, 3);
        carom_json_floats(json, "rotation", info.pose.rotation.raw, 4);
        carom_json_floats(json, "velocity", info.velocity.raw, 3);
        carom_json_floats(json, "angular_velocity", info.angular_velocity.raw, 3);
        carom_json_bool(json, "asleep", info.asleep);
        carom_json_end(json);
    }
    carom_json_end(json);
}

static void write_joints(carom_json_writer *json, const carom_world *world) {
    carom_json_begin_array(json, "joints", CAROM_JSON_LINES);
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
        carom_json_float(json, "force", info.force);
        carom_json_float(json, "torque", info.torque);
        carom_json_bool(json, "broken", info.broken);
        if (info.type == CAROM_JOINT_HINGE || info.type == CAROM_JOINT_BALL) {
            carom_json_float(json, "angle", info.position);
        } else if (info.type != CAROM_JOINT_FIXED) {
            carom_json_float(json, "distance", info.position);
        }
        carom_json_end(json);
    }
    carom_json_end(json);
}

bool carom_report_write(const carom_report *report, const carom_scene *scene, const char *path, carom_error *error) {
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    carom_json_writer json = {.file = output.file};
    carom_json_begin_object(&json, NULL, CAROM_JSON_LINES);
    write_run(&json, report, carom_scene_world(scene));
    write_bodies(&json, scene);
    write_joints(&json, carom_scene_world(scene));
    carom_json_end(&json);
    return carom_output_commit(&output, error);
}
