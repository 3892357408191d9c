#include "project/edit/pattern_edit.h"

#include "project/edit/edit.h"

#include <string.h>

/* One of the patterns that find a path. */
struct pattern_link {
    const struct pattern_finds *pattern;
    size_t next; /* its index and 1; 0 at the end */
};

static bool parse(struct host *host, const char *path, struct document *document, struct manifest *manifest,
                  struct diag *diag) {
    struct buffer text = {0};
    struct diag faults = {0};
    bool ok = document_write(document, &text, diag);
    if (ok)
        manifest_parse(host, manifest, path, buffer_bytes(&text), &faults);
    diag_free(&faults);
    buffer_free(&text);
    return ok;
}

static void link_file(struct pattern_edit *self, const struct pattern_finds *pattern, const char *file) {
    char *path = mem_string(file);
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        size_t first = 0;
        if (strmap_get(&self->finders, path, &first) &&
            self->links[first - 1].pattern->entry == pattern->entry)
            break;
        APPEND(self->links, self->link_count, (struct pattern_link){pattern, first});
        strmap_put(&self->finders, path, self->link_count);
    }
    free(path);
}

bool pattern_edit_open(struct pattern_edit *self, struct host *host, const char *manifest_path,
                       struct document *document, struct diag *diag) {
    self->document = document;
    if (!parse(host, manifest_path, document, &self->manifest, diag))
        return false;
    for (size_t i = self->manifest.pattern_count; i-- > 0;)
        for (size_t k = 0; k < self->manifest.patterns[i].count; k++)
            link_file(self, &self->manifest.patterns[i], self->manifest.patterns[i].files[k]);
    return true;
}

bool pattern_edit_read(const struct pattern_edit *self, struct manifest *manifest, struct diag *diag) {
    return parse(self->manifest.host, self->manifest.path, self->document, manifest, diag);
}

const struct pattern_finds *pattern_edit_find(const struct pattern_edit *self, const char *path) {
    size_t link;
    return strmap_get(&self->finders, path, &link) ? self->links[link - 1].pattern : NULL;
}

static struct field *entry_of(const struct pattern_edit *self, const struct pattern_finds *pattern) {
    return edit_find_section(self->document, KEY_ANIMATIONS)->items[pattern->entry - 1];
}

void pattern_edit_exclude(struct pattern_edit *self, const char *path) {
    size_t link = 0;
    if (!strmap_get(&self->finders, path, &link))
        return;
    char *spelled = exclusion_for(path);
    for (; link; link = self->links[link - 1].next) {
        const struct pattern_finds *pattern = self->links[link - 1].pattern;
        edit_exclude(self->document, entry_of(self, pattern), pattern->exclude, path);
    }
    exclusions_add(&self->excluded, spelled);
    self->changed = true;
    free(spelled);
}

void pattern_edit_exclude_unfound(struct pattern_edit *self, const char *path) {
    char *spelled = exclusion_for(path);
    for (size_t i = 0; i < self->manifest.pattern_count; i++) {
        const struct pattern_finds *pattern = &self->manifest.patterns[i];
        bool is_done = !pattern->finds_all;
        for (size_t k = 0; !is_done && pattern->exclude && k < pattern->exclude->count; k++)
            is_done = text_equal(pattern->exclude->texts[k], spelled);
        if (!is_done)
            edit_exclude(self->document, entry_of(self, pattern), pattern->exclude, path);
    }
    free(spelled);
}

bool pattern_edit_has_excluded(const struct pattern_edit *self, const char *path) {
    return exclusions_cover(&self->excluded, path);
}

void pattern_edit_hand_down(const struct pattern_edit *self, const char *path, struct field *entry) {
    static const enum key keys[] = {KEY_PERMISSION, KEY_KEYWORDS, KEY_CATEGORY, KEY_HOVER, KEY_FONT};
    struct field *values[ALL_KEYS] = {0};
    size_t link = 0;
    /* A later pattern is the narrower, so its keys win. */
    for (strmap_get(&self->finders, path, &link); link; link = self->links[link - 1].next) {
        struct field *own[ALL_KEYS] = {0};
        edit_gather(entry_of(self, self->links[link - 1].pattern), IN_ENTRY, own);
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            values[keys[i]] = own[keys[i]] ? own[keys[i]] : values[keys[i]];
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (values[keys[i]] && !edit_find(entry, keys[i]))
            edit_set(self->document, entry, keys[i], values[keys[i]]);
}

void pattern_edit_free(struct pattern_edit *self) {
    manifest_free(&self->manifest);
    strmap_free(&self->finders);
    free(self->links);
    exclusions_free(&self->excluded);
}
