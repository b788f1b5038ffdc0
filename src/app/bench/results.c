/* Measurements as text and as JSON. */
#include <inttypes.h>
#include <string.h>

#include "app/bench/measure.h"
#include "scene/io/json_writer.h"

static double total_of(const double stages[CAROM_STAGE_COUNT]) {
    double total = 0;
    for (int stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        total += stages[stage];
    }
    return total;
}

static int column_width(carom_stage stage) {
    const int name = (int)strlen(carom_stage_name(stage));
    return name < 8 ? 8 : name + 1;
}

static void print_stages(const char *label, const double stages[CAROM_STAGE_COUNT], double whole) {
    printf("  %-9s%9.3f", label, whole);
    for (carom_stage stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        printf("%*.3f", column_width(stage), stages[stage]);
    }
    putchar('\n');
}

static void print_times(const carom_measurement *result) {
    printf("  %-9s%9s", "", "step");
    for (carom_stage stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        printf("%*s", column_width(stage), carom_stage_name(stage));
    }
    putchar('\n');
    print_stages("mean ms", result->stage_ms, result->mean_ms);
    print_stages("serial ms", result->serial_ms, total_of(result->serial_ms));
    printf("  %zu steps, the slowest %.3f ms (threads %u, simd %s)\n", result->steps, result->slowest_ms,
           result->stats.threads, carom_simd_name(result->stats.simd));
}

void carom_print_measurement(const carom_measurement *result) {
    const carom_stats *stats = &result->stats;
    printf("%s: %s\n", result->workload->name, result->workload->summary);
    const bool woven = stats->particles > 0;
    if (woven) {
        printf("  %zu particles and %zu sticks", stats->particles, stats->sticks);
    } else {
        printf("  %zu bodies and %zu joints", stats->bodies, stats->joints);
    }
    printf(", built in %.0f ms\n", result->build_ms);
    if (result->steps > 0) print_times(result);
    printf("  peak memory %zu bytes a %s, state_hash %016" PRIx64,
           stats->peak_memory / (stats->bodies + stats->particles), woven ? "particle" : "body", result->hash);
    if (result->steps > 0) printf(", %s%s", result->fault.text[0] ? "NOT SOUND: " : "sound", result->fault.text);
    printf("\n\n");
    (void)fflush(stdout); /* main() looks for write errors */
}

static void write_stages(carom_json_writer *json, const char *key, const double stages[CAROM_STAGE_COUNT]) {
    carom_json_begin_object(json, key, CAROM_JSON_ONE_LINE);
    for (carom_stage stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        carom_json_float(json, carom_stage_name(stage), (float)stages[stage]);
    }
    carom_json_end(json);
}

static void write_measurement(carom_json_writer *json, const carom_measurement *result) {
    const carom_stats *stats = &result->stats;
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    carom_json_begin_object(json, NULL, CAROM_JSON_LINES);
    carom_json_text(json, "name", result->workload->name);
    carom_json_integer(json, "bodies", stats->bodies);
    carom_json_integer(json, "particles", stats->particles);
    carom_json_integer(json, "joints", stats->joints);
    carom_json_integer(json, "steps", result->steps);
    carom_json_integer(json, "untimed_steps", stats->steps - result->steps);
    carom_json_integer(json, "threads", stats->threads);
    carom_json_text(json, "simd", carom_simd_name(stats->simd));
    carom_json_float(json, "build_ms", (float)result->build_ms);
    carom_json_float(json, "mean_ms", (float)result->mean_ms);
    carom_json_float(json, "slowest_ms", (float)result->slowest_ms);
    write_stages(json, "stage_ms", result->stage_ms);
    write_stages(json, "serial_ms", result->serial_ms);
    carom_json_integer(json, "peak_memory", stats->peak_memory);
    carom_json_text(json, "state_hash", hash);
    if (result->steps > 0) carom_json_bool(json, "sound", !result->fault.text[0]);
    if (result->fault.text[0]) carom_json_text(json, "fault", result->fault.text);
    carom_json_end(json);
}

void carom_print_measurements_json(const carom_measurement *results, size_t count, float size) {
    carom_json_writer json = {.file = stdout};
    carom_json_begin_object(&json, NULL, CAROM_JSON_LINES);
    carom_json_text(&json, "version", CAROM_VERSION);
    carom_json_float(&json, "size", size);
    carom_json_begin_array(&json, "scenes", CAROM_JSON_LINES);
    for (size_t i = 0; i < count; i++) {
        write_measurement(&json, &results[i]);
    }
    carom_json_end(&json);
    carom_json_end(&json);
}
