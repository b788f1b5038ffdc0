/* Sums, as they may be typed where a number is wanted. */
#ifndef CAROM_EDITOR_ARITHMETIC_H
#define CAROM_EDITOR_ARITHMETIC_H

#include <carom/design.h>

/* Works out such as "1/60" or "2 * pi * sqrt(0.5^2 + 1)". A comma is a decimal mark too. False if it is no sum, or if
 * a float cannot hold the answer. */
bool carom_work_out(const carom_label *sum, float *answer);

#endif
