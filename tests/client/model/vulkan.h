/* The stricter way in which 26.2 and later load text shaders: through shaderc, here as `glslc`. */
#pragma once

#include "client/model/client.h"
#include "support/scratch.h"

/* Compiles both stages in every define set, and checks their declarations against each pipeline and against
 * each other. False with the cause in `diag`. */
bool vulkan_accepts(const struct client *client, struct scratch *scratch, struct diag *diag);
