/* What the left button does in a view. */
#ifndef CAROM_WINDOW_TOOLS_H
#define CAROM_WINDOW_TOOLS_H

#include "app/window/editor/view.h"
#include "editor/place.h"
#include "editor/view/gizmo.h"
#include "model/io/path.h"

typedef enum carom_tool {
    CAROM_TOOL_SELECT,
    CAROM_TOOL_MOVE, /* these three are in the order of carom_gizmo_mode */
    CAROM_TOOL_ROTATE,
    CAROM_TOOL_SCALE,
    CAROM_TOOL_STICKS,
    CAROM_TOOL_PLACE,
} carom_tool;

typedef enum carom_doing {
    CAROM_DOING_NOTHING,
    CAROM_DOING_CLICK, /* the button is down, and the pointer has not yet left the spot */
    CAROM_DOING_BOX,
    CAROM_DOING_GIZMO,
    CAROM_DOING_CORNER, /* of a shape */
    CAROM_DOING_STICK,
} carom_doing;

typedef struct carom_tools {
    carom_tool tool;
    bool snap, local_axes;
    carom_placing placing; /* its file is `file`, and its site is yet to be chosen */
    carom_path file;

    carom_doing doing;
    carom_view_name view; /* that it is being done in */
    vec2s start;          /* of the pointer, in that view */
    carom_target target;  /* under it there */
    carom_site from, to;
    size_t corner;
    carom_gizmo_drag drag;
    carom_transform change; /* so far, by the gizmo */
} carom_tools;

void carom_tools_choose(carom_studio *studio, carom_tool tool);

/* Places a thing that acts on the selection at once, and for any other takes up the tool that places it. */
void carom_tools_add(carom_studio *studio, carom_kind kind, const char *variant, const char *file);

/* How many things must be clicked to place the chosen one, as a joint needs two; zero if it goes on a spot. */
size_t carom_tools_ends_needed(const carom_tools *tools);

/* Takes back the drag that is under way. False if there is none. */
bool carom_tools_cancel(carom_studio *studio);

/* What a right click does before its menu opens: a selection that holds the target stays as it is. */
void carom_tools_single_out(carom_studio *studio, carom_target target);

void carom_tools_use(carom_studio *studio, const carom_sheet *sheet, const carom_ui_touch *touch);
void carom_tools_draw(carom_studio *studio, const carom_sheet *sheet, bool hovered);

bool carom_tools_gizmo(carom_studio *studio, carom_gizmo *gizmo); /* false if none is showing */
carom_site carom_tools_aim(const carom_studio *studio, const carom_sheet *sheet, const carom_site *from);

/* The points or the parts of the selected body's shape, while their list is unfolded. They take the gizmo's place. */
bool carom_corners_showing(carom_studio *studio);
bool carom_corners_grab(carom_studio *studio, const carom_sheet *sheet); /* false if the pointer is on none */
void carom_corners_move(carom_studio *studio);                           /* by the tools' `change` */
void carom_corners_draw(carom_studio *studio, const carom_sheet *sheet, bool hovered);

#endif
