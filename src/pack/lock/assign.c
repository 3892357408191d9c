/* Gives animations their characters. The rule is that text which was handed out never changes its meaning.
 *
 * An animation's text is a string: a character for each glyph, and between them spaces that take the pen
 * back. lock_assign goes through these stages:
 * 1. Renames move an entry to its new id.
 * 2. Each animation gets an entry, with its font and any `char`.
 * 3. Where two animations have one character, as after a merge, one of them gets another.
 * 4. Each takes one of its strings that is long enough, or else a new one.
 * 5. What is not in use becomes old text: a string's first character shows the whole picture in one glyph,
 * and the rest draw nothing and cancel each other's widths. */
#include "pack/lock/entry.h"

#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"

/* How far the client moves the pen for a glyph that has no ink. */
#define EMPTY_ADVANCE 1

struct claimant {
    const struct lock_request *request;
    struct lock_entry *entry;
    const struct lock_glyph *pinned; /* the glyph that has its `char` */
    bool newly_pinned;
    bool has_other_parts;
    bool told; /* that it has had to move */
};

struct assignment {
    struct lock *lock;
    struct claimant *claimants;
    size_t count;
    struct strmap claims; /* a font and a character, to the claimant that has it */
    struct diag *diag;
    bool exhausted;
};

static uint32_t take_free(struct assignment *self) {
    uint32_t character = lock_take_free(self->lock);
    self->exhausted = self->exhausted || !character;
    return character;
}

/* Adds the character to the map with this owner, unless it is there. Returns the owner before, or SIZE_MAX.
 */
static size_t claim(struct strmap *map, const char *font, uint32_t character, size_t owner) {
    char *key = mem_format("%s %X", font, character);
    size_t earlier = SIZE_MAX;
    if (!strmap_get(map, key, &earlier))
        strmap_put(map, key, owner);
    free(key);
    return earlier;
}

static const struct lock_glyph *string_starting_with(const struct lock_entry *entry, uint32_t character) {
    for (size_t i = 0; entry && i < entry->string_count; i++)
        if (entry->strings[i].glyphs->page == character)
            return entry->strings[i].glyphs;
    return NULL;
}

/* Renames */

struct rename {
    struct lock_entry *from;
    const char *from_id;
    const struct animation_spec *to;
};

struct renames {
    struct rename *items;
    size_t count;
};

static void begin_rename(struct lock *lock, struct renames *renames, struct lock_entry *from,
                         const struct animation_spec *to) {
    APPEND(renames->items, renames->count, (struct rename){from, from->id, to});
    lock_set_id(lock, from, NULL);
}

static bool has_taken_over(const struct lock_entry *entry, const char *id) {
    for (size_t i = 0; entry && i < entry->was.count; i++)
        if (text_equal(entry->was.items[i], id))
            return true;
    return false;
}

/* A `was` acts once, so that its name is free for another animation afterwards. */
static void find_renames_by_was(struct assignment *self, struct renames *renames) {
    for (size_t i = 0; i < self->count; i++) {
        const struct animation_spec *spec = self->claimants[i].request->spec;
        size_t unknown = 0;
        for (size_t k = 0; k < spec->was_count; k++) {
            if (has_taken_over(self->claimants[i].entry, spec->was_ids[k]))
                continue;
            struct lock_entry *from = lock_find(self->lock, spec->was_ids[k]);
            if (from)
                begin_rename(self->lock, renames, from, spec);
            unknown += !from;
        }
        if (unknown && unknown == spec->was_count && self->lock->as_read && !self->claimants[i].entry)
            diag_warning_at(self->diag, spec_place(spec, KEY_WAS),
                            "%s has no `%s` to take over, so \"%s\" gets new characters; check the spelling "
                            "of `was`, and that no other entry has it",
                            path_name(self->lock->path), spec->was_ids[0], spec->name);
    }
}

/* A `char` that starts a string of a removed animation takes all of that animation's characters. */
static void find_renames_by_char(struct assignment *self, struct renames *renames) {
    struct lock *lock = self->lock;
    struct strmap listed = {0}, removed = {0};
    for (size_t i = 0; i < self->count; i++)
        strmap_add(&listed, self->claimants[i].request->spec->id);
    for (size_t i = 0; i < lock->count; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        for (size_t k = 0; entry->id && !strmap_get(&listed, entry->id, NULL) && k < entry->string_count; k++)
            claim(&removed, entry->format_1 ? "" : entry->fonts.items[0], entry->strings[k].glyphs->page, i);
    }
    for (size_t i = 0; i < self->count; i++) {
        const struct animation_spec *spec = self->claimants[i].request->spec;
        if (!spec->character || string_starting_with(self->claimants[i].entry, spec->character))
            continue;
        size_t from = claim(&removed, spec->font, spec->character, SIZE_MAX);
        from = from != SIZE_MAX ? from : claim(&removed, "", spec->character, SIZE_MAX);
        if (from != SIZE_MAX && lock->entries[from].id)
            begin_rename(lock, renames, &lock->entries[from], spec);
    }
    strmap_free(&listed);
    strmap_free(&removed);
}

/* An animation that is still listed loses its characters to another's `was`, which may be a mistake. */
static void warn_of_takeovers(struct assignment *self, const struct renames *renames) {
    struct strmap heirs = {0};
    for (size_t i = 0; i < renames->count; i++)
        strmap_put(&heirs, renames->items[i].from_id, i);
    for (size_t i = 0, index; renames->count && i < self->count; i++) {
        const struct animation_spec *spec = self->claimants[i].request->spec;
        if (lock_has(self->lock, spec->id) || !strmap_get(&heirs, spec->id, &index))
            continue;
        const struct animation_spec *heir = renames->items[index].to;
        diag_warning_at(
            self->diag, spec_place(heir, KEY_WAS),
            "\"%s\" takes the characters of \"%s\", which is still listed and gets new ones; if that is "
            "a mistake, remove `was` and restore %s from a backup or version control",
            heir->name, spec->name, path_name(self->lock->path));
    }
    strmap_free(&heirs);
}

/* All leave their ids before any arrives, so that two animations can exchange names. What was built under the
 * new name meanwhile stays, as old text. */
static void apply_renames(struct assignment *self) {
    struct lock *lock = self->lock;
    struct renames renames = {0};
    for (size_t i = 0; i < self->count; i++)
        self->claimants[i].entry = lock_find(lock, self->claimants[i].request->spec->id);
    find_renames_by_was(self, &renames);
    find_renames_by_char(self, &renames);
    for (size_t i = renames.count; i-- > 0;) {
        struct lock_entry *from = renames.items[i].from,
                          *meanwhile = lock_find(lock, renames.items[i].to->id);
        strings_free(&from->was);
        if (meanwhile) {
            lock_join(from, meanwhile);
            from->was = meanwhile->was;
            meanwhile->was = (struct strings){0};
            lock_set_id(lock, meanwhile, NULL);
        }
        lock_set_id(lock, from, renames.items[i].to->id);
    }
    warn_of_takeovers(self, &renames);
    free(renames.items);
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
    for (int at = 1; string && at < string->count; at++)
        string->glyphs[at].shift = -request->earlier_advance;
    if (string && pages)
        string->shown = pages;
    if (string && string->count > 1) {
        string->shown_in_file = string->shown;
        /* The next report would no longer tell the shifts. */
        entry->format_1 = entry->format_1 && request->earlier_advance == request->advance;
    }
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
    claimant->newly_pinned = !string_starting_with(entry, spec->character);
    if (claimant->newly_pinned && entry->string_count) {
        uint32_t *first = &entry->strings->glyphs->page;
        diag_warning_at(
            self->diag, spec_place(spec, KEY_CHAR),
            "`char` moves \"%s\" from U+%04X to U+%04X, so signs and books that hold it no longer "
            "show it; write them again, or go back with `char: U+%04X`",
            spec->name, *first, spec->character, *first);
        lock_retire(self->lock, *first);
        *first = spec->character;
    }
    claimant->pinned = string_starting_with(entry, spec->character);
}

static void refuse_duplicate(struct assignment *self, const struct claimant *pinned,
                             const struct claimant *other) {
    const struct animation_spec *spec = pinned->request->spec, *rival = other->request->spec;
    diag_error_at(self->diag, spec_place(spec, KEY_CHAR),
                  "duplicate character U+%04X: \"%s\" and \"%s\" both have it, by `char` or in %s; choose "
                  "another `char`",
                  spec->character, rival->name, spec->name, path_name(self->lock->path));
    diag_name_other(self->diag, &rival->place->subject);
}

/* Returns the character, or a new one if another has it, as two branches can give out the same. */
static uint32_t settle(struct assignment *self, struct claimant *claimant, uint32_t character, bool in_use) {
    const struct animation_spec *spec = claimant->request->spec;
    size_t owner = claim(&self->claims, spec->font, character, (size_t)(claimant - self->claimants));
    if (owner == SIZE_MAX)
        return character;
    const struct claimant *keeper = &self->claimants[owner];
    const struct animation_spec *kept = keeper->request->spec;
    if (in_use && keeper != claimant && keeper->newly_pinned && kept->character == character) {
        refuse_duplicate(self, keeper, claimant);
        return character;
    }
    uint32_t fresh = take_free(self);
    if (keeper != claimant && !claimant->told)
        diag_warning_at(self->diag, spec_place(spec, KEY_NAME),
                        "\"%s\" and \"%s\" both had U+%04X in %s, as happens in a merge: \"%s\" keeps it and "
                        "\"%s\" moves to U+%04X; write any sign or book that holds \"%s\" again",
                        kept->name, spec->name, character, path_name(self->lock->path), kept->name,
                        spec->name, fresh, spec->name);
    claimant->told = claimant->told || keeper != claimant;
    return fresh;
}

static const struct lock_glyph *first_with_shift(const struct lock_glyph *glyphs, int at) {
    const struct lock_glyph *first = &glyphs[1];
    while (first->shift != glyphs[at].shift)
        first++;
    return first;
}

static void settle_string(struct assignment *self, struct claimant *claimant, size_t index) {
    const struct lock_string *string = &claimant->entry->strings[index];
    for (int at = 0; at < string->count; at++) {
        struct lock_glyph *glyph = &string->glyphs[at];
        if (at < string->shown && glyph != claimant->pinned)
            glyph->page = settle(self, claimant, glyph->page, !index);
        if (at && first_with_shift(string->glyphs, at) != glyph)
            glyph->space = first_with_shift(string->glyphs, at)->space;
        else if (at && at < string->shown)
            glyph->space = settle(self, claimant, glyph->space, !index);
    }
}

/* A `char` has the first claim, then the strings in use in the file's order, then the earlier ones. */
static void settle_claims(struct assignment *self) {
    size_t *claimant_of = mem_alloc(self->lock->count, sizeof *claimant_of); /* from 1 */
    for (size_t i = 0; i < self->count; i++) {
        const struct animation_spec *spec = self->claimants[i].request->spec;
        claimant_of[self->claimants[i].entry - self->lock->entries] = i + 1;
        size_t owner = spec->character ? claim(&self->claims, spec->font, spec->character, i) : SIZE_MAX;
        if (owner != SIZE_MAX)
            refuse_duplicate(self, &self->claimants[i], &self->claimants[owner]);
    }
    for (size_t i = 0; i < self->lock->count; i++)
        if (claimant_of[i] && self->lock->entries[i].string_count)
            settle_string(self, &self->claimants[claimant_of[i] - 1], 0);
    for (size_t i = 0; i < self->count; i++)
        for (size_t k = 1; k < self->claimants[i].entry->string_count; k++)
            settle_string(self, &self->claimants[i], k);
    free(claimant_of);
}

/* Choosing a string */

static void add_string(struct assignment *self, const struct claimant *claimant) {
    const struct lock_request *request = claimant->request;
    struct lock_entry *entry = claimant->entry;
    struct lock_glyph *glyphs = arena_alloc(&self->lock->arena, (size_t)request->count, sizeof *glyphs);
    uint32_t pinned = entry->string_count ? 0 : request->spec->character;
    for (int at = 0; at < request->count; at++)
        glyphs[at] =
            (struct lock_glyph){at || !pinned ? take_free(self) : pinned, 0, at ? -EMPTY_ADVANCE : 0};
    for (int at = 1; at < request->count; at++)
        glyphs[at].space = at == 1 ? take_free(self) : glyphs[1].space;
    APPEND(entry->strings, entry->string_count,
           (struct lock_string){glyphs, request->count, request->count, 0});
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
    if (!hides_letter && claim(list->drawn, old.font, old.character, 0) == SIZE_MAX)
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
        assigned[i] = (struct characters){.known_as = entry->read_id,
                                          .has_other_parts = self->claimants[i].has_other_parts};
        for (int at = 0; at < entry->strings->shown; at++) {
            assigned[i].pages[at] = entry->strings->glyphs[at].page;
            assigned[i].spaces[at] = entry->strings->glyphs[at].space;
            assigned[i].shifts[at] = entry->strings->glyphs[at].shift;
            claim(&drawn, entry->fonts.items[0], assigned[i].pages[at], 0);
            claim(&drawn, entry->fonts.items[0], assigned[i].spaces[at], 0);
        }
    }
    struct old_list *lists = mem_alloc(self->count, sizeof *lists);
    for (size_t i = 0; i < self->count; i++)
        lists[i] = (struct old_list){.spec = self->claimants[i].request->spec, .drawn = &drawn};
    /* After a merge or a `char`, two old strings may share a character. A picture then wins over a blank. */
    for (int blanks = 0; blanks <= 1; blanks++) {
        for (size_t i = 0; i < self->count; i++) {
            const struct lock_entry *entry = self->claimants[i].entry;
            for (size_t k = 0; k < entry->fonts.count; k++)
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
    for (struct claimant *claimant = self->claimants; claimant < self->claimants + self->count; claimant++) {
        const struct animation_spec *spec = claimant->request->spec;
        claimant->entry = lock_find(self->lock, spec->id);
        if (lacks_facts(claimant->entry))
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
    for (size_t i = 0; i < count; i++)
        self.claimants[i].request = &requests[i];
    apply_renames(&self);
    open_entries(&self, last_build);
    settle_claims(&self);
    const struct animation_spec *first_without = NULL;
    for (size_t i = 0; i < count; i++) {
        choose_string(&self, &self.claimants[i]);
        first_without = first_without || !self.exhausted ? first_without : requests[i].spec;
    }
    if (first_without)
        diag_error_at(diag, first_without->place,
                      "the pack passes the limit of Unicode's private characters; use fewer `pages`, or a "
                      "lower `first_char`");
    /* A file that changes anyway may as well say all that is known. */
    bool changed = lock_changed(lock);
    for (size_t i = 0; changed && i < count; i++) {
        self.claimants[i].entry->format_1 = false;
        self.claimants[i].entry->strings->shown_in_file = 0;
    }
    hand_out(&self, assigned);
    strmap_free(&self.claims);
    free(self.claimants);
    return diag->errors == errors;
}

void lock_note_fewer_glyphs(struct lock *lock) {
    for (size_t i = 0; i < lock->count; i++) {
        struct lock_string *string = lock->entries[i].strings;
        if (string && !lock->entries[i].format_1 && string->shown < string->shown_in_file)
            string->shown_in_file = 0;
    }
}
