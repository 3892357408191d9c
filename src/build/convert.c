#include "build/convert.h"

#include "base/files.h"
#include "base/pool.h"
#include "build/cache.h"
#include "manifest/keys.h"

#include <pthread.h>

struct job {
    const struct animation_spec *spec;
    struct sheet *sheet;
    size_t weight; /* a guess at the work */
    struct cache_key key;
    bool cached;
    struct diag diag;
};

struct conversion {
    const struct build_options *options;
    struct job **queue;
    size_t count;
    pthread_mutex_t mutex; /* guards the rest */
    size_t done, bytes;
};

static void make_sheet(struct job *job, const struct source *source, const char *cache_folder) {
    struct reader *reader = source_open(source, &job->diag);
    bool ok = reader && sheet_make(job->sheet, reader, &job->spec->sheet, &job->spec->edit);
    reader_close(reader);
    /* `frames` are read again as they are needed, and may have changed since the key was taken. */
    if (ok && cache_folder &&
        (job->spec->source.kind != KEY_FRAMES ||
         text_equal(cache_key_for(source, job->spec).name, job->key.name)))
        cache_store(cache_folder, &job->key, job->sheet, &job->diag);
}

static void convert(struct job *job, const char *cache_folder) {
    struct source source;
    if (source_load(&source, &job->spec->source, &job->diag)) {
        if (cache_folder)
            job->key = cache_key_for(&source, job->spec);
        job->cached = cache_folder && cache_load(cache_folder, &job->key, job->sheet, &job->diag);
        if (!job->cached)
            make_sheet(job, &source, cache_folder);
    }
    source_free(&source);
}

static void run_job(void *context, size_t index) {
    struct conversion *conversion = context;
    const struct build_options *options = conversion->options;
    struct job *job = conversion->queue[index];
    pthread_mutex_lock(&conversion->mutex);
    bool too_large = conversion->bytes > MAX_PACK_BYTES;
    pthread_mutex_unlock(&conversion->mutex);
    if (too_large)
        return;
    convert(job, options->cache_folder);
    pthread_mutex_lock(&conversion->mutex);
    conversion->bytes += sheet_bytes(job->sheet);
    conversion->done++;
    if (options->progress)
        options->progress(options->progress_context, conversion->done, conversion->count);
    pthread_mutex_unlock(&conversion->mutex);
}

static int heaviest_first(const void *left, const void *right) {
    const struct job *a = *(struct job *const *)left, *b = *(struct job *const *)right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

/* Points each message at the key that it blames, or else at the source. */
static void relay(const struct job *job, struct diag *diag) {
    for (size_t i = 0; i < job->diag.count; i++) {
        const struct diagnostic *item = &job->diag.items[i];
        enum key key = item->key ? key_find(item->key, IN_ENTRY) : job->spec->source.kind;
        char *message = mem_format("%s: %s", job->spec->source.label, item->message);
        diag_add(diag, item->severity, spec_place(job->spec, key), message);
        free(message);
    }
}

bool convert_refuse_size(const struct manifest *manifest, struct diag *diag) {
    return diag_error_in(
        diag, manifest->path,
        "the pack passes the limit of 250 MiB, which clients refuse; set `colors`, lower `size` or "
        "`pages`, or split the pack");
}

void convert_all(struct build *build, const struct build_options *options, struct diag *diag) {
    size_t count = build->manifest.count;
    struct job *jobs = mem_alloc(count, sizeof *jobs);
    struct conversion conversion = {
        options, mem_alloc(count, sizeof(struct job *)), count, PTHREAD_MUTEX_INITIALIZER, 0, 0};
    build->sheets = mem_alloc(count, sizeof *build->sheets);
    for (size_t i = 0; i < count; i++) {
        const struct animation_spec *spec = &build->manifest.animations[i];
        jobs[i] = (struct job){spec, &build->sheets[i],
                               .weight = file_size(spec->source.paths[0]) * spec->source.path_count};
        conversion.queue[i] = &jobs[i];
    }
    qsort(conversion.queue, count, sizeof(struct job *), heaviest_first);
    pool_run(count, options->threads ? options->threads : pool_default_threads(), run_job, &conversion);

    struct strmap in_use = {0};
    for (size_t i = 0; i < count; i++) {
        relay(&jobs[i], diag);
        diag_free(&jobs[i].diag);
        strmap_put(&in_use, jobs[i].key.name, 0);
        build->cached += jobs[i].cached;
    }
    if (conversion.bytes > MAX_PACK_BYTES)
        convert_refuse_size(&build->manifest, diag);
    if (options->cache_folder)
        cache_prune(options->cache_folder, &in_use);
    strmap_free(&in_use);
    pthread_mutex_destroy(&conversion.mutex);
    free(conversion.queue);
    free(jobs);
}
