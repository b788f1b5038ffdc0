#include "model/io/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Replaces the locale's decimal mark, which may take several bytes. */
static carom_number_text with_decimal_point(carom_number_text number) {
    char *mark = number.text + strspn(number.text, "-0123456789");
    if (*mark == '\0' || *mark == 'e') return number;
    const char *fraction = mark + strcspn(mark, "0123456789");
    memmove(mark + 1, fraction, strlen(fraction) + 1);
    *mark = '.';
    return number;
}

static carom_number_text in_locale(double number, int digits) {
    carom_number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.*g", digits, number);
    return result;
}

carom_number_text carom_format_rounded(double number, int digits) {
    return with_decimal_point(in_locale(number, digits));
}

carom_number_text carom_format_float(float number) {
    if (number == 0) return signbit(number) ? (carom_number_text){"-0.0"} : (carom_number_text){"0"};

    /* %g drops trailing zeros, so FLT_DIG digits cover every shorter form of a normal number. The trial goes through
     * a double because readers of JSON do. */
    for (int digits = isnormal(number) ? FLT_DIG : 1; digits < FLT_DECIMAL_DIG; digits++) {
        const carom_number_text trial = in_locale(number, digits);
        if ((float)strtod(trial.text, NULL) == number) return with_decimal_point(trial);
    }
    return carom_format_rounded(number, FLT_DECIMAL_DIG);
}
