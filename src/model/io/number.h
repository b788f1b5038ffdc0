#ifndef CAROM_MODEL_IO_NUMBER_H
#define CAROM_MODEL_IO_NUMBER_H

typedef struct carom_number_text {
    char text[32];
} carom_number_text;

/* A finite float in the fewest digits that read back to the same bits, with a decimal point in every locale. */
carom_number_text carom_format_float(float number);

/* A finite double, rounded to `digits` significant ones (17 at most), with a decimal point in every locale. */
carom_number_text carom_format_rounded(double number, int digits);

#endif
