/* Plots as CSV. */
#include <math.h>

#include <carom/plot.h>

#include "model/io/output.h"
#include "scene/io/csv.h"

void carom_plots_write_titles(const carom_plots *plots, FILE *file) {
    size_t count = 0;
    const carom_curve *curves = carom_plots_curves(plots, &count);
    for (size_t i = 0; i < count; i++) {
        const char *unit = curves[i].field->unit;
        char heading[2 * sizeof(carom_label)];
        if (unit) snprintf(heading, sizeof heading, "%s (%s)", curves[i].title.text, unit);
        carom_csv_write_text(file, unit ? heading : curves[i].title.text);
    }
}

void carom_plots_write_values(const carom_plots *plots, const carom_sample *sample, FILE *file) {
    size_t count = 0;
    carom_plots_curves(plots, &count);
    for (size_t i = 0; i < count; i++) {
        carom_csv_write_number(file, sample ? sample->values[i] : NAN);
    }
}

bool carom_plots_save(const carom_plots *plots, const char *path, carom_error *error) {
    carom_output output = {0};
    if (!carom_output_open(&output, path, error)) return false;
    fputs(CAROM_CSV_MOMENT, output.file);
    carom_plots_write_titles(plots, output.file);
    fputc('\n', output.file);
    for (size_t i = 0; i < carom_plots_sample_count(plots); i++) {
        const carom_sample sample = carom_plots_sample(plots, i);
        carom_csv_write_moment(output.file, sample.step, sample.time);
        carom_plots_write_values(plots, &sample, output.file);
        fputc('\n', output.file);
    }
    return carom_output_commit(&output, error);
}
