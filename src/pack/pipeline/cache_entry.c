#include "pack/pipeline/cache_entry.h"

#include <string.h>
#include <xxhash.h>

#define CHECKSUM_SIZE sizeof(XXH64_hash_t)
#define SHAPE_NUMBERS 4 /* those of a struct sheet_glyph */

static XXH64_hash_t checksum_of(struct bytes entry) {
    return XXH3_64bits(entry.data + CHECKSUM_SIZE, entry.size - CHECKSUM_SIZE);
}

static void put_field(struct buffer *out, struct bytes field) {
    write_big_endian32(buffer_extend(out, 4), (uint32_t)field.size);
    buffer_add(out, field.data, field.size);
}

static void add_text(struct buffer *out, const char *text) {
    buffer_add_string(out, text ? text : "");
    buffer_add_char(out, 0);
}

/* Strings that each end in a zero byte: the message, its key, and a key and a value for each piece of advice.
 */
static void put_warning(struct buffer *out, const struct diagnostic *warning) {
    struct buffer texts = {0};
    add_text(&texts, warning->message);
    add_text(&texts, warning->key);
    for (size_t i = 0; i < warning->advice_count; i++) {
        add_text(&texts, warning->advice[i].key);
        add_text(&texts, warning->advice[i].value);
    }
    put_field(out, buffer_bytes(&texts));
    buffer_free(&texts);
}

void cache_entry_encode(const char *key, const struct sheet *sheet, const struct diag *warnings,
                        struct buffer *out) {
    buffer_extend(out, CHECKSUM_SIZE);
    put_field(out, bytes_of_string(key));
    put_field(out, (struct bytes){(const uint8_t *)&sheet->facts, sizeof sheet->facts});
    put_field(out,
              (struct bytes){(const uint8_t *)sheet->changes, sheet->change_count * sizeof *sheet->changes});
    put_field(out, buffer_bytes(&sheet->sprite));
    put_field(out, buffer_bytes(&sheet->sprite_mcmeta));
    for (const struct sheet_glyph *glyph = sheet->glyphs; glyph < sheet->glyphs + sheet->facts.pages;
         glyph++) {
        const int shape[SHAPE_NUMBERS] = {glyph->width, glyph->height, glyph->provider_height,
                                          glyph->advance};
        put_field(out, (struct bytes){(const uint8_t *)shape, sizeof shape});
        put_field(out, buffer_bytes(&glyph->png));
        put_field(out, buffer_bytes(&glyph->still));
    }
    for (size_t i = 0; i < warnings->count; i++)
        put_warning(out, &warnings->items[i]);
    XXH64_hash_t checksum = checksum_of(buffer_bytes(out));
    memcpy(out->data, &checksum, CHECKSUM_SIZE);
}

static bool take_field(struct bytes *rest, struct bytes *field) {
    if (rest->size < 4 || read_big_endian(rest->data, 4) > rest->size - 4)
        return false;
    *field = (struct bytes){rest->data + 4, read_big_endian(rest->data, 4)};
    *rest = (struct bytes){field->data + field->size, rest->size - 4 - field->size};
    return true;
}

static bool take_file(struct bytes *rest, struct buffer *file) {
    struct bytes field;
    if (!take_field(rest, &field))
        return false;
    buffer_add(file, field.data, field.size);
    return true;
}

/* Later stages index and divide by these. */
static bool are_usable(const struct sheet_facts *facts) {
    const int64_t longest_us = (int64_t)2 * MAX_FRAMES * UINT32_MAX;
    return facts->pages >= 1 && facts->pages <= MAX_PAGES && facts->height >= 1 &&
           facts->height <= LARGEST_HEIGHT && facts->loop_us <= longest_us &&
           facts->source_loop_us <= longest_us;
}

static bool take_changes(struct bytes *rest, struct sheet *sheet) {
    struct bytes field;
    if (!take_field(rest, &field))
        return false;
    sheet->changes = mem_copy(field.data, field.size);
    sheet->change_count = field.size / sizeof *sheet->changes;
    return sheet->change_count > 0 && field.size % sizeof *sheet->changes == 0;
}

static bool take_glyph(struct bytes *rest, struct sheet *sheet) {
    struct bytes field;
    int shape[SHAPE_NUMBERS];
    if (!take_field(rest, &field) || field.size != sizeof shape)
        return false;
    memcpy(shape, field.data, sizeof shape);
    for (int i = 0; i < SHAPE_NUMBERS; i++)
        if (shape[i] < 1 || shape[i] > (i < 2 ? LARGEST_GLYPH : UINT16_MAX))
            return false;
    struct sheet_glyph *glyph = sheet_add_glyph(sheet, shape[0], shape[1], shape[2]);
    glyph->advance = shape[3];
    return take_file(rest, &glyph->png) && take_file(rest, &glyph->still);
}

static bool take_sheet(struct bytes *rest, const char *key, struct sheet *sheet) {
    struct bytes field;
    if (!take_field(rest, &field) || !bytes_equal(field, bytes_of_string(key)) || !take_field(rest, &field) ||
        field.size != sizeof sheet->facts)
        return false;
    memcpy(&sheet->facts, field.data, field.size);
    bool ok = are_usable(&sheet->facts) && take_changes(rest, sheet) && take_file(rest, &sheet->sprite) &&
              take_file(rest, &sheet->sprite_mcmeta);
    int count = sheet->facts.pages;
    sheet->facts.pages = 0;
    while (ok && sheet->facts.pages < count)
        ok = take_glyph(rest, sheet);
    return ok;
}

/* NULL for an empty string, and at the end. */
static const char *take_text(struct bytes *rest) {
    const uint8_t *start = rest->data, *end = memchr(start, 0, rest->size);
    if (end)
        *rest = (struct bytes){end + 1, rest->size - (size_t)(end + 1 - start)};
    return end && end > start ? (const char *)start : NULL;
}

static void take_warning(struct bytes texts, struct diag *warnings) {
    const char *message = take_text(&texts), *key = take_text(&texts);
    diag_add(warnings, SEVERITY_WARNING, &(struct place){.key = key}, message ? message : "");
    while ((key = take_text(&texts))) {
        const char *value = take_text(&texts);
        if (value)
            diag_advise(warnings, key, "%s", value);
        else
            diag_advise_removal(warnings, key);
    }
}

bool cache_entry_decode(struct bytes entry, const char *key, struct sheet *sheet, struct diag *warnings) {
    *sheet = (struct sheet){0};
    XXH64_hash_t checksum;
    if (entry.size < CHECKSUM_SIZE)
        return false;
    memcpy(&checksum, entry.data, CHECKSUM_SIZE);
    struct bytes rest = {entry.data + CHECKSUM_SIZE, entry.size - CHECKSUM_SIZE}, field;
    if (checksum != checksum_of(entry) || !take_sheet(&rest, key, sheet)) {
        sheet_free(sheet);
        return false;
    }
    while (take_field(&rest, &field))
        take_warning(field, warnings);
    return true;
}
