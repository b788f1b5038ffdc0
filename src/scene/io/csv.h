/* The cells of CSV files. Each is written after a comma, but for the step, which begins a line. */
#ifndef CAROM_SCENE_IO_CSV_H
#define CAROM_SCENE_IO_CSV_H

#include <stdint.h>
#include <stdio.h>

#define CAROM_CSV_MOMENT "step,time"

void carom_csv_write_moment(FILE *file, uint64_t step, double time);
void carom_csv_write_number(FILE *file, float number); /* a blank unless it is finite */

/* Quoted as in RFC 4180. An apostrophe keeps a spreadsheet from taking it for a formula. */
void carom_csv_write_text(FILE *file, const char *text);

#endif
