#include "studio/requests/editing.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/names.h"
#include "project/edit/edit.h"
#include "project/edit/typed.h"
#include "studio/requests/consequences.h"
#include "studio/requests/routes.h"

#include <string.h>

static unsigned scope_of(const struct part *part) {
    return part->kind == PART_PACK       ? IN_PACK
           : part->kind == PART_DEFAULTS ? IN_DEFAULTS
           : part->state                 ? IN_STATE
                                         : IN_ENTRY;
}

/* False if it is not text, a list of texts or null. */
static bool read_change(struct document *document, struct change *change) {
    const json_t *typed = change->typed;
    struct strings items = {0};
    bool ok =
        json_is_string(typed) || json_is_null(typed) || (json_is_array(typed) && typed_is_list(change->key));
    for (size_t i = 0; ok && i < json_array_size(typed); i++)
        if ((ok = json_is_string(json_array_get(typed, i))))
            strings_add(&items, mem_string(json_string_value(json_array_get(typed, i))));
    if (ok && !json_is_null(typed))
        change->value = json_is_array(typed) ? typed_list(document, change->key, &items)
                                             : typed_value(document, change->key, json_string_value(typed));
    change->text =
        change->value ? arena_keep(&document->arena, typed_text(change->key, change->value)) : NULL;
    strings_free(&items);
    return ok;
}

static bool rename_state(struct editor *editor, const struct part *part, const char *name) {
    struct arena *arena = &editor->document.arena;
    editor_detach(editor, part);
    struct field *states = editor_states(editor, part);
    if (!name || editor_find_state(editor, states, name))
        return exchange_refuse(editor->exchange, "refused", "%s",
                               name ? MESSAGE("another state has that name; choose one of its own")
                                    : MESSAGE("a state needs a name; type one, or remove the state"));
    struct field **state = editor_find_state(editor, states, part->state);
    if (state)
        field_assign(&editor->document, state[0], field_text(&editor->document, name));
    editor_alias(editor, part->place_id, editor_new_id(editor));
    editor_alias(editor, arena_keep(arena, part_id_within(part->parent->id, name)), part->id);
    return true;
}

static bool apply(struct editor *editor, const struct part *part, const struct change *change) {
    enum key key = change->key;
    const char *now = part_setting(part, key), *typed = json_string_value(change->typed);
    if (now && typed && *typed && text_equal(typed, now))
        return true;
    if (change->value ? now && text_equal(change->text, now) : !part_gives(part, key))
        return true;
    if (key_rules[key].rivals == RIVALS_SOURCE && !change->value)
        return exchange_refuse(editor->exchange, "refused",
                               "`%s` cannot be empty; type a value, or delete the emoji",
                               key_rules[key].name);
    if (key == KEY_NAME && part->state)
        return rename_state(editor, part, change->text);
    if (key == KEY_NAME && change->value && text_equal(change->text, part->name) && !now)
        return true;
    if (key == KEY_NAME)
        editor_detach(editor, part);
    if ((key == KEY_ICON || key == KEY_BASE) && now)
        editor_forget_file(editor, now, true);
    if (part->kind == PART_PATTERN && key_rules[key].rivals == RIVALS_SOURCE) {
        json_object_set_new(editor->version->patterns, part->place_id, json_true());
        edit_set(&editor->document, editor_keys(editor, part), key, change->value);
        return true;
    }
    if (consequences_apply(editor, part, change))
        return true;
    if (change->value)
        edit_set(&editor->document, editor_keys(editor, part), key, change->value);
    else
        editor_unset(editor, part, key);
    return true;
}

/* A page may not name a file outside the project, unless it lies in a folder that this key names already. */
static bool may_name(const struct part *part, const struct change *change) {
    enum key key = change->key;
    if (!change->value || !key_names_files(key))
        return true;
    const char *now = part_setting(part, key) ? part_setting(part, key) : "";
    struct strings items = {0};
    typed_items(change->value, &items);
    bool inside = true;
    for (size_t i = 0; inside && i < items.count; i++) {
        const char *item = items.items[i];
        size_t shared = 0;
        for (size_t at = 0; now[at] && now[at] == item[at]; at++)
            shared = now[at] == '/' ? at + 1 : shared;
        char *rest = path_tidy(item + shared);
        inside = !path_root_length(rest) && !text_starts_with(rest, "../") && !strstr(rest, "/../") &&
                 !text_equal(path_name(rest), "..");
        free(rest);
    }
    strings_free(&items);
    return inside || text_equal(now, change->text);
}

static bool apply_all(struct editor *editor, const struct part *part, json_t *changes) {
    struct exchange *exchange = editor->exchange;
    const char *name;
    json_t *typed;
    json_object_foreach(changes, name, typed) {
        struct change change = {
            key_find(name, scope_of(part) | (part->state && text_equal(name, "name") ? IN_ENTRY : 0)), typed,
            NULL, NULL};
        if (change.key == ALL_KEYS || change.key == KEY_STATES ||
            !text_equal(name, key_rules[change.key].name))
            return exchange_refuse(exchange, "refused", "`%.60s` cannot be set for %s", name, part->name);
        if (json_is_true(typed))
            change.typed = consequences_switch_on(editor, part, change.key);
        if (!read_change(&editor->document, &change))
            return exchange_refuse(
                exchange, "refused",
                typed_is_list(change.key) ? "`%s` takes text, or a list of texts" : "`%s` takes text", name);
        if (!may_name(part, &change))
            return exchange_refuse(
                exchange, "refused",
                "`%s` would lead out of the project's folder; drop the file on the page instead", name);
        if (!apply(editor, part, &change))
            return false;
    }
    editor_tidy_override(editor, part);
    return true;
}

static bool is_same_edit(const struct step *a, const struct step *b) {
    return json_equal(a->keys, b->keys) && json_equal(a->ids, b->ids);
}

/* The version from before a run of changes to nothing but these parts' mode, if they had this mode then.
 * Going back to it restores the order and the comments of the keys that were put aside. */
static const struct version *version_with_mode(const struct project *project, const struct step *step,
                                               const char *mode) {
    for (size_t at = project->at; mode && at > 0 && is_same_edit(&project->versions[at]->step, step); at--) {
        const char *was = project->versions[at]->step.mode_was;
        if (was && text_equal(was, mode))
            return project->versions[at - 1];
    }
    return NULL;
}

static struct step describe_step(struct part **parts, size_t count, json_t *changes) {
    struct step step = {"edit", json_array(), json_array(), mode_name(parts[0]->mode), 0};
    const char *name;
    json_t *typed;
    json_object_foreach(changes, name, typed) {
        json_array_append_new(step.keys, json_string(name));
    }
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(step.ids, json_string(parts[i]->id));
        step.mode_was = parts[i]->mode == parts[0]->mode ? step.mode_was : NULL;
    }
    return step;
}

bool editing_set_keys(struct exchange *exchange, uint64_t run) {
    size_t count;
    struct part **parts = exchange_parts(exchange, &count);
    if (!parts)
        return false;
    json_t *changes = json_object_get(exchange->body, "changes");
    struct project *project = &exchange->session.project;
    exchange->edit = describe_step(parts, count, changes);
    exchange->edit.run = run;
    const struct version *present = project_version(project);
    const struct version *earlier =
        json_object_size(changes) == 1
            ? version_with_mode(project, &exchange->edit, json_get_string(changes, "mode"))
            : NULL;
    struct version *restored = earlier ? version_copy(earlier, earlier->text) : NULL;

    struct editor editor;
    bool ok = editor_start(&editor, exchange);
    editor.version->step = step_share(&exchange->edit);
    for (size_t i = 0; ok && i < count; i++)
        ok = apply_all(&editor, parts[i], changes);
    ok = editor_finish(&editor, ok, "edit");
    if (restored && project_version(project) != present) {
        restored->step = step_share(&exchange->edit);
        project_replace(project, restored);
    } else {
        version_release(restored);
    }
    return ok;
}

static bool move_to(struct exchange *exchange, size_t at, const char *refusal) {
    struct project *project = &exchange->session.project;
    if (at >= project->count)
        return exchange_refuse(exchange, "refused", "%s", refusal);
    const struct step *step = &project->versions[at > project->at ? at : project->at]->step;
    project->at = at;
    exchange->is_new_version = true;
    json_array_extend(exchange_list(exchange, "chosen"), step->ids);
    return true;
}

bool post_undo(struct exchange *exchange) {
    return move_to(exchange, exchange->session.project.at - 1, MESSAGE("there is nothing to undo"));
}

bool post_redo(struct exchange *exchange) {
    return move_to(exchange, exchange->session.project.at + 1, MESSAGE("there is nothing to redo"));
}
