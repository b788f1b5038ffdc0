/* What the manual's fragments of C take for granted. */
#ifndef CAROM_TESTS_DOCS_CONTEXT_H
#define CAROM_TESTS_DOCS_CONTEXT_H

#include <inttypes.h>
#include <stdio.h>

#include <carom/collider.h>
#include <carom/physics.h>
#include <carom/render.h>
#include <carom/skin.h>

static carom_error error;
static carom_world *world;
static carom_scene *scene;
static const carom_model *model, *crate;
static carom_shape *a, *b;
static carom_pose pose_a, pose_b;
static carom_body player;
static vec3s eye, from, to;
static void *panel;

carom_progress on_progress;
int report(const char *message);

#endif
