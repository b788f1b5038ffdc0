/* Finds the sticks that it takes to make points rigid. */
#ifndef CAROM_EDITOR_EDITS_RIGIDITY_H
#define CAROM_EDITOR_EDITS_RIGIDITY_H

#include "base/memory.h"

typedef struct carom_strut {
    uint32_t a, b; /* indices of points */
    float length;
    bool present; /* there is a stick already */
    bool holds;   /* and it both pushes and pulls */
    bool wanted;
} carom_strut;

/* Sorts the struts by length, and marks as wanted each that stops a motion which those that hold, and the shorter ones,
 * leave free. It takes time as the cube of the number of points. False when out of memory. */
bool carom_choose_struts(const vec3s *points, size_t point_count, carom_strut *struts, size_t strut_count);

#endif
