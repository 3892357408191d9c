/* Gives animations their characters. The rule is that text which was handed out never changes its meaning.
 *
 * An animation's text is a string: a character for each glyph, and between them spaces that take the pen
 * back. lock_assign goes through these stages:
 * 1. Entries follow their animations through renames, and leave a name that a newcomer has (owners.c).
 * 2. Each animation gets an entry, with its font and any `char`.
 * 3. Where two animations have one character, as after a merge, one of them gets another (claims.c).
 * 4. Each takes one of its strings that is long enough, or else a new one.
 * 5. What is not in use becomes old text: a string's first character shows the whole picture in one glyph,
 * and the rest draw nothing and cancel each other's widths. */
#include "pack/lock/assignment.h"

#include "base/util/utf8.h"
#include "pack/manifest/names.h"

/* How far the client moves the pen for a glyph that has no ink. */
#define EMPTY_ADVANCE 1

uint32_t assignment_take_free(struct assignment *self) {
    uint32_t character = lock_take_free(self->lock);
    self->exhausted = self->exhausted || !character;
    return character;
}

/* Format 1 */

/* A string's shifts never change, as CraftEngine writes them into signs as numbers. The pages adapt to them.
 */
static bool suits(const struct lock_string *string, const struct lock_request *request) {
    for (int at = 1; at < request->count; at++) {
        int back = at < string->shown ? -string->glyphs[at].shift : 0;
        if (back < 1 || back > request->longest_shift)
            return false;
    }
    return true;
}

/* How many pages a report's text has, if it is this string's; else 0. */
static int pages_in_text(const struct lock_string *string, const char *text) {
    int pages = 0;
    while (text && *text) {
        if (pages == string->count || (pages && utf8_next(&text) != string->glyphs[pages].space) || !*text ||
            utf8_next(&text) != string->glyphs[pages++].page)
            return 0;
    }
    return pages;
}

/* An entry of format 1 that has been joined with another still has no shifts. */
static bool lacks_facts(const struct lock_entry *entry) {
    return entry->format_1 ||
           (entry->strings && entry->strings->count > 1 && !entry->strings->glyphs[1].shift);
}

/* Format 1 lists all the pages that an animation ever had, and no font. Unless the last report says
 * otherwise, the animation is taken to have used them all. */
static void complete_entry(struct lock_entry *entry, const struct lock_request *request,
                           const json_t *last_build) {
    struct lock_string *string = entry->strings;
    const json_t *last = json_object_get(last_build, entry->read_id);
    int pages = string ? pages_in_text(string, json_get_string(last, "text")) : 0;
    const char *font = pages ? json_get_string(last, "font") : NULL;
    lock_note_name(&entry->fonts, font && name_is_resource(font) ? font : request->spec->font);
    if (string && pages)
        string->shown = pages;
    if (string && string->count > 1) {
        string->shown_in_file = string->shown;
        /* The next report would no longer tell the shifts. */
        entry->format_1 = entry->format_1 && request->earlier_advance == request->advance;
    }
}

/* Format 1 has no shifts. A rename that joins two entries may leave such a string in any place. */
static void complete_shifts(struct lock_entry *entry, const struct lock_request *request) {
    for (size_t i = 0; i < entry->string_count; i++)
        for (int at = 1; at < entry->strings[i].count; at++)
            if (!entry->strings[i].glyphs[at].shift)
                entry->strings[i].glyphs[at].shift = -request->earlier_advance;
}

/* A build under --locked may have handed out the start of a string, and only its report says so. */
static void follow_report(struct lock_entry *entry, const json_t *last_build) {
    struct lock_string *string = entry->strings;
    if (!string || !string->shown_in_file)
        return;
    int pages = pages_in_text(string, json_get_string(json_object_get(last_build, entry->read_id), "text"));
    string->shown = pages && pages < string->shown ? pages : string->shown;
}

/* Who has which character */

static void use_font(struct lock_entry *entry, const char *font) {
    size_t at = lock_note_name(&entry->fonts, font);
    char *used = entry->fonts.items[at];
    entry->fonts.items[at] = entry->fonts.items[0];
    entry->fonts.items[0] = used;
    entry->format_1 = entry->format_1 && !at;
}

/* A `char` key wins over the lock. The character that it replaces is never given out again. */
static void pin(struct assignment *self, struct claimant *claimant) {
    const struct animation_spec *spec = claimant->request->spec;
    struct lock_entry *entry = claimant->entry;
    self->lock->states[spec->character] |= CHARACTER_HELD;
    claimant->newly_pinned = !lock_string_starting_with(entry, spec->character);
    if (claimant->newly_pinned && entry->string_count) {
        uint32_t *first = &entry->strings->glyphs->page;
        diag_warning_at(
            self->diag, spec_place(spec, KEY_CHAR),
            "`char` moves \"%s\" from U+%04X to U+%04X, so signs and books that hold it no longer "
            "show it; write them again, or go back with `char: U+%04X`",
            spec->name, *first, spec->character, *first);
        lock_retire(self->lock, *first);
        *first = spec->character;
        entry->strings->reach = REACH_BUILT;
    }
    claimant->pinned = lock_string_starting_with(entry, spec->character);
}

/* Choosing a string */

static void add_string(struct assignment *self, const struct claimant *claimant) {
    const struct lock_request *request = claimant->request;
    struct lock_entry *entry = claimant->entry;
    struct lock_glyph *glyphs = arena_alloc(&self->lock->arena, (size_t)request->count, sizeof *glyphs);
    uint32_t pinned = entry->string_count ? 0 : request->spec->character;
    for (int at = 0; at < request->count; at++)
        glyphs[at] = (struct lock_glyph){at || !pinned ? assignment_take_free(self) : pinned, 0,
                                         at ? -EMPTY_ADVANCE : 0};
    for (int at = 1; at < request->count; at++)
        glyphs[at].space = at == 1 ? assignment_take_free(self) : glyphs[1].space;
    APPEND(entry->strings, entry->string_count,
           (struct lock_string){glyphs, request->count, .shown = request->count});
}

/* Lower is better. The `char` that the manifest gives must be kept, and so must the text of a project that
 * has only been built by a newer packgen. Otherwise the shortest string loses least by being cut. */
static int rank_of(const struct claimant *claimant, size_t index) {
    const struct lock_string *string = &claimant->entry->strings[index];
    return string->glyphs == claimant->pinned ? -1 : !index && string->shown_in_file ? 0 : string->shown;
}

static void choose_string(struct assignment *self, struct claimant *claimant) {
    const struct lock_request *request = claimant->request;
    struct lock_entry *entry = claimant->entry;
    int before = entry->string_count ? entry->strings->shown : 0;
    size_t best = entry->string_count;
    for (size_t i = 0; i < entry->string_count; i++)
        if (suits(&entry->strings[i], request) &&
            (best == entry->string_count || rank_of(claimant, i) < rank_of(claimant, best)))
            best = i;
    if (best == entry->string_count)
        add_string(self, claimant);
    claimant->has_other_parts =
        before && (before > 1 || request->count > 1) && (best || before != request->count);
    struct lock_string chosen = entry->strings[best];
    entry->format_1 = entry->format_1 && !best;
    chosen.shown = request->count;
    entry->strings[best] = entry->strings[0];
    entry->strings[0] = chosen;
}

/* Old text */

struct old_list {
    struct old_character *items;
    size_t count;
    const struct animation_spec *spec;
    struct strmap *drawn;
};

/* Old text gives way to an emoji that has the character now, and to the game's letter in a font that the
 * animation has left. */
static void add_old(struct old_list *list, struct old_character old) {
    bool hides_letter = !utf8_is_private(old.character) && text_starts_with(old.font, "minecraft:") &&
                        !text_equal(old.font, list->spec->font);
    if (!hides_letter && claims_add(list->drawn, old.font, old.character, 0) == SIZE_MAX)
        APPEND(list->items, list->count, old);
}

static void list_old(struct old_list *list, const struct lock_entry *entry, const char *font, bool blanks) {
    int in_use = entry->strings->shown, one_page = in_use > 1 ? in_use : 0;
    for (size_t i = 0; i < entry->string_count; i++) {
        for (int at = 0; at < entry->strings[i].count; at++) {
            const struct lock_glyph *glyph = &entry->strings[i].glyphs[at];
            int page = !i && at < in_use ? at : at ? OLD_BLANK : one_page;
            if (blanks == (page == OLD_BLANK))
                add_old(list, (struct old_character){font, glyph->page, page, -glyph->shift});
            if (at && blanks)
                add_old(list, (struct old_character){font, glyph->space, OLD_BLANK, glyph->shift});
        }
    }
}

static void hand_out(struct assignment *self, struct characters *assigned) {
    struct strmap drawn = {0};
    for (size_t i = 0; i < self->count; i++) {
        const struct lock_entry *entry = self->claimants[i].entry;
        assigned[i].has_other_parts = self->claimants[i].has_other_parts;
        for (int at = 0; at < entry->strings->shown; at++) {
            assigned[i].pages[at] = entry->strings->glyphs[at].page;
            assigned[i].spaces[at] = entry->strings->glyphs[at].space;
            assigned[i].shifts[at] = entry->strings->glyphs[at].shift;
            claims_add(&drawn, entry->fonts.items[0], assigned[i].pages[at], 0);
            claims_add(&drawn, entry->fonts.items[0], assigned[i].spaces[at], 0);
        }
    }
    struct old_list *lists = mem_alloc(self->count, sizeof *lists);
    for (size_t i = 0; i < self->count; i++)
        lists[i] = (struct old_list){.spec = self->claimants[i].request->spec, .drawn = &drawn};
    /* After a merge or a `char`, two old strings may share a character. A picture then wins over a blank,
     * and an animation that is in the font over one that has left it. */
    for (int blanks = 0; blanks <= 1; blanks++) {
        for (size_t i = 0; i < self->count; i++)
            list_old(&lists[i], self->claimants[i].entry, self->claimants[i].entry->fonts.items[0], blanks);
        for (size_t i = 0; i < self->count; i++) {
            const struct lock_entry *entry = self->claimants[i].entry;
            for (size_t k = 1; k < entry->fonts.count; k++)
                list_old(&lists[i], entry, entry->fonts.items[k], blanks);
        }
    }
    for (size_t i = 0; i < self->count; i++) {
        assigned[i].old = arena_keep(&self->lock->arena, lists[i].items);
        assigned[i].old_count = lists[i].count;
    }
    free(lists);
    strmap_free(&drawn);
}

static void open_entries(struct assignment *self, const json_t *last_build) {
    for (size_t i = 0; i < self->count; i++)
        if (!lock_has(self->lock, self->claimants[i].request->spec->id))
            lock_add(self->lock, self->claimants[i].request->spec->id);
    for (struct claimant *claimant = self->claimants; claimant && claimant < self->claimants + self->count;
         claimant++) {
        const struct animation_spec *spec = claimant->request->spec;
        claimant->entry = lock_find(self->lock, spec->id);
        claimant->entry->is_listed = true;
        bool is_incomplete = lacks_facts(claimant->entry);
        complete_shifts(claimant->entry, claimant->request);
        if (is_incomplete)
            complete_entry(claimant->entry, claimant->request, last_build);
        follow_report(claimant->entry, last_build);
        use_font(claimant->entry, spec->font);
        for (size_t k = 0; k < spec->was_count; k++)
            lock_note_name(&claimant->entry->was, spec->was_ids[k]);
        if (spec->character)
            pin(self, claimant);
    }
}

bool lock_assign(struct lock *lock, const struct lock_request *requests, size_t count,
                 const json_t *last_build, struct characters *assigned, struct diag *diag) {
    struct assignment self = {lock, mem_alloc(count, sizeof *self.claimants), count, .diag = diag};
    size_t errors = diag->errors;
    for (size_t i = 0; i < count; i++) {
        self.claimants[i].request = &requests[i];
        assigned[i] = (struct characters){0};
    }
    owners_find(&self, last_build);
    open_entries(&self, last_build);
    owners_note(&self, assigned);
    claims_settle(&self);
    const struct animation_spec *first_without = NULL;
    for (size_t i = 0; i < count; i++) {
        choose_string(&self, &self.claimants[i]);
        first_without = first_without || !self.exhausted ? first_without : requests[i].spec;
    }
    if (first_without)
        diag_error_at(diag, first_without->place,
                      "the pack passes the limit of Unicode's private characters; use fewer `pages`, or a "
                      "lower `first_char`");
    hand_out(&self, assigned);
    free(self.claimants);
    return diag->errors == errors;
}
