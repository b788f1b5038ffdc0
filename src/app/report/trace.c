#include "app/report/trace.h"

#include <math.h>

#include "app/app.h"
#include "app/report/order.h"
#include "scene/io/csv.h"

/* The columns that each field fills. A kind that lacks the field leaves them empty. */
static const struct {
    const char *field, *columns;
    size_t width;
} readings[] = {
    {"position", "x,y,z", 3},
    {"rotation", "qx,qy,qz,qw", 4},
    {"velocity", "vx,vy,vz", 3},
    {"angular_velocity", "wx,wy,wz", 3},
    {"kinetic_energy", "kinetic_energy", 1},
    {"asleep", "asleep", 1},
    {"force", "force", 1},
    {"broken", "broken", 1},
};

static const carom_kind kinds[] = {CAROM_KIND_BODY,  CAROM_KIND_JOINT,     CAROM_KIND_PARTICLE,
                                   CAROM_KIND_STICK, CAROM_KIND_CHARACTER, CAROM_KIND_VEHICLE};

static void write_header(FILE *file, const carom_plots *plots) {
    fputs(CAROM_CSV_MOMENT ",kind,index,name", file);
    for (size_t i = 0; i < CAROM_COUNT(readings); i++) {
        fprintf(file, ",%s", readings[i].columns);
    }
    carom_plots_write_titles(plots, file);
    fputc('\n', file);
}

static float component_of(const carom_value *value, size_t index) {
    if (value->type == CAROM_VALUE_BOOL) return value->flag ? 1 : 0;
    if (value->type == CAROM_VALUE_VECTOR) return value->vector.raw[index];
    if (value->type == CAROM_VALUE_ROTATION) return value->rotation.raw[index];
    return value->type == CAROM_VALUE_NUMBER ? value->number : NAN;
}

static void write_value(FILE *file, const carom_value *value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        carom_csv_write_number(file, component_of(value, i));
    }
}

static bool is_static(const carom_scene *scene, carom_thing thing) {
    carom_value type;
    return thing.kind == CAROM_KIND_BODY && carom_thing_get(scene, thing, "type", &type, NULL) &&
           type.integer == CAROM_BODY_STATIC;
}

static void write_readings(FILE *file, const carom_scene *scene, carom_thing thing) {
    carom_csv_write_text(file, carom_thing_name(scene, thing));
    for (size_t i = 0; i < CAROM_COUNT(readings); i++) {
        carom_value value = {0};
        const char *field = readings[i].field;
        if (carom_kind_field(thing.kind, 0, field)) carom_thing_get(scene, thing, field, &value, NULL);
        write_value(file, &value, readings[i].width);
    }
}

static void write_things(FILE *file, const carom_scene *scene, const carom_plots *plots) {
    const carom_stats stats = carom_world_stats(carom_scene_world(scene));
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        carom_report_walk walk = {.scene = scene, .kind = kinds[i]};
        for (size_t index = 0; carom_report_next(&walk); index++) {
            if (is_static(scene, walk.thing)) continue;
            carom_csv_write_moment(file, stats.steps, stats.time);
            fprintf(file, ",%s,%zu", carom_kind_describe(kinds[i])->name, index);
            write_readings(file, scene, walk.thing);
            carom_plots_write_values(plots, NULL, file);
            fputc('\n', file);
        }
    }
}

static void write_plots(FILE *file, const carom_scene *scene, const carom_plots *plots) {
    const carom_sample sample = carom_plots_sample(plots, 0);
    carom_csv_write_moment(file, sample.step, sample.time);
    fputs(",plots,0", file);
    write_readings(file, scene, (carom_thing){0});
    carom_plots_write_values(plots, &sample, file);
    fputc('\n', file);
}

bool carom_trace_open_with(carom_trace *trace, const char *path, carom_plots *plots, carom_error *error) {
    if (!carom_output_open(&trace->output, path, error)) {
        carom_plots_destroy(plots);
        return false;
    }
    trace->plots = plots;
    write_header(trace->output.file, plots);
    return true;
}

bool carom_trace_open(carom_trace *trace, const char *path, const carom_scene *scene, carom_error *error) {
    carom_plots *plots = carom_plots_of_scene(scene, 0, error);
    return plots && carom_trace_open_with(trace, path, plots, error);
}

bool carom_trace_write_step(carom_trace *trace, const carom_scene *scene, carom_error *error) {
    write_things(trace->output.file, scene, trace->plots);
    carom_plots_forget_from(trace->plots, 0);
    if (!carom_plots_take_sample(trace->plots, scene, error)) return false;
    if (carom_plots_sample_count(trace->plots) > 0) write_plots(trace->output.file, scene, trace->plots);
    return true;
}

bool carom_trace_close(carom_trace *trace, carom_error *error) {
    carom_plots_destroy(trace->plots);
    return carom_output_commit(&trace->output, error);
}
