/* The contents of shaders/, which the build compiles into the program. */
#ifndef CAROM_RENDER_SHADER_FILES_H
#define CAROM_RENDER_SHADER_FILES_H

typedef struct carom_shader_file {
    const char *name;
    const char *text;
} carom_shader_file;

/* Ends with a file that has no name. */
extern const carom_shader_file carom_shader_files[];

#endif
