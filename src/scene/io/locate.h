#ifndef CAROM_SCENE_IO_LOCATE_H
#define CAROM_SCENE_IO_LOCATE_H

#include "model/io/path.h"

/* Where `name` leads when it is written in `file`. If nothing is there, it allows for a name from another system: with
 * backslashes, or with other letter case or accents' encoding where only one file fits. False if the path is too long.
 */
bool carom_locate(const char *file, const char *name, carom_path *path);

#endif
