/* Draws from SPIR-V on lavapipe, Mesa's software Vulkan. A call that the driver refuses fails the test. */
#pragma once

#include "base/util/buffer.h"
#include "base/util/diag.h"
#include "client/model/drawing.h"

struct vulkan;

/* NULL with the cause in `diag`. */
struct vulkan *vulkan_open(struct diag *diag);
void vulkan_close(struct vulkan *vulkan);

/* The number, from 1, of a pipeline that lasts as long as the device; equal modules are compiled once. They
 * must have the locations and bindings of drawing.h. */
unsigned vulkan_pipeline(struct vulkan *vulkan, struct bytes vertex, struct bytes fragment);

struct vulkan_texture *vulkan_texture(const struct vulkan *vulkan, int width, int height, bool filtered);
void vulkan_texture_paste(const struct vulkan_texture *texture, int x, int y, const struct image *image);
void vulkan_texture_free(const struct vulkan *vulkan, struct vulkan_texture *texture);

/* Clears `screen` and draws on it. Its first row is the one at -1 in clip space. */
void vulkan_draw(const struct vulkan *vulkan, unsigned pipeline, const struct drawing *drawing,
                 const struct image *screen);
