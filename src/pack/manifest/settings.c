#include "pack/manifest/settings.h"

#include "base/util/message.h"
#include "base/util/text.h"
#include "base/yaml/typos.h"

#include <string.h>

struct gathering {
    struct settings *settings;
    bool by_anchor;
    enum scope scope;
    const struct subject *subject;
    struct arena *arena;
    struct diag *diag;
};

static enum key find_rival(const struct value *const values[ALL_KEYS], enum key key) {
    if (!key_rules[key].rivals)
        return values[key] ? key : ALL_KEYS;
    enum key other = 0;
    while (other < ALL_KEYS && !(values[other] && keys_are_rivals(key, other)))
        other++;
    return other;
}

static void offer(const struct value *values[ALL_KEYS], enum key key, const struct value *value) {
    if (value && find_rival(values, key) == ALL_KEYS)
        values[key] = value;
}

void settings_inherit(struct settings *settings, const struct settings *outer) {
    for (enum key key = 0; key < ALL_KEYS; key++) {
        offer(settings->values, key, outer->values[key]);
        offer(settings->typed, key, outer->typed[key]);
    }
}

bool settings_is_rank_tag(const struct settings *settings) {
    return !settings_text(settings, KEY_KEYWORDS, settings->typed[KEY_TEXT] ? NULL : "");
}

static bool is_default_for_pictures(enum key key, const struct value *value) {
    enum key_group group = key_rules[key].group;
    return value && value->scope == IN_DEFAULTS && key != KEY_EFFECT &&
           (group == GROUP_SHEET || group == GROUP_PICTURE || group == GROUP_TIMING || key == KEY_ASCENT ||
            key == KEY_KEYWORDS);
}

void settings_close_rank_tag(struct settings *settings) {
    for (enum key key = 0; settings->typed[KEY_TEXT] && key < ANIMATION_KEYS; key++) {
        if (is_default_for_pictures(key, settings->values[key]))
            settings->values[key] = NULL;
        if (is_default_for_pictures(key, settings->typed[key]))
            settings->typed[key] = NULL;
    }
    enum scope scope = settings_scope(settings, KEY_PERMISSION);
    bool is_own =
        scope >= IN_ENTRY || (scope == IN_PATTERN && settings_scope(settings, KEY_KEYWORDS) <= IN_PATTERN);
    if (scope && settings_is_rank_tag(settings) && !is_own)
        settings->values[KEY_PERMISSION] = settings->typed[KEY_PERMISSION] = NULL;
}

static void store(const struct key_rule *rule, const struct value *value, char *spec) {
    const struct key_field *field = &rule->field;
    int number = value ? value->number : rule->fallback;
    if (field->second && rule->type != TYPE_PAIR) {
        if (value) {
            *(const uint32_t **)(spec + field->offset) = value->numbers;
            *(size_t *)(spec + field->second) = value->count;
        }
    } else if (rule->type == TYPE_TEXT) {
        if (value)
            *(const char **)(spec + field->offset) = value->texts[0];
    } else if (field->size == sizeof(bool)) {
        *(bool *)(spec + field->offset) = number;
    } else {
        memcpy(spec + field->offset, &number, sizeof number);
        if (value && field->second)
            memcpy(spec + field->second, &value->second, sizeof number);
    }
}

void settings_store(const struct settings *settings, unsigned scopes, void *spec) {
    for (enum key key = 0; key < ALL_KEYS; key++)
        if (key_rules[key].scopes & scopes && key_rules[key].field.size)
            store(&key_rules[key], settings->values[key], spec);
}

enum key settings_source(const struct settings *settings) {
    enum key key = find_rival(settings->values, KEY_GIF);
    return key == ALL_KEYS ? KEY_GIF : key;
}

bool settings_is_merge(const struct node *key) {
    return text_equal(key->text, "<<");
}

static const char *home_of(enum key key) {
    unsigned scopes = key_rules[key].scopes;
    if (scopes & IN_TOP)
        return MESSAGE("move it to the top of the manifest, with no indentation");
    if (scopes & IN_PACK)
        return MESSAGE("move it under `pack`, indented");
    return scopes & IN_DEFAULTS ? MESSAGE("move it under `defaults` or an entry of `animations`, indented")
                                : MESSAGE("move it to an entry under `animations`");
}

static bool report_unknown(const struct gathering *gathering, const struct node *key) {
    const struct place *place = &key->place;
    if (key->text[0] == '-' || strchr(key->text, ':'))
        return diag_error_at(gathering->diag, place,
                             key->text[0] == '-' ? "there is no space after the dash; write `- key: value`"
                                                 : "there is no space after the colon; write `- key: value`");
    enum key elsewhere = key_find(key->text, ~0u);
    if (elsewhere != ALL_KEYS)
        return diag_error_at(gathering->diag, place, "`%s` does not belong here; %s",
                             key_rules[elsewhere].name, home_of(elsewhere));
    for (const char *const *effect = key_rules[KEY_EFFECT].choices; *effect; effect++)
        if (key_spells(key->text, *effect))
            return diag_error_at(
                gathering->diag, place,
                "`%s` is an effect; write `effect: %s`, or list several like `effect: [shine, pulse]`",
                *effect, *effect);
    if (key_spells(key->text, "color") || key_spells(key->text, "colour"))
        return diag_error_at(
            gathering->diag, place,
            "unknown key `%.60s`; did you mean `ink` or `plate` for a text, or `colors` for a picture?",
            key->text);
    const char *nearest = key_suggest(key->text, gathering->scope), *typo = typos_explain(place->line_text);
    if (nearest)
        return diag_error_at(gathering->diag, place, "unknown key `%.60s`; did you mean `%s`?", key->text,
                             nearest);
    return diag_error_at(gathering->diag, place, "unknown key `%.60s`; %s", key->text,
                         typo ? typo : MESSAGE("remove it, or see `packgen build --help` for the keys"));
}

static bool report_rival(const struct gathering *gathering, const struct node *typed, enum key key,
                         enum key rival) {
    struct place place = typed->place;
    place.key = key_rules[key].name;
    int line = gathering->settings->values[rival]->place.line;
    if (key_rules[key].rivals == RIVALS_SOURCE)
        return diag_error_at(
            gathering->diag, &place,
            "two sources in one entry, `%.60s` and the `%s` on line %d; keep one, or start a "
            "new entry with a dash",
            typed->text, key_rules[rival].name, line);
    if (key != rival)
        return diag_error_at(gathering->diag, &place,
                             "`%s` and the `%s` on line %d set the same thing; keep one", key_rules[key].name,
                             key_rules[rival].name, line);
    /* An example was pasted whole. To keep only one of the two sections would lose the other's lines. */
    if (key == KEY_PACK || key == KEY_DEFAULTS || key == KEY_ANIMATIONS)
        return diag_error_at(
            gathering->diag, &place,
            "`%s` is given twice; move what it holds here to the end of the section around line %d, and "
            "delete this line",
            key_rules[key].name, line);
    return diag_error_at(
        gathering->diag, &place,
        gathering->scope == IN_ENTRY
            ? "`%s` is given twice, first on line %d; keep one, or start a new entry with a dash"
            : "`%s` is given twice, first on line %d; keep one",
        key_rules[key].name, line);
}

/* A top-level key of the user's own, there to hold anchors. */
static bool holds_anchors(const struct node *key, const struct node *value) {
    bool aliased = value->aliased;
    for (size_t i = 0; value->kind == NODE_MAP && i < value->count; i++)
        aliased = aliased || (value->items[i]->aliased && value->items[i]->kind == NODE_MAP);
    return aliased || text_starts_with(key->text, "x-") || key->text[0] == '_' || key->text[0] == '.';
}

static bool read_pair(const struct gathering *gathering, const struct node *typed, const struct node *node) {
    enum key key = key_find(typed->text, gathering->scope);
    if (key == ALL_KEYS)
        return (gathering->scope == IN_TOP && holds_anchors(typed, node)) || report_unknown(gathering, typed);
    enum key rival = find_rival(gathering->settings->values, key);
    if (rival != ALL_KEYS)
        return report_rival(gathering, typed, key, rival);
    struct value *value = arena_alloc(gathering->arena, 1, sizeof *value);
    *value = (struct value){node->kind == NODE_NULL ? typed->place : node->place, gathering->scope, node,
                            .by_anchor = gathering->by_anchor};
    value->place.key = key_rules[key].name;
    value->place.subject = *gathering->subject;
    offer(gathering->settings->typed, key, value);
    if (!value_read(key, value, gathering->arena, gathering->diag))
        return false;
    gathering->settings->values[key] = value;
    return true;
}

static bool merge(const struct gathering *gathering, const struct node *node) {
    bool ok = true;
    for (size_t i = 0; i < (node->kind == NODE_LIST ? node->count : 1); i++) {
        struct settings merged;
        const struct node *map = node->kind == NODE_LIST ? node->items[i] : node;
        ok = settings_read(&merged, map, true, gathering->scope, gathering->subject, gathering->arena,
                           gathering->diag) &&
             ok;
        settings_inherit(gathering->settings, &merged);
    }
    return ok;
}

static bool read_map(const struct gathering *gathering, const struct node *map) {
    if (!map || map->kind == NODE_NULL)
        return true;
    if (map->kind != NODE_MAP) {
        const char *typo = typos_explain(map->place.line_text);
        return diag_error_at(
            gathering->diag, &map->place, "%s",
            typo ? typo
                 : MESSAGE("keys are expected here; write `key: value` lines, or {key: value, key: value}"));
    }
    bool ok = true;
    for (size_t i = 0; i + 1 < map->count; i += 2)
        if (!settings_is_merge(map->items[i]))
            ok = read_pair(gathering, map->items[i], map->items[i + 1]) && ok;
    for (size_t i = 0; i + 1 < map->count; i += 2)
        if (settings_is_merge(map->items[i]))
            ok = merge(gathering, map->items[i + 1]) && ok;
    return ok;
}

bool settings_read(struct settings *settings, const struct node *map, bool is_alias, enum scope scope,
                   const struct subject *subject, struct arena *arena, struct diag *diag) {
    *settings = (struct settings){0};
    size_t first = diag->count;
    bool ok = read_map(&(struct gathering){settings, is_alias, scope, subject, arena, diag}, map);
    diag_name_subject(diag, first, subject);
    return ok;
}
