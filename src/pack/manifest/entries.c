/* Turns the list of entries into animations, in three steps.
 *
 * 1. Each entry is read, inherits from `defaults`, and has its file or pattern looked up.
 * 2. overrides_link finds each entry that lists a file which a pattern also finds. That entry now inherits
 * from the pattern.
 * 3. Each entry is expanded: into its states, and each of those into its files. An override is expanded at
 * the place of its file within the pattern, so the pattern's order holds.
 *
 * An entry with an error is still expanded, so that its files are checked in the same run and an editor
 * can show it. It gives candidates, but no animations. */
#include "pack/manifest/entries.h"

#include "base/util/accents.h"
#include "base/util/limits.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "base/yaml/typos.h"
#include "pack/manifest/added_record.h"
#include "pack/manifest/animation.h"
#include "pack/manifest/locate.h"
#include "pack/manifest/naming.h"
#include "pack/manifest/overrides.h"
#include "pack/manifest/states.h"

#include <string.h>
#include <strings.h>

struct expansion {
    struct manifest *manifest;
    struct arena *arena;
    struct diag *diag;
    struct locator locator;
    const struct value *exclude; /* the latest, as many entries may inherit one */
    struct exclusions exclusions;
    struct strmap groups; /* of states that share a crop, to their numbers */
    size_t attempts;      /* faulty animations count toward the limits too, which bounds the work */
    uint64_t frames;
};

static bool is_over(const struct expansion *self) {
    return self->attempts > MAX_ANIMATIONS || self->frames > MOST_FRAMES_IN_ALL;
}

static bool count_work(struct expansion *self, size_t animations, uint64_t frames,
                       const struct place *place) {
    if (is_over(self))
        return false;
    self->attempts += animations;
    self->frames += frames;
    return !is_over(self) ||
           diag_error_at(
               self->diag, place,
               self->attempts > MAX_ANIMATIONS
                   ? "the manifest passes the limit of 20,000 animations; split it into several packs"
                   : "the manifest passes the limit of 2,000,000 frames over all animations and states; "
                     "split it into several packs");
}

/* How many frames the keys ask for, as far as that is known without opening a file. */
static uint64_t frames_named(const struct animation_spec *spec, size_t files) {
    const struct cut_spec *cut = &spec->source.cut;
    uint64_t cells =
        cut->count ? (uint64_t)cut->count : (uint64_t)cut->columns * (cut->row < 0 ? (uint64_t)cut->rows : 1);
    uint64_t frames = spec->source.kind == SOURCE_FRAMES ? files : cells < MAX_FRAMES ? cells : MAX_FRAMES;
    return frames > spec->edit.order_count ? frames : spec->edit.order_count;
}

static bool read_exclusions(struct expansion *self, const struct value *exclude) {
    if (exclude == self->exclude)
        return true;
    exclusions_free(&self->exclusions);
    self->exclusions = (struct exclusions){0};
    self->exclude = exclude;
    for (size_t i = 0; exclude && i < exclude->count; i++)
        if (!locate_exclude(&self->locator, &self->exclusions, exclude->texts[i]))
            return diag_error_at(
                self->diag, &exclude->place,
                "`exclude` passes the limit of 1,000 patterns, or of 64 choices in one; use fewer");
    return true;
}

/* Takes the textures of the base pack out of what the pattern for all pictures found. */
static void drop_base_files(const struct manifest *manifest, struct strings *found) {
    const char *base = manifest->pack.base_path;
    if (!base || file_same(manifest->host, base, manifest->folder))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        char *path = path_join(manifest->folder, found->items[i]);
        if (text_starts_with(path, base) && strchr("/", path[strlen(base)]))
            free(found->items[i]);
        else
            found->items[kept++] = found->items[i];
        free(path);
    }
    found->count = kept;
}

/* Takes the pack's icon out of what the pattern for all pictures found, and out of what any pattern found
 * beside the manifest. A GIF stays, as it is likely an emoji that serves as the icon too. */
static void drop_icon(const struct manifest *manifest, bool finds_all, struct strings *found) {
    const char *icon = manifest->pack.icon_path;
    if (!icon || text_ends_with(icon, ".gif"))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        char *label = found->items[i], *path = path_join(manifest->folder, label);
        if ((finds_all || !strchr(label, '/')) && strcasecmp(path_name(label), path_name(icon)) == 0 &&
            file_same(manifest->host, path, icon))
            free(label);
        else
            found->items[kept++] = label;
        free(path);
    }
    found->count = kept;
}

/* Whoever copies a zip or a video to the other pictures expects it to be found as they are. */
static void warn_of_unadded(struct expansion *self, const struct place *place, struct diag *diag) {
    char *pattern = added_record_pattern();
    struct strings found = {0};
    struct diag none_is_fine = {0};
    locate(&self->locator,
           &(struct locate_request){pattern, LOCATE_MATCHES, &self->exclusions, .place = place}, &found,
           &none_is_fine);
    drop_base_files(self->manifest, &found);
    added_record_check(self->manifest->host, self->manifest->folder, &found, place, diag);
    diag_free(&none_is_fine);
    strings_free(&found);
    free(pattern);
}

static struct files *find_files(struct expansion *self, const struct settings *settings, struct diag *diag) {
    enum key kind = settings_source(settings);
    const struct value *source = settings->values[kind];
    struct files *files = arena_alloc(self->arena, 1, sizeof *files);
    struct strings found = {0};
    files->ok = read_exclusions(self, settings->values[KEY_EXCLUDE]);
    for (size_t i = 0; i < source->count && found.count <= MAX_FRAMES; i++) {
        struct locate_request request = {source->texts[i],
                                         kind == KEY_FRAMES ? LOCATE_STILLS : LOCATE_MATCHES,
                                         &self->exclusions, .place = &source->place};
        files->ok = locate(&self->locator, &request, &found, diag) && files->ok;
        files->by_pattern = request.was_pattern && kind != KEY_FRAMES;
    }
    bool finds_all = files->by_pattern && pattern_finds_all(source->texts[0]);
    if (finds_all) {
        drop_base_files(self->manifest, &found);
        warn_of_unadded(self, &source->place, diag);
    }
    if (files->by_pattern)
        drop_icon(self->manifest, finds_all, &found);
    if (kind == KEY_FRAMES && found.count > MAX_FRAMES)
        files->ok =
            diag_error_at(diag, &source->place, "these files pass the limit of 10,000 frames; use fewer");
    if (kind == KEY_FRAMES && files->ok && !found.count)
        files->ok = diag_error_at(diag, settings_place(settings, KEY_EXCLUDE),
                                  "`exclude` leaves no frames; narrow it");
    if (kind != KEY_FRAMES && found.count > 1 &&
        !naming_has_slot(settings_text(settings, KEY_NAME, "<name>")))
        files->ok =
            diag_error_at(diag, settings_place(settings, KEY_NAME),
                          "one name cannot serve the %zu files that %s matches; remove `name` to make an "
                          "emoji of each file, put <name> in it, or use `frames` to join stills",
                          found.count, source->texts[0]);
    files->count = found.count;
    files->labels = arena_keep(self->arena, found.items);
    files->paths = arena_alloc(self->arena, found.count, sizeof *files->paths);
    for (size_t i = 0; i < found.count; i++)
        files->paths[i] = arena_keep(
            self->arena, path_join(self->manifest->folder, arena_keep(self->arena, found.items[i])));
    if (files->by_pattern)
        APPEND(self->manifest->patterns, self->manifest->pattern_count,
               (struct pattern_finds){source->place.subject.entry, kind, finds_all, files->labels,
                                      files->count, settings->values[KEY_EXCLUDE]});
    return files;
}

/* Gives a text its label, and looks for its typeface. */
static bool prepare_text(struct expansion *self, struct animation_spec *spec) {
    struct tag_spec *tag = &spec->source.tag;
    tag->text = arena_keep(self->arena, accents_join(tag->text));
    spec->source.label =
        arena_keep(self->arena, utf8_repair(arena_format(self->arena, TEXT_LABEL "%.256s", tag->text)));
    const char *typed = settings_text(spec->settings, KEY_TYPEFACE, NULL);
    struct locate_request request = {typed, LOCATE_FILE, .place = spec->places[KEY_TYPEFACE]};
    struct strings found = {0};
    bool ok = !typed || locate(&self->locator, &request, &found, self->diag);
    if (ok && found.count)
        tag->typeface_path = arena_keep(self->arena, path_join(self->manifest->folder, found.items[0]));
    strings_free(&found);
    return ok;
}

static bool is_beside_manifest(const struct manifest *manifest, const char *path) {
    char *folder = path_folder(path);
    bool same = file_same(manifest->host, folder, manifest->folder);
    free(folder);
    return same;
}

/* An entry's states are one group, or under a pattern one group for each file. */
static size_t state_group(struct expansion *self, const struct entry *state, const char *file) {
    bool own_source = settings_has(&state->own, settings_source(&state->settings));
    char *key = mem_format("%d %s", state->place.subject.entry,
                           state->files && state->files->by_pattern && !own_source ? file : "");
    size_t group = self->groups.count + 1;
    if (!strmap_get(&self->groups, key, &group))
        strmap_put(&self->groups, key, group);
    free(key);
    return group;
}

/* For the file at `index`, or for `frames` all of them. */
static void give_files(struct expansion *self, const struct files *files, size_t index,
                       struct animation_spec *spec) {
    struct source_spec *source = &spec->source;
    bool is_frames = source->kind == SOURCE_FRAMES;
    source->paths = &files->paths[index];
    source->path_count = is_frames ? files->count : 1;
    source->by_pattern = files->by_pattern;
    source->label = is_frames
                        ? arena_keep(self->arena, path_tidy(settings_text(spec->settings, KEY_FRAMES, "")))
                        : files->labels[index];
    const char *mcmeta = is_frames ? NULL : arena_format(self->arena, "%s.mcmeta", files->paths[index]);
    if (source->kind == SOURCE_SHEET && file_kind(self->manifest->host, mcmeta) != FILE_REGULAR)
        mcmeta = arena_keep(self->arena, path_with_ending(files->paths[index], ".json"));
    source->mcmeta_path = mcmeta && file_kind(self->manifest->host, mcmeta) == FILE_REGULAR ? mcmeta : NULL;
}

static void add_member(struct expansion *self, const struct entry *entry, const struct animation_spec *spec,
                       bool is_sound) {
    struct manifest *manifest = self->manifest;
    struct member member = {entry->place.subject,
                            entry->pattern ? entry->pattern->place.subject.entry : 0,
                            entry->files && entry->files->by_pattern,
                            spec->source,
                            spec->sheet.mode,
                            spec->settings,
                            entry->owner ? &entry->owner->settings : spec->settings,
                            entry->pattern ? &entry->pattern->settings : NULL,
                            is_sound ? manifest->count : 0,
                            entry->wider};
    member.subject.file = spec->source.label;
    if (is_sound || manifest->member_count < MAX_ANIMATIONS)
        APPEND(manifest->members, manifest->member_count, member);
}

/* A file's path from the manifest's folder, however it was typed. */
static const char *plain_path(struct expansion *self, const char *label, const char *path) {
    if (!path_root_length(label) && !strstr(label, "../"))
        return label;
    const char *relative =
        arena_keep(self->arena, file_relative_path(self->manifest->host, self->manifest->folder, path));
    return relative ? relative : label;
}

static bool add_animation(struct expansion *self, const struct entry *entry, struct animation_spec spec,
                          size_t index) {
    struct arena *arena = self->arena;
    bool is_frames = spec.source.kind == SOURCE_FRAMES, is_text = spec.source.kind == SOURCE_TEXT;
    const char *file = is_text ? "" : entry->files->labels[index],
               *path = is_text ? "" : entry->files->paths[index];
    struct place *place = arena_keep(arena, mem_copy(&entry->place, sizeof *place));
    place->subject.file = spec.source.label;
    spec.place = place;
    spec.state_group = place->subject.state ? state_group(self, entry, file) : 0;
    spec.pattern_entry = entry->pattern ? entry->pattern->place.subject.entry : 0;
    const char *implied = naming_implied(source_key(spec.source.kind), is_text ? spec.source.tag.text : file,
                                         is_frames && is_beside_manifest(self->manifest, path), arena);
    bool ok =
        naming_apply(&spec, implied, plain_path(self, file, path), place->subject.state, arena, self->diag);
    if (ok)
        APPEND(self->manifest->animations, self->manifest->count, spec);
    return ok;
}

static void expand_entry(struct expansion *self, struct entry *entry);

/* For a state, or an entry that has none. */
static void expand_files(struct expansion *self, struct entry *entry) {
    struct settings *settings = arena_keep(self->arena, mem_copy(&entry->settings, sizeof *settings));
    settings_close_rank_tag(settings);
    enum key source = settings_source(settings);
    struct animation_spec spec = {
        .place = &entry->place, .settings = settings, .source.kind = source_kind_of(source)};
    if (!settings_has(settings, source)) {
        if (count_work(self, 1, 0, &entry->place) && !entry->faulty)
            diag_error_at(self->diag, &entry->place,
                          "this entry has no source; add `gif`, `frames`, `sheet` or `text`");
        spec.sheet.mode = (enum mode)settings_number(settings, KEY_MODE);
        add_member(self, entry, &spec, false);
        return;
    }
    bool ok = animation_configure(&spec, settings, self->arena, self->diag) && !entry->faulty;
    if (source == KEY_TEXT) {
        ok = prepare_text(self, &spec) && ok;
        if (count_work(self, 1, 0, &entry->place))
            add_member(self, entry, &spec, ok && add_animation(self, entry, spec, 0));
        return;
    }
    const struct files *files = entry->files =
        entry->files ? entry->files : find_files(self, settings, self->diag);
    if (!files->ok || !files->count)
        count_work(self, 1, files->count, &entry->place);
    if (!files->count)
        add_member(self, entry, &spec, false);
    size_t count = spec.source.kind == SOURCE_FRAMES && files->count ? 1 : files->count;
    for (size_t i = 0; i < count && !is_over(self); i++) {
        if (entry->overrides && entry->overrides[i]) {
            expand_entry(self, entry->overrides[i]);
        } else if (files->ok ? count_work(self, 1, frames_named(&spec, files->count), &entry->place)
                             : self->manifest->member_count < MAX_ANIMATIONS) {
            give_files(self, files, i, &spec);
            add_member(self, entry, &spec, ok && files->ok && add_animation(self, entry, spec, i));
        }
    }
}

static void expand_state(struct expansion *self, struct entry *entry, const struct state *typed) {
    struct entry state = {
        .place = typed->name->place, .pattern = entry->pattern, .wider = entry->wider, .owner = entry};
    state.place.subject = (struct subject){entry->place.subject.entry, .state = typed->name->text};
    state.faulty = !settings_read(&state.own, typed->keys, typed->is_alias, IN_STATE, &state.place.subject,
                                  self->arena, self->diag) ||
                   entry->faulty;
    state.settings = state.own;
    settings_inherit(&state.settings, &entry->settings);
    bool shares_files =
        !settings_has(&state.own, settings_source(&state.own)) && !settings_has(&state.own, KEY_EXCLUDE);
    if (shares_files) {
        state.files = entry->files;
        state.overrides = entry->overrides;
    }
    expand_files(self, &state);
    if (shares_files)
        entry->files = state.files;
}

static void expand_entry(struct expansion *self, struct entry *entry) {
    if (entry->done)
        return;
    entry->done = true;
    size_t first = self->diag->count;
    const struct node *node = settings_node(&entry->settings, KEY_STATES);
    struct states states = {0};
    if (states_given(node))
        states_list(&states, node, self->diag);
    else
        expand_files(self, entry);
    count_work(self, states.overruled, 0, &entry->place);
    for (size_t i = 0; i < states.count && !is_over(self); i++)
        expand_state(self, entry, &states.items[i]);
    free(states.items);
    diag_name_subject(self->diag, first, &entry->place.subject);
}

/* Looks for the file or pattern at once, as overrides are known by their files. */
static void find_early(struct expansion *self, struct entry *entry) {
    enum key kind = settings_source(&entry->settings);
    if (kind == KEY_FRAMES || kind == KEY_TEXT || !settings_has(&entry->settings, kind))
        return;
    if (!states_given(settings_node(&entry->settings, KEY_STATES))) {
        entry->files = find_files(self, &entry->settings, self->diag);
        return;
    }
    /* Each state may have a source of its own, so a fault here waits for a state that needs these files. */
    struct diag own = {0};
    struct files *files = find_files(self, &entry->settings, &own);
    if (files->ok) {
        entry->files = files;
        diag_relay(self->diag, &own, settings_place(&entry->settings, kind), NULL);
    }
    diag_free(&own);
}

static struct entry *read_entry(struct expansion *self, const struct node *list, int number) {
    const struct node *node = list->items[number - 1];
    bool is_alias = list->spans[number - 1].is_alias;
    struct entry *entry = arena_alloc(self->arena, 1, sizeof *entry);
    entry->place = node->place;
    entry->place.subject.entry = number;
    size_t first = self->diag->count;
    if (node->kind == NODE_SCALAR && (node->quoted || !typos_explain(node->place.line_text))) {
        /* A bare path is short for `gif: path`. */
        struct value *source = arena_alloc(self->arena, 1, sizeof *source);
        *source = (struct value){entry->place, IN_ENTRY, node, .by_anchor = is_alias};
        source->place.key = key_rules[KEY_GIF].name;
        entry->faulty = !value_read(KEY_GIF, source, self->arena, self->diag);
        entry->own.typed[KEY_GIF] = source;
        entry->own.values[KEY_GIF] = entry->faulty ? NULL : source;
    } else {
        entry->faulty = !settings_read(&entry->own, node, is_alias, IN_ENTRY, &entry->place.subject,
                                       self->arena, self->diag);
    }
    entry->settings = entry->own;
    settings_inherit(&entry->settings, &self->manifest->defaults);
    find_early(self, entry);
    diag_name_subject(self->diag, first, &entry->place.subject);
    return entry;
}

/* Returns how many there are. Each file may be counted twice here, by a pattern and by its override. */
static size_t read_entries(struct expansion *self, const struct node *list, struct entry **entries) {
    size_t count = 0, files = 0;
    for (size_t i = 0; i < list->count && !is_over(self); i++) {
        if (list->items[i]->kind == NODE_NULL)
            continue;
        struct entry *entry = entries[count++] = read_entry(self, list, (int)i + 1);
        const struct value *order = entry->own.values[KEY_ORDER];
        files += entry->files && entry->files->count ? entry->files->count : 1;
        count_work(self, files > 2 * (size_t)MAX_ANIMATIONS ? files : 0, order ? order->count : 0,
                   &entry->place);
    }
    self->frames = is_over(self) ? self->frames : 0;
    return count;
}

/* A narrower pattern loses the files that its wider one excludes. Both lists are in the manifest's order. */
static void recount_patterns(struct manifest *manifest, struct entry **entries, size_t count) {
    for (size_t i = 0, k = 0; i < manifest->pattern_count; i++) {
        struct pattern_finds *finds = &manifest->patterns[i];
        while (k + 1 < count && entries[k]->place.subject.entry < finds->entry)
            k++;
        if (entries[k]->files && entries[k]->files->labels == finds->files)
            finds->count = entries[k]->files->count;
    }
}

void entries_read(struct manifest *manifest, const struct node *list, struct diag *diag) {
    struct expansion self = {manifest, &manifest->arena, diag,
                             .locator.listings = {.host = manifest->host, .root = manifest->folder}};
    struct entry **entries = mem_alloc(list->count, sizeof(struct entry *));
    size_t count = read_entries(&self, list, entries);
    overrides_link(entries, count, self.arena);
    recount_patterns(manifest, entries, count);
    for (size_t i = 0; i < count && !is_over(&self); i++)
        if (!entries[i]->pattern)
            expand_entry(&self, entries[i]);
    /* What is left are overrides of a pattern in which every state has a source of its own. */
    for (size_t i = 0; i < count && !is_over(&self); i++)
        expand_entry(&self, entries[i]);
    if (is_over(&self))
        manifest->count = manifest->member_count = 0;
    free(entries);
    strmap_free(&self.groups);
    exclusions_free(&self.exclusions);
    locator_free(&self.locator);
}
