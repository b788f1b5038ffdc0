#include "scene/plot/curve.h"

#include <string.h>

#include "base/count.h"
#include "scene/kinds/kind.h"

#define DATA carom_totals
static const carom_field TOTALS[] = {
    {CAROM_FIELD("kinetic_energy", NUMBER, kinetic_energy, "Of motion and spin"), .unit = "J"},
    {CAROM_FIELD("potential_energy", NUMBER, potential_energy, "Of gravity, attractors and charges"), .unit = "J"},
    {CAROM_FIELD("elastic_energy", NUMBER, elastic_energy, "Of springs"), .unit = "J"},
    {CAROM_FIELD("total_energy", NUMBER, total_energy, "The sum of the three"), .unit = "J"},
    {CAROM_FIELD("momentum", VECTOR, momentum, "Mass times velocity"), .unit = "kg m/s"},
    {CAROM_FIELD("angular_momentum", VECTOR, angular_momentum, "About the origin"), .unit = "kg m^2/s"},
};

bool carom_field_can_be_plotted(const carom_field *field) {
    return field->type == CAROM_VALUE_NUMBER || field->type == CAROM_VALUE_VECTOR || field->type == CAROM_VALUE_BOOL;
}

carom_label carom_field_caption(const carom_field *field) {
    carom_label caption;
    snprintf(caption.text, sizeof caption.text, "%s", field->name);
    for (char *at = caption.text; (at = strpbrk(at, "_."));) {
        *at = ' ';
    }
    return caption;
}

static const carom_field *total_named(const char *name, carom_error *error) {
    for (size_t i = 0; i < CAROM_COUNT(TOTALS); i++) {
        if (strcmp(TOTALS[i].name, name) == 0) return &TOTALS[i];
    }
    carom_set_error(error, CAROM_ERROR_INVALID,
                    "with no thing, it must be kinetic_energy, potential_energy, elastic_energy, total_energy, "
                    "momentum or angular_momentum");
    return NULL;
}

const carom_field *carom_plotted_field(const carom_scene *scene, carom_thing thing, const char *name,
                                       carom_error *error) {
    if (thing.kind == CAROM_KIND_NONE) return total_named(name, error);
    const carom_field *field = carom_kind_field(thing.kind, carom_thing_variant(scene, thing), name);
    if (field && carom_field_can_be_plotted(field)) return field;
    carom_set_error(error, CAROM_ERROR_INVALID, "that %s has no number, vector or flag of that name",
                    carom_kind_describe(thing.kind)->name);
    return NULL;
}

static const char *name_of_end(const carom_scene *scene, carom_thing thing, const char *end) {
    carom_value value;
    const bool linked = carom_thing_get(scene, thing, end, &value, NULL) && value.type == CAROM_VALUE_LINK;
    return linked ? carom_thing_name(scene, value.link.thing) : "";
}

/* With a space after it. A stick or a joint that has no name is known by its ends, as in the editor. */
static carom_label subject_of(const carom_scene *scene, carom_thing thing) {
    carom_label subject = {""};
    if (thing.kind == CAROM_KIND_NONE) return subject;
    const char *name = carom_thing_name(scene, thing), *kind = carom_kind_describe(thing.kind)->name;
    const char *a = name_of_end(scene, thing, "a"), *b = name_of_end(scene, thing, "b");
    if (*name) {
        snprintf(subject.text, sizeof subject.text, "%.150s ", name);
    } else if (*a && *b) {
        snprintf(subject.text, sizeof subject.text, "%.70s - %.70s ", a, b);
    } else {
        snprintf(subject.text, sizeof subject.text, "%s %u ", kind, thing.slot);
    }
    return subject;
}

carom_label carom_curve_title(const carom_scene *scene, const carom_curve *curve) {
    static const char *const AXES[] = {" x", " y", " z"};
    const carom_label subject = subject_of(scene, curve->thing);
    carom_label title;
    snprintf(title.text, sizeof title.text, "%.160s%.80s%s", subject.text, carom_field_caption(curve->field).text,
             curve->field->type == CAROM_VALUE_VECTOR ? AXES[curve->component] : "");
    return title;
}

float carom_curve_read(const carom_curve *curve, const carom_scene *scene, const carom_totals *totals) {
    if (curve->thing.kind == CAROM_KIND_NONE) {
        float total;
        memcpy(&total, (const char *)totals + curve->field->private_offset + curve->component * sizeof total,
               sizeof total);
        return total;
    }
    carom_value value;
    if (!carom_thing_get(scene, curve->thing, curve->field->name, &value, NULL)) return NAN;
    if (value.type == CAROM_VALUE_BOOL) return value.flag ? 1 : 0;
    if (value.type == CAROM_VALUE_VECTOR) return value.vector.raw[curve->component];
    return value.type == CAROM_VALUE_NUMBER ? value.number : NAN;
}
