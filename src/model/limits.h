/* The most that a model may ask for. docs/limits.md states these. */
#ifndef CAROM_MODEL_LIMITS_H
#define CAROM_MODEL_LIMITS_H

enum {
    CAROM_MOST_FILE_BYTES = 1 << 30, /* of the model's own file, and of each that it names */
    CAROM_MOST_NODE_DEPTH = 1024,    /* nodes within nodes */
    CAROM_MOST_MESHES = 1000000,     /* a mesh counts once for each node that uses it */
    CAROM_MOST_TRIANGLES = 30000000, /* and so do its triangles */
    CAROM_MOST_IMAGE_SIDE = 16384,   /* which is as much as graphics cards take */
    CAROM_MOST_PIXELS = 1 << 29,     /* in all the textures together */
    CAROM_MOST_COLLIDERS = 4096,     /* convex ones */
    CAROM_MOST_COLLIDER_TRIANGLES = 2000000,
};

/* Beyond this, in metres, the squares of lengths no longer fit a float. */
#define CAROM_FARTHEST_COORDINATE 1e18

#endif
