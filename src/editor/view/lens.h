/* How one view, perspective or orthographic, maps the world to the screen.
 *
 * The screen is measured in points from the view's top left corner, so that handles and tolerances keep their
 * apparent size at any display scale. */
#ifndef CAROM_EDITOR_VIEW_LENS_H
#define CAROM_EDITOR_VIEW_LENS_H

#include <carom/base.h>

typedef struct carom_lens {
    vec3s position;           /* an orthographic view also sees what is behind this, its middle */
    vec3s right, up, forward; /* of unit length, at right angles */
    float half_height;        /* m, of an orthographic view; otherwise the tangent of half the field of view */
    vec2s size;               /* points */
    bool orthographic;
} carom_lens;

typedef struct carom_line {
    vec3s origin, direction; /* the direction is of unit length */
} carom_line;

/* The line of sight through a point of the screen. An orthographic one starts level with the lens's position. */
carom_line carom_lens_line(const carom_lens *lens, vec2s pointer);

/* The direction in which the view looks at a place. */
vec3s carom_lens_sight(const carom_lens *lens, vec3s place);

/* How far ahead of the lens a place is. */
float carom_lens_depth(const carom_lens *lens, vec3s place);

/* Where a place appears. False if it is behind a perspective view. */
bool carom_lens_project(const carom_lens *lens, vec3s place, vec2s *point);

/* The length that one point of the screen covers at a place. */
float carom_lens_metres_per_point(const carom_lens *lens, vec3s place);

/* Where the pointer meets a plane. False if it looks along the plane or away from it. */
bool carom_lens_on_plane(const carom_lens *lens, vec2s pointer, vec3s through, vec3s normal, vec3s *place);

/* How many points the pointer is from a segment, and the place on it that appears nearest. Infinite if none of the
 * segment is in front of the view. */
float carom_lens_gap(const carom_lens *lens, vec2s pointer, vec3s from, vec3s to, vec3s *nearest);

#endif
