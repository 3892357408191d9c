#include "studio/session/problems.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "studio/preview/page_data.h"
#include "studio/preview/page_message.h"

void problems_start(struct problems *self) {
    self->blame = json_object();
    for (size_t i = 0; i < json_array_size(self->cause.ids); i++)
        strmap_add(&self->edited, json_string_value(json_array_get(self->cause.ids, i)));
}

/* The part itself if it was edited, else a group of it or the defaults that was, else NULL. */
static struct part *edited_around(const struct problems *self, struct part *part) {
    bool inherits = part && part->kind != PART_PACK;
    for (; part; part = part->parent)
        if (strmap_get(&self->edited, part->id, NULL))
            return part;
    return inherits && strmap_get(&self->edited, "defaults", NULL) ? parts_find(self->parts, "defaults")
                                                                   : NULL;
}

/* For an emoji that had an error before the edit and has a new one now: whether the edit caused it. If not,
 * the error was there all along, hidden behind the one that was fixed. */
static bool edit_explains(enum key edited, const struct diagnostic *item, const struct part *part) {
    enum key_group group = key_rules[edited].group;
    if (item->other.entry)
        return edited == KEY_NAME || group == GROUP_CHAT;
    enum key at_fault = item->key ? key_find(item->key, IN_ENTRY) : ALL_KEYS;
    const struct key_rule *rule = &key_rules[at_fault == ALL_KEYS ? KEY_GIF : at_fault];
    /* The manifest reports all its errors in numbers and choices at once, but checks names only after them.
     */
    if (!part->spec)
        return rule->type != TYPE_TEXT && rule->type != TYPE_TEXTS;
    /* Reading a picture stops at its first error. */
    return group == GROUP_CUT || (group == GROUP_TIMING && rule->group == GROUP_TIMING);
}

static const char *key_to_blame(const struct problems *self, const struct diagnostic *item,
                                const struct part *part) {
    const json_t *keys = self->cause.keys;
    for (size_t i = 0; item->key && i < json_array_size(keys); i++)
        if (text_equal(item->key, json_string_value(json_array_get(keys, i))))
            return item->key;
    const char *edited = json_string_value(json_array_get(keys, 0));
    enum key key = edited ? key_find(edited, IN_ENTRY) : ALL_KEYS;
    if (key == ALL_KEYS || part->kind == PART_PACK)
        return item->key;
    const struct part *before = parts_find(self->cause.parts_before, part->id);
    return !before || !before->faulty || edit_explains(key, item, part) ? edited : item->key;
}

/* A new reference to [part, key, group]; the group, which may be null, shows the error too. */
static json_t *find_blame(const struct problems *self, const struct diagnostic *item, struct part *part,
                          struct part *other, const char *signature) {
    json_t *known = json_object_get(self->known, signature);
    if (parts_find(self->parts, json_string_value(json_array_get(known, 0))))
        return json_incref(known);
    struct part *edited = NULL;
    if (self->cause.ids && !json_object_get(self->cause.blame_before, signature)) {
        edited = edited_around(self, part);
        if (edited != part && edited_around(self, other) && (!edited || edited_around(self, other) == other))
            edited = edited_around(self, part = other);
    }
    return json_pack("[s, s?, s?]", part->id, edited ? key_to_blame(self, item, part) : item->key,
                     edited && edited != part ? edited->id : NULL);
}

/* Takes over the problem. False if the part has it already. */
static bool tell(struct problems *self, struct part *part, json_t *list, json_t *problem) {
    char *saying = mem_check(json_dumps(json_object_get(problem, "message"), JSON_ENCODE_ANY));
    char *told = mem_format("%s %s", part->id, saying);
    free(saying);
    bool is_new = strmap_add(&self->told, told);
    if (is_new)
        json_array_append(list, problem);
    json_decref(problem);
    free(told);
    return is_new;
}

static json_t *describe(const struct problems *self, const struct diagnostic *item, const struct part *part) {
    struct diagnostic shown = *item;
    const char *message = item->message;
    /* A problem that belongs to no field must be fixed in a text editor, so it names its file and line. */
    const char *file = item->file ? path_name(item->file) : NULL;
    bool has_field = item->key || part->kind == PART_EMOJI;
    shown.message = file && item->line && !item->key ? message_new("%s:%d: %s", file, item->line, message)
                    : file && !has_field             ? message_new("%s: %s", file, message)
                                                     : mem_string(message);
    json_t *problem = page_data_problem(&shown, item->severity == SEVERITY_WARNING ? part->spec : NULL);
    free(shown.message);
    page_message_shorten(json_object_get(problem, "message"), self->folder);
    return problem;
}

static void add_error(struct problems *self, const struct diagnostic *item, struct part *part) {
    struct part *other = parts_of_subject(self->parts, &item->other);
    char *signature = mem_format("%s %s %s", part->id, item->key ? item->key : "", other ? other->id : "");
    json_t *blame = find_blame(self, item, part, other, signature);
    json_object_set_new(self->blame, signature, blame);
    free(signature);

    part = parts_find(self->parts, json_string_value(json_array_get(blame, 0)));
    json_t *problem = describe(self, item, part);
    json_object_set(problem, "key", json_array_get(blame, 1));
    struct part *group = parts_find(self->parts, json_string_value(json_array_get(blame, 2)));
    if (group && !group->faulty) {
        group->faulty = true;
        tell(self, group, group->problems, json_incref(problem));
    }
    part->faulty = true;
    self->errors += tell(self, part, part->problems, problem);
}

void problems_add(struct problems *self, const struct diag *diag) {
    for (size_t i = 0; i < diag->count; i++) {
        const struct diagnostic *item = &diag->items[i];
        struct part *part = parts_of_subject(self->parts, &item->subject);
        part = part ? part : self->parts->items[0];
        if (item->severity == SEVERITY_ERROR) {
            add_error(self, item, part);
            continue;
        }
        bool is_of_picture = page_data_is_of_picture(item, part->spec);
        if (is_of_picture && !part->picture_warnings)
            part->picture_warnings = json_array();
        tell(self, part, is_of_picture ? part->picture_warnings : part->problems, describe(self, item, part));
    }
}

static json_t *first_error(const struct part *part) {
    for (size_t i = 0; part->faulty && i < json_array_size(part->problems); i++)
        if (json_is_true(json_object_get(json_array_get(part->problems, i), "error")))
            return json_array_get(part->problems, i);
    return NULL;
}

void problems_finish(struct problems *self) {
    for (size_t i = 0; i < self->parts->count; i++) {
        struct part *part = self->parts->items[i];
        if (part->kind != PART_EMOJI || part->spec || part->faulty)
            continue;
        json_t *error = NULL;
        for (const struct part *group = part->parent; group && !error; group = group->parent)
            error = first_error(group);
        json_array_append(part->problems, error ? error : first_error(self->parts->items[1]));
        part->faulty = true;
    }
    strmap_free(&self->edited);
    strmap_free(&self->told);
}
