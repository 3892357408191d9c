#include "studio/session/view.h"

#include "base/util/memory_host.h"
#include "base/util/path.h"
#include "pack/manifest/animation.h"
#include "pack/manifest/names.h"
#include "pack/manifest/naming.h"
#include "pack/pipeline/convert.h"
#include "pack/pipeline/publish.h"
#include "pack/pipeline/sheet_memory.h"
#include "studio/preview/backgrounds.h"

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

/* A project may be saved while two emoji have one name. Their files then tell which characters are whose. */
static void recognise_namesakes(struct view *view) {
    const struct lock *lock = &view->build.lock;
    struct strmap wanted = {0}, by_source = {0};
    bool has_namesakes = false;
    for (size_t i = 0; i < view->parts.count; i++) {
        const char *id = wanted_id(view, view->parts.items[i]);
        if (id && !strmap_add(&wanted, id)) {
            strmap_put(&wanted, id, true);
            has_namesakes = true;
        }
    }
    for (size_t i = 0; has_namesakes && i < lock->count; i++) {
        const char *source = lock_id(lock, i) ? lock_source(lock, lock_id(lock, i)) : NULL;
        if (source)
            strmap_put(&by_source, source, strmap_get(&by_source, source, NULL) ? SIZE_MAX : i);
    }
    for (size_t i = 0, is_shared, index; has_namesakes && i < view->parts.count; i++) {
        const struct part *part = view->parts.items[i];
        const char *id = wanted_id(view, part), *source = id ? part->member->source.label : NULL;
        if (source && strmap_get(&wanted, id, &is_shared) && is_shared &&
            !json_object_get(view->known_ids, part->id) && strmap_get(&by_source, source, &index) &&
            index != SIZE_MAX)
            json_object_set_new(view->known_ids, part->id, json_string(lock_id(lock, index)));
    }
    strmap_free(&by_source);
    strmap_free(&wanted);
}

/* Of two emoji that want one id, the one with the lower rank gets it. One with no error comes first. After
 * that, one that the lock file knows comes before a new one, which may have taken its old name. */
enum { KNOWN, NEW, KNOWN_WITH_ERROR, NEW_WITH_ERROR, CLAIM_RANKS };

static int claim_rank(const struct part *part, const json_t *known_ids) {
    if (json_object_get(known_ids, part->id))
        return part->faulty ? KNOWN_WITH_ERROR : KNOWN;
    return part->faulty ? NEW_WITH_ERROR : NEW;
}

/* Moves each emoji's characters to its present id. */
static void follow_renames(struct view *view, const json_t *known_ids) {
    json_t *holders = json_object(), *id;
    const char *part_id;
    json_object_foreach(view->lock_ids, part_id, id) {
        if (parts_find(&view->parts, part_id) || !json_object_get(holders, json_string_value(id)))
            json_object_set_new(holders, json_string_value(id), json_string(part_id));
    }
    struct strmap taken = {0};
    for (int rank = 0; rank < CLAIM_RANKS; rank++)
        for (size_t i = 0; i < view->parts.count; i++) {
            const struct part *part = view->parts.items[i];
            const char *wanted = claim_rank(part, known_ids) == rank ? wanted_id(view, part) : NULL;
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

static enum mode mode_of(const struct view *view, const struct part *part) {
    if (part->member)
        return part->member->mode;
    struct settings defaults = view->build.manifest.defaults;
    struct animation_spec spec = {.place = &(struct place){0}};
    struct diag shown_already = {0};
    struct arena arena = {0};
    animation_configure(&spec, &defaults, &arena, &shown_already);
    arena_free(&arena);
    diag_free(&shown_already);
    return spec.sheet.mode;
}

static void link_specs(struct view *view) {
    for (size_t i = 0; i < view->parts.count; i++) {
        struct part *part = view->parts.items[i];
        part->mode = mode_of(view, part);
        if (part->kind == PART_EMOJI && part->member->animation) {
            part->spec = &view->build.manifest.animations[part->member->animation - 1];
            part->name = part->spec->name;
        }
    }
}

/* Shows the messages so far, and empties `diag`. An emoji that has an error is left out of the rest of the
 * build. */
static void show_problems(struct view *view, struct problems *problems, struct diag *diag) {
    problems_add(problems, diag);
    diag_free(diag);
    for (size_t i = 0; i < view->parts.count; i++) {
        const struct part *part = view->parts.items[i];
        if (part->spec && part->faulty)
            view->build.left_out[part->spec - view->build.manifest.animations] = true;
    }
}

static void link_emoji(struct view *view) {
    const struct build *build = &view->build;
    const struct emoji **by_spec = mem_alloc(build->manifest.count, sizeof(struct emoji *));
    for (const struct emoji *emoji = build->pack.emoji;
         build->pack.count && emoji < build->pack.emoji + build->pack.count; emoji++)
        by_spec[emoji->spec - build->manifest.animations] = emoji;
    for (size_t i = 0; i < view->parts.count; i++) {
        struct part *part = view->parts.items[i];
        size_t index = part->spec ? (size_t)(part->spec - build->manifest.animations) : 0;
        if (part->spec && !part->faulty && build->sheets[index].facts.pages)
            part->emoji = by_spec[index];
        else
            part->spec = NULL;
    }
    free(by_spec);
}

static struct view *view_start(const struct project *project, const struct draft *draft) {
    struct view *view = mem_alloc(1, sizeof *view);
    view->host = draft_host_for(draft, project, project_version(project), project_lock(project)->text);
    view->options.manifest_path = arena_format(&view->arena, "%s", project->path);
    view->options.keep_going = true;
    return view;
}

/* False if the manifest is not YAML. */
static bool read_parts(struct view *view, const struct project *project, struct diag *diag) {
    bool is_yaml = build_read(view->host, &view->build, &view->options, diag);
    parts_make(&view->parts, &view->build.manifest, project_version(project));
    link_specs(view);
    return is_yaml;
}

struct view *view_read(const struct project *project, const struct draft *draft) {
    struct view *view = view_start(project, draft);
    struct diag not_shown = {0};
    read_parts(view, project, &not_shown);
    diag_free(&not_shown);
    return view;
}

/* The stages of build_make, short of the outputs, with the studio's renames put in after the first. */
static void run_build(struct view *view, const struct project *project, struct input_cache *cache,
                      struct cause cause) {
    struct build *build = &view->build;
    struct diag diag = {0};
    bool is_yaml = read_parts(view, project, &diag);
    struct problems problems = {&view->parts, arena_keep(&view->arena, path_folder(project->path)), cause,
                                .known = project_version(project)->blame};
    problems_start(&problems);
    show_problems(view, &problems, &diag);

    json_t *known_ids = view->known_ids = json_copy(project_lock(project)->ids);
    if (build->has_lock)
        recognise_namesakes(view);
    view->lock_ids = json_copy(known_ids);
    struct bytes lock = project_lock(project)->text;
    view->lock = (struct bytes){lock.data ? arena_keep(&view->arena, mem_copy(lock.data, lock.size)) : NULL,
                                lock.size};
    if (build->has_lock)
        follow_renames(view, known_ids);
    if (is_yaml && view->options.output_folder)
        input_cache_set_history(cache, build, view->options.output_folder);
    if (view->renamed) {
        view->lock = lock_text(&build->lock, &view->arena);
        rename_history(view, known_ids);
    }
    if (is_yaml) {
        input_cache_lend_base(cache, build, view->parts.items[0]->settings, &diag);
        view->is_assigned = build_emoji(build, &view->options, &diag);
        input_cache_take_back(build);
    }
    show_problems(view, &problems, &diag);
    link_emoji(view);
    problems_finish(&problems);
    view->errors = problems.errors;
    view->blame = problems.blame;
    /* While an emoji has an error, new characters are only for show. Saving them would give the later emoji
     * the characters that `build` gives to that one. */
    if (view->is_assigned && !view->errors)
        view->lock = build->lock_text;
}

struct view *view_make(const struct project *project, const struct draft *draft, struct view_memory *memory,
                       struct cause cause) {
    struct view *view = view_start(project, draft);
    view->options = (struct build_options){
        .manifest_path = view->options.manifest_path,
        .cache_folder = draft->store == draft->host ? memory->cache_folder : NULL,
        .output_folder =
            project->placed ? arena_keep(&view->arena, publish_folder_for(project->path, NULL)) : NULL,
        .cache_host = draft->host,
        .keep_going = true,
        .memory = memory->sheets,
        .progress = memory->progress,
        .progress_context = memory->progress_context,
    };
    run_build(view, project, &memory->inputs, cause);
    view->backgrounds = backgrounds_find(&view->build.manifest, &memory->backgrounds);
    /* Tidying the cache takes too long for each edit. */
    if (!cause.parts_before && view->build.conversion)
        convert_tidy_cache(view->build.conversion, !view->errors);
    else
        sheet_memory_age(memory->sheets);
    return view;
}

void view_free(struct view *view) {
    if (!view)
        return;
    parts_free(&view->parts);
    build_free(&view->build);
    json_decref(view->blame);
    json_decref(view->lock_ids);
    json_decref(view->known_ids);
    memory_host_free(view->host);
    strmap_free(&view->addresses);
    free(view->pictures);
    free(view->backgrounds);
    arena_free(&view->arena);
    free(view);
}
