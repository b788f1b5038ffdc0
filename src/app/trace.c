#include "app/trace.h"

#include <inttypes.h>
#include <string.h>

#include "model/io/number.h"

void carom_trace_write_header(FILE *file) {
    fputs("step,time,body,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,kinetic_energy,asleep\n", file);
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

static void write_numbers(FILE *file, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fputc(',', file);
        fputs(carom_format_float(numbers[i]).text, file);
    }
}

void carom_trace_write_rows(FILE *file, const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    const carom_stats stats = carom_world_stats(world);
    const carom_number_text time = carom_format_rounded(stats.time, 7);
    carom_body_info info;
    carom_body body = carom_scene_next_entity(scene, (carom_body){0});
    for (size_t index = 0; carom_body_get(world, body, &info, NULL); index++) {
        if (info.type != CAROM_BODY_STATIC) {
            const float energy = carom_body_kinetic_energy(world, body);
            fprintf(file, "%" PRIu64 ",%s,%zu", stats.steps, time.text, index);
            write_name(file, info.name);
            write_numbers(file, info.pose.position.raw, 3);
            write_numbers(file, info.pose.rotation.raw, 4);
            write_numbers(file, info.velocity.raw, 3);
            write_numbers(file, info.angular_velocity.raw, 3);
            write_numbers(file, &energy, 1);
            fputs(info.asleep ? ",1\n" : ",0\n", file);
        }
        body = carom_scene_next_entity(scene, body);
    }
}
