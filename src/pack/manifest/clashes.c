#include "pack/manifest/clashes.h"

#include "base/util/strmap.h"
#include "base/util/text.h"
#include "pack/manifest/keys.h"

#include <string.h>

/* Records that animation `index` holds the key, and returns the one that held it first, if another did. */
static const struct animation_spec *claim(struct strmap *holders, const char *key,
                                          const struct animation_spec *animations, size_t index) {
    size_t holder;
    if (strmap_get(holders, key, &holder))
        return holder == index ? NULL : &animations[holder];
    strmap_put(holders, key, index);
    return NULL;
}

static void report_id(const struct animation_spec *spec, const struct animation_spec *other,
                      struct diag *diag) {
    struct arena arena = {0};
    const char *line = diag_line(&arena, other->place->line);
    if (text_equal(spec->source.label, other->source.label) && !spec->places[KEY_NAME] &&
        spec->source.kind != SOURCE_TEXT)
        diag_error_at(
            diag, spec_place(spec, KEY_NAME),
            "duplicate id `%s`: another entry%s includes %s already; remove one of the two, give one "
            "another `name`, or `exclude` the file from a pattern",
            spec->id, line, spec->source.label);
    else
        diag_error_at(diag, spec_place(spec, KEY_NAME),
                      "duplicate id `%s`: \"%s\" (%s) and \"%s\" (%s)%s both have it; give one "
                      "another `name`",
                      spec->id, spec->name, spec->source.label, other->name, other->source.label, line);
    diag_name_other(diag, &other->place->subject);
    arena_free(&arena);
}

static void check(struct strmap *holders, const char *claimed, enum key key,
                  const struct animation_spec *animations, size_t index, struct diag *diag) {
    const struct animation_spec *spec = &animations[index],
                                *other = claim(holders, claimed, animations, index);
    if (!other)
        return;
    struct arena arena = {0};
    diag_error_at(diag, spec_place(spec, key),
                  key == KEY_CHAR
                      ? "duplicate character %s: \"%s\" and \"%s\"%s both have it; change one's `char`"
                  : key == KEY_IMAGE
                      ? "duplicate image %s: \"%s\" and \"%s\"%s both have it; change one's `image`"
                      : "duplicate keyword %s: \"%s\" and \"%s\"%s both have it; change one's `keywords`",
                  arena_format(&arena, "%.*s", key == KEY_CHAR ? (int)strcspn(claimed, " ") : 80, claimed),
                  spec->name, other->name, diag_line(&arena, other->place->line));
    diag_name_other(diag, &other->place->subject);
    arena_free(&arena);
}

void clashes_report(const struct animation_spec *animations, size_t count, struct diag *diag) {
    struct strmap ids = {0}, keywords = {0}, characters = {0}, images = {0};
    for (size_t i = 0; i < count; i++) {
        const struct animation_spec *spec = &animations[i], *other = claim(&ids, spec->id, animations, i);
        if (other) {
            report_id(spec, other, diag);
            continue;
        }
        for (size_t k = 0; k < spec->keyword_count; k++)
            check(&keywords, spec->keywords[k], KEY_KEYWORDS, animations, i, diag);
        char *character = mem_format("U+%04X %s", spec->character, spec->font);
        if (spec->character)
            check(&characters, character, KEY_CHAR, animations, i, diag);
        char *image = spec_image(spec);
        check(&images, image, KEY_IMAGE, animations, i, diag);
        free(image);
        free(character);
    }
    strmap_free(&ids);
    strmap_free(&keywords);
    strmap_free(&characters);
    strmap_free(&images);
}
