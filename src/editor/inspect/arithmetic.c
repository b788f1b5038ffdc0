/* Recursive descent. Anything amiss becomes NaN, which every operation passes on. */
#include "editor/arithmetic.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

static bool take(const char **at, const char *word) {
    *at += strspn(*at, " ");
    if (strncmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

/* Not by strtod(), whose decimal mark is the locale's. */
static double digits(const char **at, double value, size_t *count) {
    *count = strspn(*at, DIGITS);
    for (size_t i = 0; i < *count; i++) {
        value = 10 * value + (*(*at)++ - '0');
    }
    return value;
}

static double exponent(const char **at) {
    if (**at != 'e' && **at != 'E') return 0;
    const double sign = *++*at == '-' ? -1 : 1;
    *at += **at == '-' || **at == '+';
    size_t count = 0;
    const double value = digits(at, 0, &count);
    return count > 0 ? sign * value : (double)NAN;
}

static double number(const char **at) {
    size_t whole = 0, decimals = 0;
    double value = digits(at, 0, &whole);
    if (**at == '.' || **at == ',') {
        ++*at;
        value = digits(at, value, &decimals);
    }
    return whole + decimals > 0 ? value * pow(10, exponent(at) - (double)decimals) : (double)NAN;
}

static double terms(const char **at);

static double bracketed(const char **at) {
    const double value = terms(at);
    return take(at, ")") ? value : (double)NAN;
}

static double atom(const char **at) {
    if (take(at, "(")) return bracketed(at);
    if (take(at, "sqrt(")) return sqrt(bracketed(at));
    return take(at, "pi") ? acos(-1) : number(at);
}

static double factor(const char **at) {
    if (take(at, "-")) return -factor(at);
    if (take(at, "+")) return factor(at);
    const double base = atom(at);
    if (!take(at, "^")) return base;
    const double power = factor(at);
    return isnan(base + power) ? (double)NAN : pow(base, power); /* pow() makes 1 of some NaNs */
}

static double factors(const char **at) {
    for (double value = factor(at);;) {
        if (take(at, "*")) {
            value *= factor(at);
        } else if (take(at, "/")) {
            value /= factor(at);
        } else {
            return value;
        }
    }
}

static double terms(const char **at) {
    for (double value = factors(at);;) {
        if (take(at, "+")) {
            value += factors(at);
        } else if (take(at, "-")) {
            value -= factors(at);
        } else {
            return value;
        }
    }
}

bool carom_work_out(const carom_label *sum, float *answer) {
    const char *at = sum->text;
    const double value = terms(&at);
    if (*at || !(fabs(value) <= (double)FLT_MAX)) return false;
    *answer = (float)value;
    return true;
}
