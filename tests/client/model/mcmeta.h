/* pack.mcmeta, as each release reads it. */
#pragma once

#include "client/model/pack.h"
#include "client/model/release.h"

/* The pack's assets with the release's overlays laid over them. NULL, with the cause in `diag`, for anything
 * that the release would refuse, or pass over with a line in its log. */
struct pack *mcmeta_resolve(const struct pack *pack, const struct release *release, struct diag *diag);

struct format {
    json_int_t major, minor;
};

struct format_range {
    struct format low, high;
};

/* Reads `formats` or `supported_formats`: N, [low, high], or an object. */
bool mcmeta_old_range(const json_t *value, struct format_range *range);

/* Reads `min_format` or `max_format`: N, [N] or [major, minor]. The first two take `bare_minor`. */
bool mcmeta_format(const json_t *value, json_int_t bare_minor, struct format *format);
