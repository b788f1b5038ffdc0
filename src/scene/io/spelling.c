#include "scene/io/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "model/io/encoding.h"

enum { LONGEST_WORD = 63 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be inserted, deleted, changed or swapped with a neighbour, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t changed = above[j - 1] + (alike(a[i - 1], b[j - 1]) ? 0 : 1);
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            const bool swapped = i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]);
            if (swapped) row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void carom_guess_consider(carom_guess *guess, const char *candidate) {
    const size_t word_length = strlen(guess->word);
    const size_t candidate_length = strlen(candidate);
    if (word_length > LONGEST_WORD || candidate_length > LONGEST_WORD) return;

    const bool is_alike = carom_names_alike(guess->word, candidate);
    const size_t distance = is_alike ? 0 : edit_distance(guess->word, word_length, candidate, candidate_length);
    const size_t shorter = least(word_length, candidate_length);
    const bool abbreviates = shorter >= 3 && strncasecmp(guess->word, candidate, shorter) == 0;
    const bool near = distance < shorter && distance <= 1 + shorter / 4;
    if ((near || abbreviates) && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = candidate;
        guess->distance = distance;
    }
}
