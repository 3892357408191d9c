/* The groups of tests. Each returns how many failed. They share one gpu, as its shaders are slow to
 * compile. */
#pragma once

#include "client/model/gpu.h"

int model_tests(struct gpu *gpu);
int grid_tests(struct gpu *gpu);
int timeline_tests(struct gpu *gpu);
int page_tests(struct gpu *gpu);
int control_tests(struct gpu *gpu);
int appearance_tests(struct gpu *gpu);
int release_tests(struct gpu *gpu);
int host_tests(struct gpu *gpu);
int patch_tests(struct gpu *gpu);
