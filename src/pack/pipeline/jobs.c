#include "pack/pipeline/jobs.h"

#include "base/util/message.h"

#include "pack/pipeline/batch.h"
#include "picture/clip/playlist.h"

#include <stdatomic.h>

struct task {
    struct batch *batch;
    uint64_t weight; /* a guess at the work */
    size_t count;    /* of the jobs that it has to do */
};

struct run {
    struct job *jobs;
    const struct manifest *manifest;
    const struct build_options *options;
    struct task *tasks;
    size_t done, total;
    atomic_size_t bytes;
};

static struct job *job_of(const struct run *run, const struct batch *batch, size_t member) {
    return &run->jobs[batch->members[member] - run->manifest->animations];
}

static bool is_waiting(const struct job *job) {
    return job->spec && !job->done;
}

/* The member after the last state of this one's entry. */
static size_t end_of_states(const struct batch *batch, size_t member) {
    size_t group = batch->members[member]->state_group, end = member + 1;
    while (group && end < batch->count && batch->members[end]->state_group == group)
        end++;
    return end;
}

static bool refuse_frame_total(size_t states, struct diag *diag) {
    return diag_error_at(
        diag, &(struct place){.key = "states"},
        "its %zu states pass the limit of %d,000 frames in all; give each only its own frames, "
        "with `row`, `count` or `order`",
        states, MAX_FRAMES_OF_STATES / 1000);
}

/* Decodes no frame that making the states would not, and leaves their faults for that to report. */
static bool check_frame_total(struct batch *batch, size_t first, size_t end, struct diag *diag) {
    bool could_pass_limit = (end - first) * 2 * MAX_FRAMES > MAX_FRAMES_OF_STATES;
    int total = 0;
    for (size_t member = first; could_pass_limit && member < end && total <= MAX_FRAMES_OF_STATES; member++) {
        struct diag ignored = {0};
        struct playlist playlist = {0};
        struct reader *reader = batch_open(batch, member, &ignored);
        if (reader && playlist_make(&playlist, &reader->outline, &batch->members[member]->edit, &ignored))
            total += playlist.count;
        playlist_free(&playlist);
        reader_close(reader);
        diag_free(&ignored);
    }
    return total <= MAX_FRAMES_OF_STATES || refuse_frame_total(end - first, diag);
}

/* The same limit for the states that check_frame_total did not see: those that were kept from an earlier
 * build, or have files of their own. */
static void check_finished_totals(struct job *jobs, const struct manifest *manifest) {
    for (size_t first = 0, end; first < manifest->count; first = end) {
        size_t group = manifest->animations[first].state_group, errors = 0;
        int64_t total = 0;
        for (end = first; end < manifest->count && manifest->animations[end].state_group == group; end++) {
            total += jobs[end].made.sheet.facts.listed_frames;
            errors += jobs[end].made.messages.errors;
        }
        if (group && !errors && total > MAX_FRAMES_OF_STATES)
            refuse_frame_total(end - first, &jobs[first].made.messages);
    }
}

static void look_up(const struct run *run, struct batch *batch, size_t member) {
    struct job *job = job_of(run, batch, member);
    struct made_sheet *made = &job->made;
    const char *folder = run->options->cache_folder;
    struct buffer fingerprint = {0};
    made->picture = batch_picture(batch, member, &made->messages);
    if (folder && !made->messages.errors && batch_fingerprint(batch, member, &fingerprint, &made->messages)) {
        made->cache_key = cache_key_for(job->spec, &fingerprint);
        job->done = job->cached =
            cache_load(run->options->cache_host, folder, &made->cache_key, &made->sheet, &made->messages);
    }
    buffer_free(&fingerprint);
}

static void make(const struct run *run, struct batch *batch, size_t member) {
    struct job *job = job_of(run, batch, member);
    struct made_sheet *made = &job->made;
    const char *folder = run->options->cache_folder;
    struct reader *reader = batch_open(batch, member, &made->messages);
    bool ok = reader && sheet_make(&made->sheet, reader, &job->spec->sheet, &job->spec->edit);
    /* A file that could not be opened may be readable next time, with the same stamp. */
    job->done = reader != NULL;
    reader_close(reader);
    if (ok && folder && batch_is_unchanged(batch, member))
        cache_store(run->options->cache_host, folder, &made->cache_key, &made->sheet, &made->messages);
}

/* Of one entry's states, or of one animation. */
static void run_members(struct run *run, struct batch *batch, size_t first, size_t end) {
    bool checked = false;
    for (size_t member = first; member < end && run->bytes <= MAX_PACK_BYTES; member++) {
        struct job *job = job_of(run, batch, member);
        if (!is_waiting(job))
            continue;
        if (cancel_is_wished(batch->host->cancel)) {
            diag_error(&job->made.messages, "%s", MESSAGE_CANCELLED);
            continue;
        }
        look_up(run, batch, member);
        if (!job->done && !job->made.messages.errors) {
            if (!checked && !check_frame_total(batch, first, end, &job->made.messages))
                return;
            checked = true;
            make(run, batch, member);
        }
        run->bytes += sheet_bytes(&job->made.sheet);
    }
}

static void run_task(void *context, size_t index) {
    struct run *run = context;
    struct batch *batch = run->tasks[index].batch;
    for (size_t first = 0, end; first < batch->count; first = end) {
        end = end_of_states(batch, first);
        run_members(run, batch, first, end);
    }
    batch_release(batch);
}

static void count_task(void *context, size_t index) {
    struct run *run = context;
    run->done += run->tasks[index].count;
    if (run->options->progress)
        run->options->progress(run->options->progress_context, run->done, run->total);
}

/* States share their crop, so with `trim` each depends on all the others. */
static void recall(struct run *run, const struct batch *batch, size_t first, size_t end) {
    struct buffer description = {0};
    struct cache_key states = {{0}};
    for (size_t member = first; member < end; member++) {
        struct job *job = job_of(run, batch, member);
        if (!job->spec)
            continue;
        bool shares_crop = job->spec->edit.trim && end - first > 1;
        if (shares_crop && !states.name[0]) {
            buffer_cut(&description, 0);
            for (size_t other = first; other < end; other++)
                sheet_memory_describe(batch->host, batch->members[other], &description);
            states = cache_key_of(buffer_bytes(&description));
        }
        buffer_cut(&description, 0);
        buffer_add_string(&description, shares_crop ? states.name : "");
        sheet_memory_describe(batch->host, job->spec, &description);
        job->memory_key = cache_key_of(buffer_bytes(&description));
        job->done = job->cached = sheet_memory_recall(run->options->memory, &job->memory_key, &job->made);
        run->bytes += sheet_bytes(&job->made.sheet);
    }
    buffer_free(&description);
}

static struct task task_for(struct run *run, struct batch *batch) {
    for (size_t first = 0, end; run->options->memory && first < batch->count; first = end) {
        end = end_of_states(batch, first);
        recall(run, batch, first, end);
    }
    struct task task = {.batch = batch};
    for (size_t member = 0; member < batch->count; member++) {
        const struct job *job = job_of(run, batch, member);
        if (is_waiting(job)) {
            const struct source_spec *source = &job->spec->source;
            task.weight +=
                source->path_count ? file_size(batch->host, source->paths[0]) * source->path_count : 0;
            task.count++;
        }
    }
    return task;
}

static int heaviest_first(const void *left, const void *right) {
    const struct task *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : (a->batch > b->batch) - (a->batch < b->batch);
}

size_t jobs_run(struct job *jobs, const struct manifest *manifest, const struct build_options *options,
                size_t bytes) {
    size_t batch_count, count = 0;
    struct batch *batches = batches_make(manifest->host, manifest->animations, manifest->count, &batch_count);
    struct run run = {jobs, manifest, options, mem_alloc(batch_count, sizeof *run.tasks), .bytes = bytes};
    for (size_t i = 0; i < batch_count; i++) {
        run.tasks[count] = task_for(&run, &batches[i]);
        run.total += run.tasks[count].count;
        count += run.tasks[count].count > 0;
    }
    qsort(run.tasks, count, sizeof *run.tasks, heaviest_first);
    host_run(manifest->host, &(struct tasks){count, options->threads, run_task, count_task, &run});
    for (size_t i = 0; options->memory && i < manifest->count; i++)
        if (jobs[i].done)
            sheet_memory_keep(options->memory, &jobs[i].memory_key, &jobs[i].made);
    check_finished_totals(jobs, manifest);
    free(run.tasks);
    batches_free(batches, batch_count);
    return run.bytes;
}
