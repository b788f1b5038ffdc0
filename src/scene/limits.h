/* The most that a scene, structure or route file may ask for. docs/limits.md states these. */
#ifndef CAROM_SCENE_LIMITS_H
#define CAROM_SCENE_LIMITS_H

enum {
    CAROM_MOST_TEXT_BYTES = 256 << 20,
    CAROM_MOST_JSON_DEPTH = 32,
    CAROM_MOST_JSON_VALUES = 40000000,    /* two bytes of text can make forty of tree */
    CAROM_MOST_JSON_CONTAINERS = 8000000, /* and three can make three hundred */
    CAROM_MOST_NAME_BYTES = 4096,
    CAROM_MOST_PREFIX_BYTES = 255, /* of a structure's name, which is copied into each of its labels */
    CAROM_MOST_PLACED = 1000000,   /* builders' particles, and the things in placed structure files */
};

#endif
