/* A headless OpenGL context, current on the thread that opened it. */
#pragma once

#include "base/util/diag.h"
#include "client/model/drawing.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum { ATLAS_UNIT = 0, LIGHTMAP_UNIT = 2 };

struct opengl;

/* NULL with the cause in `diag`. */
struct opengl *opengl_open(struct diag *diag);
void opengl_close(struct opengl *opengl);

/* A program that lasts as long as the context; equal sources are compiled once. 0 with the log in `diag`. */
GLuint opengl_link(struct opengl *opengl, const char *vertex, const char *fragment, struct diag *diag);

GLuint opengl_texture(int width, int height, bool filtered);
void opengl_texture_paste(GLuint texture, int x, int y, const struct image *image);

/* Clears `screen` and draws on it with the program in use. Its first row is the one at -1 in clip space. */
void opengl_draw(const struct opengl *opengl, const struct drawing *drawing, const struct image *screen);
