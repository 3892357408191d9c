#include "pack/manifest/narrowing.h"

#include "pack/manifest/pattern.h"

#include <string.h>

/* Of the emoji that patterns make of one file under different names. It bounds the work. */
#define MOST_RIVALS 16

/* An entry that makes an emoji of a file. Those of one file are chained, the latest first. */
struct holding {
    struct entry *entry;
    const struct entry *typed; /* the pattern that `entry` is, or is a share of */
    size_t index;              /* among the entry's files */
    size_t next;               /* its index and 1; 0 at the end */
};

/* What the pattern in hand takes from one entry. */
struct taking {
    struct entry *from;
    bool is_narrower;
    size_t count;
    struct entry *share;
    struct files *files; /* the share's */
};

struct narrowing {
    struct arena *arena;
    struct strmap latest; /* a file to its first link */
    struct holding *holdings;
    size_t holding_count;
    /* Of the pattern in hand. */
    struct entry *pattern;
    struct strmap found, taking_index;
    struct taking *takings;
    size_t taking_count;
};

static const char *text_of(const struct entry *pattern) {
    const char *text = settings_text(&pattern->settings, settings_source(&pattern->settings), "");
    return text_starts_with(text, "./") ? text + strlen("./") : text;
}

static size_t count_plain(const char *text) {
    size_t count = 0;
    for (int depth = 0; *text; text++) {
        depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
        count += !depth && !strchr("*?}]/", *text);
    }
    return count;
}

/* A pattern that finds all of another's files is still narrower if it spells out more, as when every
 * picture so far is in the one folder that it names. */
static bool is_narrower(const struct narrowing *self, const struct entry *earlier) {
    for (size_t i = 0; i < earlier->files->count; i++)
        if (!strmap_get(&self->found, earlier->files->labels[i], NULL))
            return true;
    const char *own = text_of(self->pattern), *other = text_of(earlier);
    size_t start = strcspn(own, "*?[{"), other_start = strcspn(other, "*?[{");
    return start != other_start ? start > other_start : count_plain(own) > count_plain(other);
}

static struct taking *taking_from(struct narrowing *self, const struct holding *holding) {
    char *key = mem_format("%p", (void *)holding->entry);
    size_t index = self->taking_count;
    if (!strmap_get(&self->taking_index, key, &index)) {
        strmap_put(&self->taking_index, key, index);
        APPEND(self->takings, self->taking_count,
               (struct taking){holding->entry, .is_narrower = is_narrower(self, holding->typed)});
    }
    free(key);
    return &self->takings[index];
}

/* The link of the holding that the pattern in hand takes the file from, or 0. */
static size_t find_holding(struct narrowing *self, const char *file) {
    size_t link = 0;
    if (!self->holdings || !strmap_get(&self->latest, file, &link))
        return 0;
    for (int tries = 0; link && tries < MOST_RIVALS; tries++, link = self->holdings[link - 1].next) {
        const struct holding *holding = &self->holdings[link - 1];
        if (taking_from(self, holding)->is_narrower &&
            overrides_same_name(self->pattern, holding->entry, file))
            return link;
    }
    return 0;
}

static void make_share(struct narrowing *self, struct taking *taking) {
    struct arena *arena = self->arena;
    struct files *files = taking->files = arena_keep(arena, mem_copy(self->pattern->files, sizeof *files));
    files->labels = arena_alloc(arena, taking->count, sizeof *files->labels);
    files->paths = arena_alloc(arena, taking->count, sizeof *files->paths);
    files->count = 0;
    struct entry *share = taking->share = arena_keep(arena, mem_copy(self->pattern, sizeof *share));
    struct wider_pattern *wider = arena_alloc(arena, 1, sizeof *wider);
    *wider = (struct wider_pattern){taking->from->place.subject.entry, &taking->from->settings,
                                    taking->from->wider};
    share->wider = wider;
    share->files = files;
    share->overrides = NULL;
    share->settings = share->own;
    struct settings inherited = overrides_handed_down(taking->from, arena);
    /* A folder of rank tags must not be opened by a `permission` that was written for the emoji around it. */
    if (!settings_text(&share->own, KEY_KEYWORDS, ""))
        inherited.values[KEY_PERMISSION] = inherited.typed[KEY_PERMISSION] = NULL;
    settings_inherit(&share->settings, &inherited);
}

static void set_override(struct entry *entry, size_t index, struct entry *share, struct arena *arena) {
    if (!entry->overrides)
        entry->overrides = arena_alloc(arena, entry->files->count, sizeof(struct entry *));
    entry->overrides[index] = share;
}

/* Keeps `links` in step with the files that stay. */
static void drop_excluded(struct narrowing *self, size_t *links) {
    struct exclusions exclusions = {0};
    for (const struct taking *taking = self->takings; taking && taking < self->takings + self->taking_count;
         taking++) {
        const struct value *exclude = taking->from->settings.values[KEY_EXCLUDE];
        /* One from `defaults` has been applied already, unless the pattern overrules it. */
        for (size_t i = 0; taking->count && exclude && exclude->scope != IN_DEFAULTS && i < exclude->count;
             i++)
            exclusions_add(&exclusions, exclude->texts[i]);
    }
    struct files *files = self->pattern->files;
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (!links[i] && exclusions_cover(&exclusions, files->labels[i]))
            continue;
        links[kept] = links[i];
        files->labels[kept] = files->labels[i];
        files->paths[kept++] = files->paths[i];
    }
    files->count = kept;
    exclusions_free(&exclusions);
}

static void take_file(struct narrowing *self, size_t index, struct holding *holding) {
    struct taking *taking = taking_from(self, holding);
    if (!taking->share)
        make_share(self, taking);
    struct files *files = taking->files;
    files->labels[files->count] = self->pattern->files->labels[index];
    files->paths[files->count] = self->pattern->files->paths[index];
    set_override(holding->entry, holding->index, taking->share, self->arena);
    set_override(self->pattern, index, taking->share, self->arena);
    *holding = (struct holding){taking->share, self->pattern, files->count++, holding->next};
}

static void hold_file(struct narrowing *self, size_t index) {
    struct holding holding = {self->pattern, self->pattern, index, 0};
    const char *file = self->pattern->files->labels[index];
    strmap_get(&self->latest, file, &holding.next);
    APPEND(self->holdings, self->holding_count, holding);
    strmap_put(&self->latest, file, self->holding_count);
}

static void link_pattern(struct narrowing *self) {
    const struct files *files = self->pattern->files;
    size_t *links = mem_alloc(files->count, sizeof *links), taken = 0;
    for (size_t i = 0; i < files->count && self->holding_count; i++)
        strmap_add(&self->found, files->labels[i]);
    for (size_t i = 0; i < files->count; i++) {
        links[i] = find_holding(self, files->labels[i]);
        if (links[i]) {
            taking_from(self, &self->holdings[links[i] - 1])->count++;
            taken++;
        }
    }
    if (taken)
        drop_excluded(self, links);
    for (size_t i = 0; i < files->count; i++) {
        if (links[i])
            take_file(self, i, &self->holdings[links[i] - 1]);
        else
            hold_file(self, i);
    }
    /* Its own keys may make sense only with those that it inherits. */
    self->pattern->done = taken && taken == files->count;
    free(links);
}

void narrowing_link(struct entry **entries, size_t count, struct entry ***patterns, size_t *pattern_count,
                    struct arena *arena) {
    struct narrowing self = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (!entries[i]->files || !entries[i]->files->by_pattern)
            continue;
        self.pattern = entries[i];
        link_pattern(&self);
        APPEND(*patterns, *pattern_count, entries[i]);
        for (size_t k = 0; k < self.taking_count; k++)
            if (self.takings[k].share)
                APPEND(*patterns, *pattern_count, self.takings[k].share);
        free(self.takings);
        self.takings = NULL;
        self.taking_count = 0;
        strmap_free(&self.found);
        strmap_free(&self.taking_index);
    }
    strmap_free(&self.latest);
    free(self.holdings);
}
