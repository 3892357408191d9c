#include "pack/output/losses.h"

#include "pack/manifest/keys.h"
#include "pack/output/outputs.h"

static struct loss lost_to_mode(const struct emoji *emoji, const char *lost, struct arena *arena) {
    static const enum key grid_keys[] = {KEY_G, KEY_SPEED, KEY_TIER};
    int cells = emoji->sheet->facts.frames;
    const char *message =
        emoji_is_sprite(emoji)
            ? arena_format(arena, "%s, as a sprite shows at most 20 a second; `mode: timeline` can show more",
                           lost)
            : arena_format(
                  arena,
                  "%s to fit %d cell%s; `mode: timeline`, with no `g`, `speed` or `tier`, has room for more",
                  lost, cells, plural((size_t)cells));
    struct loss loss = {"frames", KEY_MODE, message, {{KEY_MODE, "timeline"}}, 1};
    for (size_t i = 0; i < COUNT_OF(grid_keys); i++)
        if (emoji->spec->places[grid_keys[i]])
            loss.remedies[loss.remedy_count++] = (struct remedy){grid_keys[i], NULL};
    return loss;
}

static struct loss lost_frames(const struct emoji *emoji, const char *pageless, struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    const char *lost =
        facts->dropped_frames
            ? arena_format(arena, "%d of %d frames are dropped", facts->dropped_frames, facts->source_frames)
            : arena_format(arena, "%d of %d steps are skipped", facts->dropped_steps, facts->steps);
    if (emoji->spec->sheet.mode != MODE_TIMELINE)
        return lost_to_mode(emoji, lost, arena);
    if (!pageless && facts->pages_for_frames)
        return (struct loss){"frames",
                             KEY_PAGES,
                             arena_format(arena, "%s to fit %d page%s; `pages: auto` keeps them all", lost,
                                          facts->pages, plural((size_t)facts->pages)),
                             {{KEY_PAGES, "auto"}},
                             1};
    const char *cause = pageless
                            ? arena_format(arena, "; %s cannot stack pages, but", pageless)
                            : arena_format(arena, ", and even %d `pages` cannot hold them all;", MAX_PAGES);
    int smaller = facts->frame_height * 3 / 4;
    return (struct loss){
        "frames",
        KEY_SIZE,
        arena_format(arena, "%s%s a `size` below %d keeps more", lost, cause, facts->frame_height),
        {{KEY_SIZE, arena_format(arena, "%d", smaller)}},
        smaller > 0};
}

static struct loss lost_size(const struct emoji *emoji, const char *pageless, struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    const char *full = arena_format(arena, "%d", facts->full_height);
    const char *lost =
        arena_format(arena, "frames are %d texels high instead of %s", facts->frame_height, full);
    if (pageless)
        return (struct loss){
            "size",
            KEY_SIZE,
            arena_format(arena,
                         "%s; %s cannot stack pages, but `size: %s` gets that back with frames "
                         "dropped",
                         lost, pageless, full),
            {{KEY_SIZE, full}},
            1};
    if (facts->pages_for_height)
        return (struct loss){"size",
                             KEY_PAGES,
                             arena_format(arena, "%s; `pages: auto` gets that back", lost),
                             {{KEY_PAGES, "auto"}},
                             1};
    return (struct loss){"size",
                         KEY_SIZE,
                         arena_format(arena,
                                      "%s; `size: %s` with `pages: auto` gets that back, and may drop frames",
                                      lost, full),
                         {{KEY_SIZE, full}, {KEY_PAGES, "auto"}},
                         2};
}

/* The name of the plugin to blame if more pages would not help the emoji; else NULL. */
static const char *pageless_plugin(const struct pack_spec *pack, const struct emoji *emoji) {
    const struct output *plugin = outputs_without_pages(pack);
    return plugin && emoji->spec->keyword_count ? plugin->name : NULL;
}

int losses_find(const struct pack_spec *pack, const struct emoji *emoji, struct loss losses[MOST_LOSSES],
                struct arena *arena) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    int count = 0;
    if (facts->dropped_frames || facts->dropped_steps)
        losses[count++] = lost_frames(emoji, pageless_plugin(pack, emoji), arena);
    if (facts->frame_height < facts->full_height)
        losses[count++] = lost_size(emoji, pageless_plugin(pack, emoji), arena);
    return count;
}

void losses_warn(const struct pack *pack, struct diag *diag) {
    struct arena arena = {0};
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        if (!emoji->sheet->facts.dropped_steps)
            continue;
        struct loss loss = lost_frames(emoji, pageless_plugin(pack->spec, emoji), &arena);
        diag_warning_at(diag, spec_place(emoji->spec, loss.key), "%s: %s", emoji->spec->name, loss.message);
        for (const struct remedy *remedy = loss.remedies; remedy < loss.remedies + loss.remedy_count;
             remedy++) {
            if (remedy->value)
                diag_advise(diag, key_rules[remedy->key].name, "%s", remedy->value);
            else
                diag_advise_removal(diag, key_rules[remedy->key].name);
        }
    }
    arena_free(&arena);
}
