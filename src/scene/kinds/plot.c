/* Plots. A scene keeps only what is to be measured; scene/plot does the measuring. */
#include "scene/live/live.h"
#include "scene/plot/curve.h"

typedef struct plot_data {
    carom_link thing;
    const char *field;
} plot_data;

enum {
    MEASURABLE = CAROM_BIT(CAROM_KIND_BODY) | CAROM_BIT(CAROM_KIND_JOINT) | CAROM_BIT(CAROM_KIND_PARTICLE) |
                 CAROM_BIT(CAROM_KIND_STICK) | CAROM_BIT(CAROM_KIND_CAGE) | CAROM_BIT(CAROM_KIND_CHARACTER) |
                 CAROM_BIT(CAROM_KIND_VEHICLE) | CAROM_BIT(CAROM_KIND_FORCE),
};

#define DATA plot_data
static const carom_field fields[] = {
    {CAROM_FIELD("thing", LINK, thing, "What is measured; left out, the whole scene"), .targets = MEASURABLE,
     .optional = true},
    {CAROM_FIELD("field", TEXT, field, "Which of its values"), .required = true},
};

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const plot_data *plot = data;
    (void)made;
    const char *name = plot->field ? plot->field : "";
    carom_error why;
    return carom_plotted_field(making->scene, plot->thing.thing, name, &why) ||
           carom_making_fail(making, "field", "is \"%s\"; %s", name, why.message);
}

/* Saved without its thing, it would become a plot of the whole scene. */
static bool capture(carom_capture *work, carom_thing thing, void *data, carom_error *error) {
    (void)thing;
    (void)error;
    const carom_thing subject = ((const plot_data *)data)->thing.thing;
    if (subject.kind != CAROM_KIND_NONE && !carom_thing_exists(carom_capture_scene(work), subject)) {
        carom_capture_skip(work);
    }
    return true;
}

const carom_kind_class carom_plot_kind = {
    .info = {.name = "plot", .section = "plots", CAROM_FIELDS(fields)},
    .create = create,
    .apply = carom_apply_nothing,
    .capture = capture,
};
