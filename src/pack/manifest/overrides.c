#include "pack/manifest/overrides.h"

#include "base/util/strmap.h"
#include "base/util/text.h"
#include "pack/manifest/naming.h"
#include "pack/manifest/narrowing.h"
#include "pack/manifest/states.h"

/* An entry that lists a file. Those of one file are chained. */
struct listed_file {
    struct entry *entry;
    size_t next; /* its index and 1; 0 at the end */
};

/* A state's name is a part of its emoji's name. So two entries give the same emoji only if neither has
 * states, or if they have a state in common. */
static bool states_meet(const struct node *a, const struct node *b) {
    if (a == b || !states_given(a) || !states_given(b))
        return states_given(a) == states_given(b);
    struct states lists[2] = {{0}};
    struct diag reported_later = {0};
    states_list(&lists[0], a, &reported_later);
    states_list(&lists[1], b, &reported_later);
    struct strmap names = {0};
    for (size_t i = 0; i < lists[0].count; i++)
        strmap_add(&names, lists[0].items[i].name->text);
    bool meet = false;
    for (size_t i = 0; i < lists[1].count; i++)
        meet = meet || strmap_get(&names, lists[1].items[i].name->text, NULL);
    strmap_free(&names);
    diag_free(&reported_later);
    free(lists[0].items);
    free(lists[1].items);
    return meet;
}

bool overrides_same_name(const struct entry *entry, const struct entry *pattern, const char *file) {
    struct arena arena = {0};
    const char *of_pattern = settings_text(&pattern->settings, KEY_NAME, "<name>");
    bool same =
        (!settings_has(&entry->own, KEY_NAME) && naming_has_slot(of_pattern)) ||
        text_equal(naming_id(&entry->settings, file, &arena), naming_id(&pattern->settings, file, &arena));
    arena_free(&arena);
    return same && states_meet(settings_node(&entry->settings, KEY_STATES),
                               settings_node(&pattern->settings, KEY_STATES));
}

struct settings overrides_handed_down(const struct entry *pattern, struct arena *arena) {
    struct settings settings = pattern->settings;
    for (enum key key = 0; key < ANIMATION_KEYS; key++) {
        if (settings_scope(&settings, key) != IN_ENTRY)
            continue;
        struct value *value = arena_keep(arena, mem_copy(settings.values[key], sizeof *value));
        value->scope = IN_PATTERN;
        settings.typed[key] = settings.typed[key] == settings.values[key] ? value : settings.typed[key];
        settings.values[key] = value;
    }
    return settings;
}

static void link_pattern(struct entry *pattern, const struct strmap *first, const struct listed_file *listed,
                         struct arena *arena) {
    const struct files *files = pattern->files;
    struct settings inherited = {0};
    bool has_handed_down = false;
    for (size_t i = 0; i < files->count; i++) {
        size_t link = 0;
        strmap_get(first, files->labels[i], &link);
        while (link && (listed[link - 1].entry->pattern ||
                        !overrides_same_name(listed[link - 1].entry, pattern, files->labels[i])))
            link = listed[link - 1].next;
        if (!link || (pattern->overrides && pattern->overrides[i]))
            continue;
        if (!pattern->overrides)
            pattern->overrides = arena_alloc(arena, files->count, sizeof(struct entry *));
        if (!has_handed_down)
            inherited = overrides_handed_down(pattern, arena);
        has_handed_down = true;
        struct entry *entry = pattern->overrides[i] = listed[link - 1].entry;
        entry->pattern = pattern;
        entry->wider = pattern->wider;
        entry->settings = entry->own;
        settings_inherit(&entry->settings, &inherited);
    }
}

void overrides_link(struct entry **entries, size_t count, struct arena *arena) {
    struct listed_file *listed = mem_alloc(count, sizeof *listed);
    struct strmap first = {0};
    for (size_t i = count; i-- > 0;) {
        const struct files *files = entries[i]->files;
        if (!files || files->by_pattern || !files->count)
            continue;
        listed[i].entry = entries[i];
        strmap_get(&first, files->labels[0], &listed[i].next);
        strmap_put(&first, files->labels[0], i + 1);
    }
    struct entry **patterns = NULL;
    size_t pattern_count = 0;
    narrowing_link(entries, count, &patterns, &pattern_count, arena);
    for (size_t i = 0; first.count && i < pattern_count; i++)
        link_pattern(patterns[i], &first, listed, arena);
    free(patterns);
    strmap_free(&first);
    free(listed);
}
