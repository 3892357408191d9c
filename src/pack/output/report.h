/* The report: what was built, for programs and for people without a plugin. docs/reference/outputs.md lists
 * its fields.
 */
#pragma once

#include "pack/output/pack.h"

#define REPORT_FORMAT 1

/* Each result is a new reference. */
json_t *report_animation(const struct pack *pack, const struct emoji *emoji);
json_t *report_make(const struct pack *pack, const char *zip_name, const char *sha1, size_t zip_size);
