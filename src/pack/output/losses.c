#include "pack/output/losses.h"

#include "base/util/message.h"
#include "base/util/numbers.h"
#include "pack/manifest/keys.h"
#include "pack/output/one_glyph.h"
#include "pack/output/outputs.h"

#include <math.h>

static struct loss lost_to_mode(const struct emoji *emoji, const char *lost, struct arena *arena) {
    static const enum key grid_keys[] = {KEY_G, KEY_SPEED, KEY_TIER};
    int cells = emoji->sheet->facts.frames;
    const char *message =
        emoji_is_sprite(emoji)
            ? message_format(
                  arena, "%s, as a sprite shows at most 20 a second; `mode: timeline` can show more", lost)
            : message_format(arena,
                             "%s to fit %d {cell|cells}; `mode: timeline`, with no `g`, `speed` or `tier`, "
                             "has room for more",
                             lost, cells);
    struct loss loss = {"frames", KEY_MODE, message, {{KEY_MODE, "timeline"}}, 1, false};
    for (size_t i = 0; i < COUNT_OF(grid_keys); i++)
        if (emoji->spec->places[grid_keys[i]])
            loss.remedies[loss.remedy_count++] = (struct remedy){grid_keys[i], NULL};
    return loss;
}

static bool may_take_more_pages(const struct emoji *emoji) {
    int pages = emoji->spec->sheet.pages;
    return pages != PAGES_AUTO && pages < MAX_PAGES;
}

/* The plugin that would show the emoji as one glyph however many pages it had; else NULL. */
static const struct output *pageless_plugin(const struct pack_spec *pack, const struct emoji *emoji) {
    return emoji->spec->keyword_count ? outputs_without_pages(pack) : NULL;
}

static const char *lost_steps(const struct sheet_facts *facts, struct arena *arena) {
    return facts->dropped_frames
               ? message_format(arena, "%d of %d frames are dropped", facts->dropped_frames,
                                facts->source_frames)
               : message_format(arena, "%d of %d steps are skipped", facts->dropped_steps, facts->steps);
}

/* A guess, on the safe side, at the height at which every frame fits. A frame's bytes grow more slowly than
 * its area, so the height must shrink by more than the root of the part that is kept. */
static int size_for_all(const struct sheet_facts *facts) {
    double kept = sqrt((double)facts->frames / (facts->frames + max_int(facts->dropped_frames, 1)));
    return (int)(facts->frame_height * kept * (0.4 + 0.5 * sqrt(kept)));
}

static struct loss lost_frames(const struct emoji *emoji, bool pages_help, struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    const char *lost = lost_steps(facts, arena);
    if (emoji->spec->sheet.mode != MODE_TIMELINE)
        return lost_to_mode(emoji, lost, arena);
    if (pages_help)
        return (struct loss){"frames",
                             KEY_PAGES,
                             message_format(arena, "%s to fit %d {page|pages}; `pages: auto` has more room",
                                            lost, facts->pages),
                             {{KEY_PAGES, "auto"}},
                             1,
                             .warns = facts->dropped_steps};
    int smaller = size_for_all(facts);
    return (struct loss){"frames",
                         KEY_SIZE,
                         message_format(arena, "%s to fit %d {page|pages}; a `size` below %d keeps more",
                                        lost, facts->pages, facts->frame_height),
                         {{KEY_SIZE, arena_format(arena, "%d", smaller)}},
                         smaller > 0,
                         .warns = facts->dropped_steps};
}

static struct loss lost_size(const struct emoji *emoji, bool pages_help, struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    int height = facts->frame_height, full = facts->full_height;
    if (pages_help)
        return (struct loss){
            "size",
            KEY_PAGES,
            message_format(arena, "frames are %d pixels high instead of %d; `pages: auto` has more room",
                           height, full),
            {{KEY_PAGES, "auto"}},
            1,
            false};
    return (struct loss){
        "size",
        KEY_SIZE,
        message_format(arena,
                       "frames are %d pixels high instead of %d; `size: %d` gets that back with "
                       "frames dropped, and `size: %d` accepts it",
                       height, full, full, height),
        {{KEY_SIZE, arena_format(arena, "%d", height)}},
        1,
        emoji->spec->sheet.pages == PAGES_AUTO};
}

static struct loss lost_to_plugin(const struct emoji *emoji, const char *plugin, struct arena *arena) {
    const struct sheet_facts *one = &emoji->one_page->facts;
    if (one->dropped_steps)
        return (struct loss){
            "frames", KEY_MAX_FPS,
            message_format(arena,
                           "%s sends a keyword as one glyph, where frames are %d pixels high and %s; "
                           "shorten it with `end`, or lower `max_fps`",
                           plugin, one->frame_height, lost_steps(one, arena)),
            .warns = true};
    return (struct loss){
        "size",
        KEY_PAGES,
        message_format(arena,
                       "%s sends a keyword as one glyph, where frames are %d pixels high instead of %d; "
                       "shorten it with `end` or `max_fps`, or accept that with `pages: 1`",
                       plugin, one->frame_height, emoji->sheet->facts.frame_height),
        {{KEY_PAGES, "1"}},
        1,
        true};
}

int losses_find(const struct pack_spec *pack, const struct emoji *emoji, struct loss losses[MOST_LOSSES],
                struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts, *seen = &one_glyph_seen(pack, emoji)->facts;
    bool pages_help = may_take_more_pages(emoji) && !pageless_plugin(pack, emoji);
    int count = 0;
    if (facts->dropped_frames || facts->dropped_steps)
        losses[count++] = lost_frames(emoji, pages_help, arena);
    if (facts->frame_height < facts->full_height)
        losses[count++] = lost_size(emoji, pages_help, arena);
    if (seen->dropped_steps > facts->dropped_steps || seen->frame_height < facts->frame_height)
        losses[count++] = lost_to_plugin(emoji, outputs_with_one_glyph(pack)->title, arena);
    return count;
}

static void warn_of(const struct loss *loss, const struct animation_spec *spec, struct diag *diag) {
    diag_warning_at(diag, spec_place(spec, loss->key), "%s: %s", spec->name, loss->message);
    for (const struct remedy *remedy = loss->remedies; remedy && remedy < loss->remedies + loss->remedy_count;
         remedy++) {
        if (remedy->value)
            diag_advise(diag, key_rules[remedy->key].name, "%s", remedy->value);
        else
            diag_advise_removal(diag, key_rules[remedy->key].name);
    }
}

void losses_warn(const struct pack *pack, struct diag *diag) {
    struct arena arena = {0};
    for (const struct emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count; emoji++) {
        struct loss losses[MOST_LOSSES];
        for (int i = 0, count = losses_find(pack->spec, emoji, losses, &arena); i < count; i++)
            if (losses[i].warns)
                warn_of(&losses[i], emoji->spec, diag);
    }
    arena_free(&arena);
}
