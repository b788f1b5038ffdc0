#include "scene/io/csv.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "model/io/number.h"

void carom_csv_write_moment(FILE *file, uint64_t step, double time) {
    fprintf(file, "%" PRIu64 ",%s", step, carom_format_rounded(time, 7).text);
}

void carom_csv_write_number(FILE *file, float number) {
    fputc(',', file);
    if (isfinite(number)) fputs(carom_format_float(number).text, file);
}

void carom_csv_write_text(FILE *file, const char *text) {
    const char first = text[strspn(text, " ")]; /* some spreadsheets trim a cell first */
    fputs(first && strchr("=+-@\t\r", first) ? ",\"'" : ",\"", file);
    for (; *text; text++) {
        if (*text == '"') fputc('"', file);
        fputc(*text, file);
    }
    fputc('"', file);
}
