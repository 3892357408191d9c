/* Two branches, or a copy and a server, can each give one character to another animation. It stays with the
 * string that players are known to have seen, and the other string gets a new character in its place. Where
 * that is not known, the build stops and asks. */
#include "pack/lock/assignment.h"

#include "base/util/path.h"

/* One string of an entry. */
struct claim {
    struct lock_entry *entry;
    struct claimant *claimant; /* NULL for an animation that is removed */
    struct lock_string *string;
    bool is_in_use, is_pinned;
    size_t order; /* in the file */
};

struct contest {
    struct assignment *assignment;
    struct lock *lock;
    struct claim *claims;
    size_t count;
    struct strmap holders; /* a font and a character, to the claim that has it */
};

size_t claims_add(struct strmap *map, const char *font, uint32_t character, size_t owner) {
    char *key = mem_format("%s %X", font, character);
    size_t earlier = SIZE_MAX;
    if (!strmap_get(map, key, &earlier))
        strmap_put(map, key, owner);
    free(key);
    return earlier;
}

static size_t holder_in(const struct strmap *map, const char *font, uint32_t character) {
    char *key = mem_format("%s %X", font, character);
    size_t holder = SIZE_MAX;
    strmap_get(map, key, &holder);
    free(key);
    return holder;
}

void lock_reserve(struct lock *lock, const char *font, uint32_t character, const char *owner) {
    lock_avoid(lock, character);
    if (claims_add(&lock->reserved, font, character, lock->reservers.count) == SIZE_MAX)
        strings_add(&lock->reservers, mem_string(owner));
}

/* A `char` decides between two strings that have reached players equally far. */
static int strength_of(const struct claim *claim) {
    return 2 * (int)claim->string->reach + claim->is_pinned;
}

static int strongest_first(const void *left, const void *right) {
    const struct claim *a = left, *b = right;
    int order = strength_of(b) - strength_of(a);
    order = order ? order : b->is_in_use - a->is_in_use;
    order = order ? order : !a->claimant - !b->claimant;
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void list_claims_of(struct contest *self, struct lock_entry *entry, struct claimant *claimant) {
    uint32_t pinned = claimant ? claimant->request->spec->character : 0;
    if (pinned && !entry->string_count) {
        struct lock_string *string = arena_alloc(&self->lock->arena, 1, sizeof *string);
        *string =
            (struct lock_string){arena_alloc(&self->lock->arena, 1, sizeof *string->glyphs), 1, .shown = 1};
        string->glyphs->page = pinned;
        struct claim claim = {entry, claimant, string, true, true, self->count};
        APPEND(self->claims, self->count, claim);
    }
    for (size_t k = 0; k < entry->string_count; k++) {
        struct lock_string *string = &entry->strings[k];
        struct claim claim = {
            entry,      claimant, string, claimant && !k, claimant && string->glyphs == claimant->pinned,
            self->count};
        APPEND(self->claims, self->count, claim);
    }
}

static void list_claims(struct contest *self) {
    const struct assignment *assignment = self->assignment;
    struct claimant **by_entry = mem_alloc(self->lock->count, sizeof(struct claimant *));
    for (size_t i = 0; i < assignment->count; i++)
        by_entry[assignment->claimants[i].entry - self->lock->entries] = &assignment->claimants[i];
    for (size_t i = 0; i < self->lock->count; i++)
        if (self->lock->entries[i].id)
            list_claims_of(self, &self->lock->entries[i], by_entry[i]);
    free(by_entry);
    if (self->count)
        qsort(self->claims, self->count, sizeof *self->claims, strongest_first);
}

static const struct animation_spec *spec_of(const struct claim *claim) {
    return claim->claimant->request->spec;
}

static const char *name_of(const struct claim *claim) {
    return claim->claimant ? spec_of(claim)->name : claim->entry->id;
}

/* Each animation gets one warning and one error at most, however many of its characters are contested. A
 * warning must not stand in for an error, or the build would go on. */
static bool is_news(const struct claim *claim, enum severity severity) {
    if (!claim->claimant)
        return false;
    bool *told = severity == SEVERITY_ERROR ? &claim->claimant->refused : &claim->claimant->told;
    bool news = !*told;
    *told = true;
    return news;
}

static void refuse_duplicate(struct contest *self, const struct claim *pinned, const struct claim *other) {
    struct diag *diag = self->assignment->diag;
    diag_error_at(diag, spec_place(spec_of(pinned), KEY_CHAR),
                  "duplicate character U+%04X: \"%s\" and \"%s\" both have it, by `char` or in %s; choose "
                  "another `char`",
                  spec_of(pinned)->character, name_of(other), name_of(pinned), path_name(self->lock->path));
    if (other->claimant)
        diag_name_other(diag, &spec_of(other)->place->subject);
}

/* `listed` is the one of the two that the manifest has, if it has only one. */
static void ask(struct contest *self, const struct claim *listed, const struct claim *other,
                uint32_t character) {
    struct diag *diag = self->assignment->diag;
    const struct place *place = spec_place(spec_of(listed), KEY_CHAR);
    uint32_t first = listed->string->glyphs->page;
    if (!is_news(listed, SEVERITY_ERROR))
        return;
    if (other->claimant) {
        diag_error_at(
            diag, place,
            "\"%s\" and \"%s\" both have U+%04X in %s, as happens in a merge; run `packgen deploy`, "
            "which asks the server, or say which one players have seen: give \"%s\" `char: "
            "U+%04X`, or \"%s\" `char: U+%04X`",
            name_of(other), name_of(listed), character, path_name(self->lock->path), name_of(other),
            other->string->glyphs->page, name_of(listed), first);
        diag_name_other(diag, &spec_of(other)->place->subject);
    } else {
        diag_error_at(diag, place,
                      "\"%s\" and the removed \"%s\" both have U+%04X in %s, as happens in a merge; run "
                      "`packgen deploy`, which asks the server, or give it `char: U+%04X` if players have "
                      "seen it, and else `char: U+%04X`",
                      name_of(listed), name_of(other), character, path_name(self->lock->path), first,
                      assignment_take_free(self->assignment));
    }
}

/* The character is that of something else on the server. */
static uint32_t give_way_to_server(struct contest *self, const struct claim *claim, uint32_t character,
                                   const char *owner) {
    const struct animation_spec *spec = spec_of(claim);
    struct diag *diag = self->assignment->diag;
    if (character == spec->character) {
        if (is_news(claim, SEVERITY_ERROR))
            diag_error_at(diag, spec_place(spec, KEY_CHAR),
                          "on the server, U+%04X belongs to %s; choose another `char` for \"%s\", or remove "
                          "the other glyph",
                          character, owner, spec->name);
        return character;
    }
    if (!self->lock->may_move) {
        if (is_news(claim, SEVERITY_ERROR))
            diag_error_at(diag, spec_place(spec, KEY_NAME),
                          "on the server, U+%04X belongs to %s, and here to \"%s\"; deploy with --replace "
                          "to give \"%s\" a new character, and then write again any sign or book that has it",
                          character, owner, spec->name, spec->name);
        return character;
    }
    uint32_t fresh = assignment_take_free(self->assignment);
    if (is_news(claim, SEVERITY_WARNING))
        diag_warning_at(diag, spec_place(spec, KEY_NAME),
                        "on the server, U+%04X belongs to %s, so \"%s\" moves to U+%04X; write any sign or "
                        "book that holds \"%s\" again",
                        character, owner, spec->name, fresh, spec->name);
    return fresh;
}

/* Returns the character that the weaker claim has from now on. */
static uint32_t give_way(struct contest *self, const struct claim *claim, const struct claim *keeper,
                         uint32_t character) {
    bool is_tie = strength_of(claim) == strength_of(keeper);
    if (claim->is_pinned && spec_of(claim)->character == character) {
        refuse_duplicate(self, claim, keeper);
        return character;
    }
    if (claim->is_in_use && keeper->is_pinned && keeper->claimant->newly_pinned &&
        spec_of(keeper)->character == character) {
        refuse_duplicate(self, keeper, claim);
        return character;
    }
    if (is_tie && (claim->claimant || keeper->claimant))
        ask(self, claim->claimant ? claim : keeper, claim->claimant ? keeper : claim, character);
    if (is_tie)
        return character;
    if (claim->claimant && claim->string->reach && keeper->string->reach == REACH_SERVER)
        return give_way_to_server(self, claim, character, name_of(keeper));
    uint32_t fresh = assignment_take_free(self->assignment);
    if (is_news(claim, SEVERITY_WARNING))
        diag_warning_at(self->assignment->diag, spec_place(spec_of(claim), KEY_NAME),
                        "\"%s\" and \"%s\" both had U+%04X in %s, as happens in a merge: \"%s\" keeps it and "
                        "\"%s\" moves to U+%04X; write any sign or book that holds \"%s\" again",
                        name_of(keeper), name_of(claim), character, path_name(self->lock->path),
                        name_of(keeper), name_of(claim), fresh, name_of(claim));
    /* The `char` says that players have seen it, and may be removed after this build. */
    if (keeper->is_pinned && !keeper->claimant->newly_pinned && !keeper->string->reach)
        keeper->string->reach = REACH_RELEASED;
    return fresh;
}

/* Old text in a font that the animation has left counts only if it was released. */
static size_t font_count(const struct claim *claim) {
    return claim->string->reach && claim->entry->fonts.count ? claim->entry->fonts.count : 1;
}

static const char *font_of(const struct claim *claim, size_t index) {
    return claim->entry->fonts.count ? claim->entry->fonts.items[index] : "minecraft:default";
}

static uint32_t settle_in_font(struct contest *self, const struct claim *claim, const char *font,
                               uint32_t character) {
    struct lock *lock = self->lock;
    size_t owner = claim->claimant ? holder_in(&lock->reserved, font, character) : SIZE_MAX;
    if (owner != SIZE_MAX) {
        uint32_t settled = give_way_to_server(self, claim, character, lock->reservers.items[owner]);
        if (settled != character)
            lock_retire(lock, character);
        return settled;
    }
    owner = holder_in(&self->holders, font, character);
    if (owner == SIZE_MAX)
        return character;
    const struct claim *keeper = &self->claims[owner];
    if (keeper->entry == claim->entry)
        return assignment_take_free(self->assignment);
    /* One branch has joined two entries that the other still has apart. */
    if (!claim->claimant && lock_share_origin(claim->entry, keeper->entry))
        return character;
    return give_way(self, claim, keeper, character);
}

static void settle(struct contest *self, const struct claim *claim, uint32_t *character) {
    bool is_its_char = claim->claimant && *character == spec_of(claim)->character;
    bool is_pin = claim->is_pinned && character == &claim->string->glyphs->page;
    bool is_retired = self->lock->states[*character] & CHARACTER_RETIRED_ELSEWHERE;
    if (!is_pin && (is_its_char || (is_retired && !claim->string->reach)))
        *character = assignment_take_free(self->assignment);
    for (size_t k = 0; k < font_count(claim); k++)
        *character = settle_in_font(self, claim, font_of(claim, k), *character);
    for (size_t k = 0; k < font_count(claim); k++)
        claims_add(&self->holders, font_of(claim, k), *character, (size_t)(claim - self->claims));
}

static const struct lock_glyph *first_with_shift(const struct lock_glyph *glyphs, int at) {
    const struct lock_glyph *first = &glyphs[1];
    while (first->shift != glyphs[at].shift)
        first++;
    return first;
}

static void settle_string(struct contest *self, const struct claim *claim) {
    const struct lock_string *string = claim->string;
    /* Earlier versions left such characters with two owners, and their lock files must pass --locked. */
    bool counts_unless_drawn = string->reach || self->lock->joined;
    for (int at = 0; at < string->count; at++) {
        struct lock_glyph *glyph = &string->glyphs[at];
        bool counts = counts_unless_drawn || (claim->claimant && at < string->shown);
        if (counts)
            settle(self, claim, &glyph->page);
        if (at && first_with_shift(string->glyphs, at) != glyph)
            glyph->space = first_with_shift(string->glyphs, at)->space;
        else if (at && counts)
            settle(self, claim, &glyph->space);
    }
}

void claims_settle(struct assignment *assignment) {
    struct contest self = {assignment, .lock = assignment->lock};
    list_claims(&self);
    for (size_t i = 0; i < self.count; i++)
        settle_string(&self, &self.claims[i]);
    strmap_free(&self.holders);
    free(self.claims);
}
