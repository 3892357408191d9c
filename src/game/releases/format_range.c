#include "game/releases/format_range.h"

#include "game/releases/releases.h"

int format_last_old(void) {
    return release_first_with(RULE_MIN_FORMAT)[-1].format;
}

int format_compare(struct format a, struct format b) {
    if (a.major != b.major)
        return a.major < b.major ? -1 : 1;
    return (a.minor > b.minor) - (a.minor < b.minor);
}

bool format_range_read_old(const json_t *value, struct format_range *range) {
    const json_t *low = value, *high = value;
    if (json_is_object(value)) {
        low = json_object_get(value, "min_inclusive");
        high = json_object_get(value, "max_inclusive");
    } else if (json_array_size(value) == 2) {
        low = json_array_get(value, 0);
        high = json_array_get(value, 1);
    }
    *range = (struct format_range){{json_int_or(low, -1), 0}, {json_int_or(high, -1), ANY_MINOR}};
    return range->low.major >= 0 && range->low.major <= range->high.major;
}

static bool read_bound(const json_t *value, int bare_minor, struct format *format) {
    size_t parts = json_array_size(value);
    format->major = json_int_or(parts ? json_array_get(value, 0) : value, -1);
    format->minor = parts > 1 ? json_int_or(json_array_get(value, 1), -1) : bare_minor;
    return format->major >= 0 && format->minor >= 0;
}

bool format_range_read_new(const json_t *section, struct format_range *range) {
    return read_bound(json_object_get(section, "min_format"), 0, &range->low) &&
           read_bound(json_object_get(section, "max_format"), ANY_MINOR, &range->high);
}

bool format_range_read_overlay(const json_t *entry, struct format_range *range) {
    return format_range_read_new(entry, range) ||
           format_range_read_old(json_object_get(entry, "formats"), range);
}

bool format_range_any_starts_old(const json_t *entries) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        struct format_range range;
        if (format_range_read_overlay(json_array_get(entries, i), &range) &&
            range.low.major <= format_last_old())
            return true;
    }
    return false;
}

void format_range_write(json_t *section, const char *old_key, struct format_range range) {
    json_object_set_new(section, old_key, json_pack("[ii]", range.low.major, range.high.major));
    json_object_set_new(section, "min_format",
                        range.low.minor ? json_pack("[ii]", range.low.major, range.low.minor)
                                        : json_integer(range.low.major));
    json_object_set_new(section, "max_format", json_pack("[ii]", range.high.major, range.high.minor));
}
