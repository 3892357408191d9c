/* What the parts of verify.c share. */
#pragma once

#include "game/releases/pack_view.h"
#include "game/verify/verify.h"
#include "picture/sheet/inspect.h"

#define ATLAS_SIDE 256

struct picture {
    const char *unreadable; /* why stb_image refuses it; NULL if it decodes */
    bool is_png;
    int width, height;
    bool is_full_width; /* its last column has some alpha */
    struct inspection sheet;
};

/* Lasts for all releases, so that each picture is decoded and each fault is told once. */
struct verifier {
    struct verification *result;
    struct pack_view view; /* of the release in hand */
    bool has_emoji;
    struct picture **pictures; /* for each file, once asked for */
    uint64_t decoded_pixels;
    struct strmap finding_index;
    size_t *met, met_count; /* the findings of the last look at fonts and textures */
    bool notes_met;
    struct strmap text_shaders; /* the paths of those that the release in hand has loaded */
    struct character_claims *claims;
};

/* Records what the release in hand meets. `file` may be NULL. */
void verifier_find(struct verifier *verifier, enum effect effect, const char *kind, const char *file,
                   const char *format, ...) PRINTF_LIKE(5);

/* The effect of losing the whole pack. */
enum effect verifier_total_loss(const struct verifier *verifier);

const struct picture *verifier_picture(struct verifier *verifier, const struct file *file);

/* Why the release in hand cannot read it, with a remedy; NULL if it can. */
const char *verifier_picture_fault(const struct verifier *verifier, const struct picture *picture);

/* Whether the provider draws a sheet, even a damaged one. */
bool verifier_draws_sheet(struct verifier *verifier, const json_t *provider);

/* Checks that what is or was meant as a sheet is one. */
void verify_sheet(struct verifier *verifier, const struct file *file);

/* The same for each of packgen's that no font names, and checks sprites. Returns how many of those there are.
 */
size_t verify_textures(struct verifier *verifier);

/* Checks fonts and what they load. Returns how many sheets they draw. */
size_t verify_fonts(struct verifier *verifier);

/* Finds the characters that two providers of a font hold. */
void verify_characters(struct verifier *verifier, const struct file *font, const json_t *providers,
                       bool has_sheets);
void verify_characters_free(struct verifier *verifier);

/* Checks the text shaders, and that they play sheets if there are any. Returns whose they are. */
const char *verify_shaders(struct verifier *verifier, bool has_sheets);
