#include "studio/session/view.h"

#include "base/util/path.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "pack/pipeline/convert.h"
#include "pack/pipeline/publish.h"
#include "pack/pipeline/sheet_memory.h"
#include "project/edit/edit.h"
#include "studio/preview/backgrounds.h"
#include "studio/preview/page_data.h"
#include "studio/session/overlay.h"

#include <inttypes.h>

/* Giving out characters stops at its first kind of error, and is tried again without the emoji at fault. */
#define MOST_TRIES 4

/* The id that the lock file should have for a part; NULL if that cannot be told. */
static const char *wanted_id(struct view *view, const struct part *part) {
    const char *name = part->kind == PART_EMOJI && !part->state ? part_setting(part, KEY_NAME) : NULL;
    if (part->spec)
        return part->spec->id;
    return name && !naming_has_slot(name) ? arena_keep(&view->arena, name_to_id(name)) : NULL;
}

static void follow_rename(struct view *view, const struct part *part, const char *id, json_t *holders) {
    json_t *had = json_incref(json_object_get(view->lock_ids, part->id));
    if (had && !text_equal(json_string_value(had), id) &&
        lock_has(&view->build.lock, json_string_value(had))) {
        view->renamed = true;
        lock_swap(&view->build.lock, json_string_value(had), id);
        json_t *other = json_object_get(holders, id);
        if (other) {
            json_object_set(view->lock_ids, json_string_value(other), had);
            json_object_set(holders, json_string_value(had), other);
        } else {
            json_object_del(holders, json_string_value(had));
        }
    }
    json_object_set_new(view->lock_ids, part->id, json_string(id));
    json_object_set_new(holders, id, json_string(part->id));
    json_decref(had);
}

/* Moves each emoji's characters to its present id. Of two that want one id, that with no error has it. */
static void follow_renames(struct view *view, const json_t *known_ids) {
    view->lock_ids = json_copy((json_t *)known_ids);
    json_t *holders = json_object(), *id;
    const char *part_id;
    json_object_foreach(view->lock_ids, part_id, id) {
        if (parts_find(&view->parts, part_id) || !json_object_get(holders, json_string_value(id)))
            json_object_set_new(holders, json_string_value(id), json_string(part_id));
    }
    struct strmap taken = {0};
    /* Those that the lock file knows come first, as a new emoji may have taken the old name of one. */
    for (int turn = 0; turn < 4; turn++)
        for (size_t i = 0; i < view->parts.count; i++) {
            const struct part *part = view->parts.items[i];
            bool is_known = json_object_get(known_ids, part->id);
            const char *wanted = turn == 2 * part->faulty + !is_known ? wanted_id(view, part) : NULL;
            if (wanted && strmap_add(&taken, wanted))
                follow_rename(view, part, wanted, holders);
        }
    strmap_free(&taken);
    json_decref(holders);
}

/* The last report tells what a lock file of format 1 does not, and knows each emoji by the id it had then. */
static void rename_history(struct view *view, const json_t *known_ids) {
    json_t *before = view->build.history.last_build, *after = json_copy(before), *id;
    const char *part_id;
    json_object_foreach(view->lock_ids, part_id, id) {
        const char *had = json_get_string(known_ids, part_id);
        if (had && json_object_get(before, had))
            json_object_set(after, json_string_value(id), json_object_get(before, had));
    }
    json_decref(before);
    view->build.history.last_build = after;
}

static void leave_out_faulty(struct view *view) {
    struct build *build = &view->build;
    struct manifest *manifest = &build->manifest;
    struct part **parts = mem_alloc(manifest->count, sizeof(struct part *));
    for (size_t i = 0; i < view->parts.count; i++)
        if (view->parts.items[i]->spec)
            parts[view->parts.items[i]->spec - manifest->animations] = view->parts.items[i];
    size_t kept = 0;
    for (size_t i = 0; i < manifest->count; i++) {
        bool is_sound = parts[i] && !parts[i]->faulty && build->sheets[i].facts.pages;
        if (parts[i])
            parts[i]->spec = is_sound ? &manifest->animations[kept] : NULL;
        if (!is_sound) {
            sheet_free(&build->sheets[i]);
            continue;
        }
        manifest->animations[kept] = manifest->animations[i];
        build->sheets[kept++] = build->sheets[i];
    }
    manifest->count = kept;
    free(parts);
}

static void link_specs(struct view *view) {
    for (size_t i = 0; i < view->parts.count; i++) {
        struct part *part = view->parts.items[i];
        if (part->kind == PART_EMOJI && part->member->animation) {
            part->spec = &view->build.manifest.animations[part->member->animation - 1];
            part->name = part->spec->name;
        }
    }
}

/* An empty project is no error while it is being made. */
static void excuse_emptiness(const struct manifest *manifest, struct diag *diag) {
    const struct diagnostic *item = diag->count == 1 ? diag->items : NULL;
    if (item && manifest->root && !manifest->count && !item->line && item->file &&
        text_equal(item->file, manifest->path))
        diag_free(diag);
}

/* `late` holds the errors that earlier tries found in giving out characters. Returns whether there are more.
 */
static bool try_build(struct view *view, const struct project *project, struct recall *recall,
                      struct cause cause, struct diag *late) {
    struct build *build = &view->build;
    struct diag diag = {0};
    bool is_yaml = build_read(view->host, build, &view->options, &diag), lock_is_whole = is_yaml;
    excuse_emptiness(&build->manifest, &diag);
    for (size_t i = 0; is_yaml && i < diag.count; i++)
        if (diag.items[i].severity == SEVERITY_ERROR && diag.items[i].file &&
            text_equal(diag.items[i].file, build->lock.path))
            lock_is_whole = false;
    parts_make(&view->parts, &build->manifest, &view->document, project_version(project));
    link_specs(view);
    if (is_yaml) {
        recall_base(recall, build, view->parts.items[0]->settings, &diag);
        build->conversion = convert_all(build, &view->options, &diag);
    }
    struct problems problems = {&view->parts, arena_keep(&view->arena, path_folder(project->path)), cause,
                                .known = json_object_get(project_version(project), "blame")};
    problems_start(&problems);
    problems_add(&problems, &diag);
    problems_add(&problems, late);
    diag_free(&diag);

    view->lock = bytes_of_json(json_object_get(project_lock(project), "text"));
    view->lock.data =
        view->lock.data ? arena_keep(&view->arena, mem_copy(view->lock.data, view->lock.size)) : NULL;
    if (lock_is_whole)
        follow_renames(view, json_object_get(project_lock(project), "ids"));
    else
        view->lock_ids = json_copy(json_object_get(project_lock(project), "ids"));
    if (view->renamed)
        view->lock = lock_text(&build->lock, &view->arena);
    leave_out_faulty(view);
    struct build_options options = view->options;
    if (is_yaml && options.output_folder)
        recall_history(recall, build, options.output_folder);
    if (view->renamed)
        rename_history(view, json_object_get(project_lock(project), "ids"));
    options.output_folder = NULL;
    view->is_assigned = lock_is_whole && build->manifest.count && build_assign(build, &options, &diag);
    recall_take_back(build);
    problems_add(&problems, &diag);
    problems_finish(&problems);
    view->errors = problems.errors;
    view->blame = problems.blame;
    /* An emoji that is left out for now must not lose its turn for characters. */
    if (view->is_assigned && !view->errors)
        view->lock = build->lock_text;

    bool can_leave_out = false;
    for (size_t at = 0; at < diag.count; at++) {
        const struct diagnostic *item = &diag.items[at];
        if (item->severity != SEVERITY_ERROR)
            continue;
        diag_relay_one(late, item, &(struct place){item->file, .key = item->key, .subject = item->subject},
                       NULL);
        can_leave_out = can_leave_out || item->subject.id;
    }
    diag_free(&diag);
    return can_leave_out;
}

static void free_try(struct view *view) {
    parts_free(&view->parts);
    build_free(&view->build);
    json_decref(view->blame);
    json_decref(view->lock_ids);
    view->renamed = false;
}

struct view *view_make(const struct project *project, const struct draft *draft, struct view_memory *memory,
                       struct cause cause) {
    struct view *view = mem_alloc(1, sizeof *view);
    const json_t *version = project_version(project);
    view->timings = json_object();
    view->host =
        overlay_new(project, version, bytes_of_json(json_object_get(project_lock(project), "text")), draft);
    view->options = (struct build_options){
        .manifest_path = arena_format(&view->arena, "%s", project->path),
        .cache_folder = draft->store == draft->host ? memory->cache_folder : NULL,
        .output_folder =
            project->placed ? arena_keep(&view->arena, publish_folder_for(project->path, NULL)) : NULL,
        .memory = memory->sheets,
        .progress = memory->progress,
        .progress_context = memory->progress_context,
    };
    struct diag late = {0};
    if (!edit_open(&view->document, version_text(version), project->path, &late))
        view->document.root = NULL;
    diag_free(&late);
    for (int tries = 1; try_build(view, project, &memory->recall, cause, &late) && tries < MOST_TRIES;
         tries++)
        free_try(view);
    diag_free(&late);
    view->backgrounds = backgrounds_find(&view->build.manifest, &memory->backgrounds);
    /* Tidying the cache takes too long for each edit. */
    if (!cause.parts_before && view->build.conversion)
        convert_tidy_cache(view->build.conversion, !view->errors);
    else
        sheet_memory_age(memory->sheets);
    return view;
}

/* Named by content, so that the page loads only the sheets that have changed. */
static json_t *address_of(void *context, struct bytes png) {
    struct view *view = context;
    json_t *address = json_sprintf("/sheets/%016" PRIx64 ".png", project_hash(png));
    strmap_put(&view->addresses, json_string_value(address), view->picture_count);
    APPEND(view->pictures, view->picture_count, png);
    return address;
}

/* These lists are most of what a page is told, and making them anew would be most of an edit's time. */
static json_t *timing_of(struct view *view, const struct sheet *sheet, const struct view *before) {
    struct bytes changes = {(const uint8_t *)sheet->changes, sheet->change_count * sizeof *sheet->changes};
    const char *key = arena_format(&view->arena, "%" PRIx64, project_hash(changes));
    json_t *timing = json_object_get(view->timings, key);
    if (!timing) {
        timing = before ? json_incref(json_object_get(before->timings, key)) : NULL;
        timing = timing ? timing : page_data_shown(sheet);
        json_object_set_new(view->timings, key, timing);
    }
    return json_incref(timing);
}

json_t *view_animation(struct view *view, const struct part *part, const struct view *before) {
    if (!part->spec || !view->is_assigned)
        return json_null();
    size_t index = (size_t)(part->spec - view->build.manifest.animations);
    json_t *animation =
        page_data_animation(&view->build.pack, &view->build.pack.emoji[index], part->picture_warnings,
                            view->backgrounds[index], (struct addresser){address_of, view});
    json_object_set_new(animation, "shown", timing_of(view, &view->build.sheets[index], before));
    return animation;
}

struct bytes view_picture(const struct view *view, const char *address) {
    size_t at;
    return strmap_get(&view->addresses, address, &at) ? view->pictures[at] : (struct bytes){0};
}

void view_free(struct view *view) {
    if (!view)
        return;
    free_try(view);
    document_free(&view->document);
    overlay_free(view->host);
    strmap_free(&view->addresses);
    free(view->pictures);
    json_decref(view->timings);
    free(view->backgrounds);
    arena_free(&view->arena);
    free(view);
}
