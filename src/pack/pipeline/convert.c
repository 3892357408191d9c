#include "pack/pipeline/convert.h"

#include "pack/manifest/keys.h"
#include "pack/pipeline/jobs.h"

struct conversion {
    const struct manifest *manifest;
    const struct build_options *options;
    const struct sheet *sheets;
    struct sheet *one_pages; /* empty where none was made */
    size_t one_page_count;
    const struct sheet **chosen;
    struct strings keys; /* of the cache entries in use */
    size_t bytes;
};

/* Points each message at the key that it blames, or else at the source. */
static void relay(const struct job *job, struct diag *diag) {
    for (size_t i = 0; i < job->made.messages.count; i++) {
        const struct diagnostic *item = &job->made.messages.items[i];
        enum key key = item->key ? key_find(item->key, IN_ENTRY) : source_key(job->spec->source.kind);
        diag_relay_one(diag, item, spec_place(job->spec, key), job->spec->source.label);
    }
}

bool convert_refuse_size(const struct manifest *manifest, struct diag *diag) {
    return diag_error_in(
        diag, manifest->path,
        "the pack passes the limit of 250 MiB, which clients refuse; set `colors`, lower `size` or "
        "`pages`, or split the pack");
}

/* Moves the jobs' sheets into `sheets`, and frees the rest of what they made. */
static void run_jobs(struct conversion *conversion, struct job *jobs, const struct build_options *options,
                     struct sheet *sheets, bool with_warnings, struct diag *diag) {
    conversion->bytes = jobs_run(jobs, conversion->manifest, options, conversion->bytes);
    for (size_t i = 0; i < conversion->manifest->count; i++) {
        struct made_sheet *made = &jobs[i].made;
        sheets[i] = made->sheet;
        if (made->cache_key.name[0])
            strings_add(&conversion->keys, mem_string(made->cache_key.name));
        if (with_warnings || made->messages.errors)
            relay(&jobs[i], diag);
        diag_free(&made->messages);
    }
    if (conversion->bytes > MAX_PACK_BYTES)
        convert_refuse_size(conversion->manifest, diag);
}

/* More pages would need other characters, which an update of packgen alone must not bring. */
static bool keeps_one_page(const struct build *build, const struct animation_spec *spec) {
    return spec->sheet.mode == MODE_TIMELINE && !spec->places[KEY_PAGES] &&
           spec->sheet.height != HEIGHT_SOURCE && lock_holds_to_one_page(&build->lock, spec->id);
}

struct conversion *convert_all(struct build *build, const struct build_options *options, struct diag *diag) {
    size_t count = build->manifest.count;
    struct job *jobs = mem_alloc(count, sizeof *jobs);
    struct conversion *conversion = mem_alloc(1, sizeof *conversion);
    build->sheets = mem_alloc(count, sizeof *build->sheets);
    *conversion = (struct conversion){&build->manifest, options, .sheets = build->sheets};
    for (size_t i = 0; i < count; i++) {
        struct animation_spec *spec = &build->manifest.animations[i];
        if (keeps_one_page(build, spec))
            spec->sheet.pages = 1;
        jobs[i].spec = spec;
    }
    run_jobs(conversion, jobs, options, build->sheets, true, diag);
    build->pictures = arena_alloc(&build->manifest.arena, count, sizeof *build->pictures);
    for (size_t i = 0; i < count; i++) {
        build->cached += jobs[i].cached;
        build->pictures[i] = jobs[i].made.picture;
        const struct sheet_facts *facts = &build->sheets[i].facts;
        bool loses = facts->dropped_steps || facts->frame_height < facts->full_height;
        if (facts->pages && !(loses && keeps_one_page(build, jobs[i].spec)))
            lock_free_pages(&build->lock, jobs[i].spec->id);
    }
    free(jobs);
    return conversion;
}

const struct sheet *const *convert_one_pages(struct conversion *conversion, const bool *wanted,
                                             struct diag *diag) {
    size_t count = conversion->manifest->count;
    struct job *jobs = mem_alloc(count, sizeof *jobs);
    struct animation_spec *specs = mem_copy(conversion->manifest->animations, count * sizeof *specs);
    conversion->one_pages = mem_alloc(count, sizeof *conversion->one_pages);
    conversion->one_page_count = count;
    conversion->chosen = mem_alloc(count, sizeof(struct sheet *));
    for (size_t i = 0; i < count; i++) {
        const struct sheet *whole = &conversion->sheets[i];
        if (wanted[i] && whole->facts.pages > 1) {
            specs[i].sheet = sheet_spec_for_one_page(&specs[i].sheet, whole->facts.height);
            jobs[i].spec = &specs[i];
        }
    }
    /* The whole versions have shown their progress and given their warnings. */
    struct build_options quiet = *conversion->options;
    quiet.progress = NULL;
    run_jobs(conversion, jobs, &quiet, conversion->one_pages, false, diag);
    for (size_t i = 0; i < count; i++) {
        const struct sheet *sheet = jobs[i].spec ? &conversion->one_pages[i] : &conversion->sheets[i];
        conversion->chosen[i] = wanted[i] && sheet->facts.pages ? sheet : NULL;
    }
    free(specs);
    free(jobs);
    return conversion->chosen;
}

void convert_tidy_cache(const struct conversion *conversion, bool succeeded) {
    const char *folder = conversion->options->cache_folder;
    if (folder && succeeded)
        cache_claim(conversion->options->cache_host, folder, conversion->manifest->path, &conversion->keys);
    if (folder)
        cache_prune(conversion->options->cache_host, folder, &conversion->keys);
    if (conversion->options->memory)
        sheet_memory_age(conversion->options->memory);
}

void convert_free(struct conversion *conversion) {
    if (!conversion)
        return;
    for (size_t i = 0; i < conversion->one_page_count; i++)
        sheet_free(&conversion->one_pages[i]);
    free(conversion->one_pages);
    free(conversion->chosen);
    strings_free(&conversion->keys);
    free(conversion);
}
