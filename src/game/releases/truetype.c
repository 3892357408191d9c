#include "game/releases/truetype.h"

#define LAST_CHARACTER 0x10FFFF

/* 0 past the end. */
static uint32_t number_at(struct bytes font, uint64_t at, int size) {
    return at + (uint64_t)size <= font.size ? read_big_endian(font.data + (size_t)at, size) : 0;
}

static uint64_t find_cmap(struct bytes font) {
    uint64_t start = bytes_have(font, 0, "ttcf") ? number_at(font, 12, 4) : 0;
    for (uint64_t i = 0, count = number_at(font, start + 4, 2); i < count; i++) {
        uint64_t record = start + 12 + 16 * i;
        if (record < font.size && bytes_have(font, (size_t)record, "cmap"))
            return number_at(font, record + 8, 4);
    }
    return 0;
}

/* The Unicode table of this format, or 0. */
static uint64_t find_table(struct bytes font, uint64_t cmap, uint32_t format) {
    for (uint64_t i = 0, count = cmap ? number_at(font, cmap + 2, 2) : 0; i < count; i++) {
        uint64_t record = cmap + 4 + 8 * i, table = cmap + number_at(font, record + 4, 4);
        uint32_t platform = number_at(font, record, 2), encoding = number_at(font, record + 2, 2);
        bool is_unicode = platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10));
        if (is_unicode && number_at(font, table, 2) == format)
            return table;
    }
    return 0;
}

/* Format 12. Each character is visited once at most, whatever the groups say. */
static void visit_groups(struct bytes font, uint64_t table, void (*visit)(void *, uint32_t), void *context) {
    uint32_t next = 1;
    for (uint64_t i = 0, group = table + 16; i < number_at(font, table + 12, 4) && group < font.size;
         i++, group += 12) {
        uint32_t first = number_at(font, group, 4), last = number_at(font, group + 4, 4);
        for (next = next > first ? next : first; next <= last && next <= LAST_CHARACTER; next++)
            if (next > first || number_at(font, group + 8, 4))
                visit(context, next);
    }
}

/* Format 4. */
static void visit_segments(struct bytes font, uint64_t table, void (*visit)(void *, uint32_t),
                           void *context) {
    uint64_t array_size = number_at(font, table + 6, 2), ends = table + 14, starts = ends + array_size + 2;
    uint32_t next = 1;
    for (uint64_t at = 0; at < array_size; at += 2) {
        uint64_t link = starts + 2 * array_size + at;
        uint32_t first = number_at(font, starts + at, 2), last = number_at(font, ends + at, 2);
        uint32_t delta = number_at(font, starts + array_size + at, 2), offset = number_at(font, link, 2);
        for (next = next > first ? next : first; next <= last; next++) {
            uint32_t glyph = offset ? number_at(font, link + offset + 2 * (uint64_t)(next - first), 2) : next;
            if (glyph && (glyph + delta) & 0xFFFF)
                visit(context, next);
        }
    }
}

void truetype_visit_characters(struct bytes font, void (*visit)(void *context, uint32_t character),
                               void *context) {
    uint64_t cmap = find_cmap(font), groups = find_table(font, cmap, 12),
             segments = find_table(font, cmap, 4);
    if (groups)
        visit_groups(font, groups, visit, context);
    else if (segments)
        visit_segments(font, segments, visit, context);
}
