/* Follows docs/guide/other-shaders.md as an admin would, with the stock shaders in the place of the other
 * pack's.
 */
#pragma once

#include "client/bench.h"

/* The bench's pack, and in it the release's stock text shaders with the page's lines for that release added.
 */
struct pack *other_shader_pack(struct bench *bench, const struct release *release);
