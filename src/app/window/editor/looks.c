#include "app/window/editor/looks.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char CUBE[] = "M 8 2 L 13.5 5 L 13.5 11 L 8 14 L 2.5 11 L 2.5 5 Z M 2.5 5 L 8 8 L 13.5 5 M 8 8 L 8 14";

static const carom_emblem EMBLEMS[CAROM_KIND_COUNT] = {
    [CAROM_KIND_WORLD] = {"O 8 8 6 M 2 8 L 14 8 M 8 2 L 5.5 8 L 8 14 L 10.5 8 Z", 0x98a2b3},
    [CAROM_KIND_BODY] = {CUBE, 0x8fc1ff},
    [CAROM_KIND_JOINT] = {"O 8 8 2.8 M 2 14 L 6 10 M 10 6 L 14 2", 0xffd166},
    [CAROM_KIND_PARTICLE] = {"D 8 8 3.5", 0xff9f80},
    [CAROM_KIND_STRUCTURE] = {"M 1.5 12 L 5 4.5 L 11 4.5 L 14.5 12 Z M 5 4.5 L 8 12 L 11 4.5", 0xff9f80},
    [CAROM_KIND_STICK] = {"D 3.5 12.5 2 D 12.5 3.5 2 M 3.5 12.5 L 12.5 3.5", 0xe0c9a6},
    [CAROM_KIND_CAGE] = {"M 3 3 L 13 3 L 13 13 L 3 13 Z M 3 3 L 13 13 M 13 3 L 3 13", 0xe0c9a6},
    [CAROM_KIND_SKIN] = {"M 2 4 L 8 2.5 L 14 4 L 13 13 L 8 11.5 L 3 13 Z", 0xf2a2d0},
    [CAROM_KIND_CHARACTER] = {"O 8 3.5 2 M 8 6 L 8 10 L 5 14.5 M 8 10 L 11 14.5 M 4.5 7.5 L 11.5 7.5", 0x7fe0d0},
    [CAROM_KIND_VEHICLE] = {"M 1.5 11 L 1.5 8 L 5 4.5 L 10 4.5 L 14.5 8.5 L 14.5 11 Z D 5 11.5 2 D 11 11.5 2",
                            0x7fe0d0},
    [CAROM_KIND_FORCE] = {"M 2 5 L 10 5 M 7.5 2.5 L 10 5 L 7.5 7.5 M 4 11 L 14 11 M 11.5 8.5 L 14 11 L 11.5 13.5",
                          0xc5a3ff},
    [CAROM_KIND_MODEL] = {"M 8 2 L 13 11 L 3 11 Z M 8 11 L 8 14.5", 0x8fe08f},
    [CAROM_KIND_LAMP] = {"O 8 6.5 4 M 6 12.5 L 10 12.5 M 7 14.5 L 9 14.5", 0xffe97f},
    [CAROM_KIND_SCRIPT] = {"M 6 4 L 2 8 L 6 12 M 10 4 L 14 8 L 10 12", 0xc3cad5},
};

carom_emblem carom_kind_emblem(carom_kind kind) {
    return EMBLEMS[kind].icon ? EMBLEMS[kind] : (carom_emblem){CUBE, 0xc3cad5};
}

uint32_t carom_axis_color(int axis) {
    static const uint32_t COLORS[] = {0xf5566c, 0x86d13c, 0x4a9bff};
    return COLORS[axis];
}

const char *carom_axis_name(int axis) {
    static const char *const NAMES[] = {"X", "Y", "Z"};
    return NAMES[axis];
}

carom_label carom_worded(const char *format, ...) {
    carom_label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

/* Gives their capitals to the words that have some of their own. */
static void capitalise_names(char *text) {
    static const char *const NAMES[] = {"AABB", "OBB", "BVH", "BSP", "RK4", "Euler", "Verlet"};
    for (size_t length; *text; text += length + strspn(text + length, " ")) {
        length = strcspn(text, " ");
        for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
            if (strlen(NAMES[i]) == length && strncasecmp(text, NAMES[i], length) == 0) memcpy(text, NAMES[i], length);
        }
    }
}

carom_label carom_caption_of(const char *name) {
    if (name[0] == '-') return carom_worded("−%s", carom_caption_of(name + 1).text); /* an axis, reversed */
    carom_label caption = carom_worded("%s", name);
    for (char *letter = caption.text; *letter; letter++) {
        if (*letter == '_' || *letter == '.' || *letter == '-') *letter = ' ';
    }
    capitalise_names(caption.text);
    if (*caption.text >= 'a' && *caption.text <= 'z') *caption.text = (char)(*caption.text - 'a' + 'A');
    return caption;
}

carom_label carom_unit_caption(const char *unit) {
    carom_label caption = carom_worded("%s", unit ? unit : "");
    for (char *power = strchr(caption.text, '^'); power; power = strchr(power + 1, '^')) {
        /* In UTF-8 each of these is two bytes, as is what it replaces. */
        if (power[1] != '2' && power[1] != '3') continue;
        const char *raised = power[1] == '2' ? "²" : "³";
        power[0] = raised[0];
        power[1] = raised[1];
    }
    return caption;
}
