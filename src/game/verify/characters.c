#include "base/util/text.h"
#include "game/releases/font.h"
#include "game/releases/resource_path.h"
#include "game/verify/checks.h"

#define CHARACTER_COUNT 0x110000
#define DEEPEST_REFERENCE 32

struct claimant {
    const char *label;
    bool is_sheet, has_filter;
};

/* The providers' numbers go on rising from one font to the next, so that the table need not be cleared. */
struct character_claims {
    uint32_t *holders; /* for each character, 1 more than the number of the first provider that has it */
    struct claimant *claimants;
    size_t count, font_start;
};

struct walk {
    struct verifier *verifier;
    const struct file *font;
    struct strmap entered;
    uint32_t told_holder; /* so that two providers are told of once, and not for each character */
};

static void claim(void *context, uint32_t character) {
    struct walk *walk = context;
    struct character_claims *claims = walk->verifier->claims;
    uint32_t holder = claims->holders[character];
    if (holder <= claims->font_start)
        claims->holders[character] = (uint32_t)claims->count;
    if (holder <= claims->font_start || holder == claims->count || holder == walk->told_holder ||
        character == ' ')
        return;
    const struct claimant *first = &claims->claimants[holder - 1],
                          *second = &claims->claimants[claims->count - 1];
    /* A merge may list one picture twice, and a filter picks between two on purpose. */
    if (text_equal(first->label, second->label) || first->has_filter)
        return;
    walk->told_holder = holder;
    enum effect effect = second->is_sheet ? EFFECT_STOPS : first->is_sheet ? EFFECT_DROPS : EFFECT_NOTE;
    verifier_find(walk->verifier, effect, "shared-character", walk->font->path,
                  effect == EFFECT_NOTE ? "in %s, U+%04X is both %.200s and %.200s, and the first shows; "
                                          "that is harmless if the second is a fallback"
                                        : "characters clash in %s: U+%04X is both %.200s and %.200s, and "
                                          "only the first shows; give one another `char`",
                  walk->font->path, character, first->label, second->label);
}

static void walk_providers(struct walk *walk, const json_t *providers, int depth) {
    struct verifier *verifier = walk->verifier;
    for (size_t i = 0; i < json_array_size(providers); i++) {
        const json_t *provider = json_array_get(providers, i);
        const char *path = font_provider_path(&verifier->view.arena, provider),
                   *id = json_get_string(provider, "file");
        const struct file *file =
            path && depth < DEEPEST_REFERENCE ? pack_view_find(&verifier->view, path) : NULL;
        if (file && !font_provider_is(provider, "bitmap") && !strmap_add(&walk->entered, path))
            continue;
        if (file && font_provider_is(provider, "reference")) {
            json_error_t error;
            json_t *inner = font_read_providers(file->bytes, &error);
            walk_providers(walk, inner, depth + 1);
            json_decref(inner);
            continue;
        }
        APPEND(verifier->claims->claimants, verifier->claims->count,
               (struct claimant){id ? arena_format(&verifier->view.arena, "%s", id) : "a space",
                                 verifier_draws_sheet(verifier, provider),
                                 json_object_get(provider, "filter")});
        walk->told_holder = 0;
        font_visit_characters(provider, file, claim, walk);
    }
}

void verify_characters(struct verifier *verifier, const struct file *font, const json_t *providers,
                       bool has_sheets) {
    if (!verifier->claims) {
        verifier->claims = mem_alloc(1, sizeof *verifier->claims);
        verifier->claims->holders = mem_alloc(CHARACTER_COUNT, sizeof *verifier->claims->holders);
    }
    verifier->claims->font_start = verifier->claims->count;
    struct walk walk = {verifier, font, {0}, 0};
    strmap_add(&walk.entered, resource_part(font->path));
    /* References and TTFs are followed only where they could hide an emoji, as many fonts may share a large
     * one. */
    bool may_have_emoji = has_sheets || text_ends_with(font->path, "/minecraft/font/default.json");
    walk_providers(&walk, providers, may_have_emoji ? 0 : DEEPEST_REFERENCE);
    strmap_free(&walk.entered);
}

void verify_characters_free(struct verifier *verifier) {
    if (verifier->claims) {
        free(verifier->claims->holders);
        free(verifier->claims->claimants);
    }
    free(verifier->claims);
}
