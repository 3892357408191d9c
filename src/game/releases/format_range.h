/* The ranges of pack formats in pack.mcmeta, which three generations of client spell differently. */
#pragma once

#include "base/util/json.h"

#define ANY_MINOR 2147483647

struct format {
    int major, minor;
};

struct format_range {
    struct format low, high;
};

/* The last format whose release knows only the old spelling. */
int format_last_old(void);

/* Negative, zero or positive as `a` is before, at or after `b`. */
int format_compare(struct format a, struct format b);

/* Reads `supported_formats` or `formats`. False if it is missing or malformed. */
bool format_range_read_old(const json_t *value, struct format_range *range);

/* Reads a section's `min_format` and `max_format`. False if either is missing or malformed. */
bool format_range_read_new(const json_t *section, struct format_range *range);

/* Reads an overlay entry's range in either spelling, the new one first. */
bool format_range_read_overlay(const json_t *entry, struct format_range *range);

/* Whether any overlay entry starts at a format that has only the old spelling. */
bool format_range_any_starts_old(const json_t *entries);

/* Sets both spellings. The maximum always has its minor, as CraftEngine cuts a bare one to minor 0. */
void format_range_write(json_t *section, const char *old_key, struct format_range range);
