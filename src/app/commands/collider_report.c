#include "app/commands/collider_report.h"

#include <cglm/struct/vec3.h>

#include "app/app.h"

static const char *type_name(carom_shape_type type) {
    if (type == CAROM_SHAPE_BOX) return "box";
    if (type == CAROM_SHAPE_SPHERE) return "sphere";
    return type == CAROM_SHAPE_CAPSULE ? "capsule" : "hull";
}

static float diagonal_of(const carom_model *model) {
    const vec3s size = glms_vec3_sub(model->aabb.max, model->aabb.min);
    return hypotf(hypotf(size.x, size.y), size.z);
}

static void write_lengths(carom_json_writer *out, const char *key, float mean, float worst) {
    carom_json_begin_object(out, key, CAROM_JSON_ONE_LINE);
    carom_json_float(out, "mean", mean);
    carom_json_float(out, "worst", worst);
    carom_json_end(out);
}

static void write_json(carom_json_writer *out, const carom_collider_outcome *outcome) {
    const carom_collision_model *collision = outcome->collision;
    carom_json_begin_object(out, NULL, CAROM_JSON_LINES);
    carom_json_text(out, "input", outcome->input);
    carom_json_bool(out, "ok", true);
    carom_json_text(out, "output", outcome->output);
    carom_json_integer(out, "model_triangles", outcome->model->triangle_count);
    carom_json_float(out, "diagonal", diagonal_of(outcome->model));
    carom_json_begin_array(out, "parts", CAROM_JSON_LINES);
    for (size_t i = 0; i < collision->part_count; i++) {
        const carom_collision_part *part = &collision->parts[i];
        carom_json_begin_object(out, NULL, CAROM_JSON_ONE_LINE);
        carom_json_text(out, "type", type_name(part->type));
        carom_json_integer(out, "vertices", part->vertex_count);
        carom_json_float(out, "volume", part->volume);
        carom_json_end(out);
    }
    carom_json_end(out);
    carom_json_integer(out, "mesh_triangles", collision->triangle_count);
    carom_json_float(out, "added_thickness", collision->added_thickness);
    write_lengths(out, "gap", outcome->fit.mean_gap, outcome->fit.worst_gap);
    write_lengths(out, "overshoot", outcome->fit.mean_overshoot, outcome->fit.worst_overshoot);
    carom_json_float(out, "seconds", outcome->seconds);
    carom_json_end(out);
}

static void print_length(float metres) {
    if (metres < 0.9995f) {
        printf("%.3g mm", 1000 * metres);
    } else {
        printf("%.4g m", metres);
    }
}

static void print_lengths(const char *title, float mean, float worst, float diagonal) {
    printf("  %-11smean ", title);
    print_length(mean);
    printf(", worst ");
    print_length(worst);
    printf(" (%.3f%% and %.3f%% of the diagonal)\n", 100 * mean / diagonal, 100 * worst / diagonal);
}

static void print_text(const carom_collider_outcome *outcome) {
    const carom_collision_model *collision = outcome->collision;
    size_t vertices = 0;
    for (size_t i = 0; i < collision->part_count; i++) {
        vertices += collision->parts[i].vertex_count;
    }
    printf("%s -> %s: ", outcome->input, outcome->output);
    if (collision->part_count > 0) {
        printf("%zu part%s, %zu vertices", collision->part_count, collision->part_count == 1 ? "" : "s", vertices);
    } else {
        printf("%zu of %zu triangles", collision->triangle_count, outcome->model->triangle_count);
    }
    printf(", %.2f s\n", outcome->seconds);
    const float diagonal = diagonal_of(outcome->model);
    print_lengths("gap", outcome->fit.mean_gap, outcome->fit.worst_gap, diagonal);
    print_lengths("overshoot", outcome->fit.mean_overshoot, outcome->fit.worst_overshoot, diagonal);
    if (collision->added_thickness > 0) {
        printf("  thickness  flat parts were thickened to ");
        print_length(collision->added_thickness);
        putchar('\n');
    }
}

void carom_collider_report_begin(carom_collider_report *report) {
    if (!report->json) return;
    report->writer.file = stdout;
    carom_json_begin_object(&report->writer, NULL, CAROM_JSON_LINES);
    carom_json_begin_array(&report->writer, "models", CAROM_JSON_LINES);
}

void carom_collider_report_success(carom_collider_report *report, const carom_collider_outcome *outcome) {
    if (report->json) {
        write_json(&report->writer, outcome);
    } else {
        print_text(outcome);
        (void)fflush(stdout);
    }
}

void carom_collider_report_failure(carom_collider_report *report, const char *input, const char *message) {
    report->failures++;
    carom_print_error("%s", message);
    if (!report->json) return;
    carom_json_begin_object(&report->writer, NULL, CAROM_JSON_LINES);
    carom_json_text(&report->writer, "input", input);
    carom_json_bool(&report->writer, "ok", false);
    carom_json_text(&report->writer, "error", message);
    carom_json_end(&report->writer);
}

void carom_collider_report_end(carom_collider_report *report) {
    if (!report->json) return;
    carom_json_end(&report->writer);
    carom_json_integer(&report->writer, "failures", report->failures);
    carom_json_end(&report->writer);
}
