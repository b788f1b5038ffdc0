#include "app/trace.h"

#include <inttypes.h>
#include <string.h>

#include <carom/thing.h>

#include "app/app.h"
#include "app/report_order.h"
#include "model/io/number.h"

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

static const carom_kind kinds[] = {CAROM_KIND_BODY, CAROM_KIND_JOINT, CAROM_KIND_PARTICLE, CAROM_KIND_STICK};

void carom_trace_write_header(FILE *file) {
    fputs("step,time,kind,index,name", file);
    for (size_t i = 0; i < CAROM_COUNT(readings); i++) {
        fprintf(file, ",%s", readings[i].columns);
    }
    fputc('\n', file);
}

/* Quoted as in RFC 4180. An apostrophe keeps a spreadsheet from taking the name for a formula. */
static void write_name(FILE *file, const char *name) {
    fputs(name[0] && strchr("=+-@\t\r", name[0]) ? ",\"'" : ",\"", file);
    for (; *name; name++) {
        if (*name == '"') fputc('"', file);
        fputc(*name, file);
    }
    fputc('"', file);
}

static void write_value(FILE *file, const carom_value *value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        fputc(',', file);
        if (value->type == CAROM_VALUE_BOOL) fputc(value->flag ? '1' : '0', file);
        if (value->type == CAROM_VALUE_NUMBER) fputs(carom_format_float(value->number).text, file);
        if (value->type == CAROM_VALUE_VECTOR) fputs(carom_format_float(value->vector.raw[i]).text, file);
        if (value->type == CAROM_VALUE_ROTATION) fputs(carom_format_float(value->rotation.raw[i]).text, file);
    }
}

static bool is_static(const carom_scene *scene, carom_thing thing) {
    carom_value type;
    return thing.kind == CAROM_KIND_BODY && carom_thing_get(scene, thing, "type", &type, NULL) &&
           type.integer == CAROM_BODY_STATIC;
}

static void write_row(FILE *file, const carom_scene *scene, carom_thing thing) {
    write_name(file, carom_thing_name(scene, thing));
    for (size_t i = 0; i < CAROM_COUNT(readings); i++) {
        carom_value value = {0};
        const char *field = readings[i].field;
        if (carom_kind_field(thing.kind, 0, field)) carom_thing_get(scene, thing, field, &value, NULL);
        write_value(file, &value, readings[i].width);
    }
    fputc('\n', file);
}

void carom_trace_write_rows(FILE *file, const carom_scene *scene) {
    const carom_stats stats = carom_world_stats(carom_scene_world(scene));
    const carom_number_text time = carom_format_rounded(stats.time, 7);
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        carom_report_walk walk = {.scene = scene, .kind = kinds[i]};
        for (size_t index = 0; carom_report_next(&walk); index++) {
            if (is_static(scene, walk.thing)) continue;
            fprintf(file, "%" PRIu64 ",%s,%s,%zu", stats.steps, time.text, carom_kind_describe(kinds[i])->name, index);
            write_row(file, scene, walk.thing);
        }
    }
}
