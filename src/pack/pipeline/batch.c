#include "pack/pipeline/batch.h"

#include "base/util/strmap.h"
#include "pack/manifest/keys.h"
#include "picture/clip/background.h"
#include "picture/clip/trim.h"

#include <xxhash.h>

/* What is known of one member. */
struct finding {
    uint64_t picture;
    bool hashed, group_hashed, measured;
    XXH128_hash_t files, group; /* of its own files; of the files and keys of all that share its crop */
    int width, height;          /* of its frames before trimming */
    struct rect crop;
};

struct batch_work {
    struct source source; /* the files read last, which the next member mostly shares */
    struct finding findings[];
};

/* Only states that trim have anything to share but a file. */
static size_t crop_group(const struct animation_spec *spec) {
    return spec->edit.trim ? spec->state_group : 0;
}

struct batch *batches_make(struct host *host, const struct animation_spec *animations, size_t count,
                           size_t *batch_count) {
    struct batch *batches = mem_alloc(count, sizeof *batches);
    struct strmap by_file = {0};
    size_t group = 0, batch_of_group = 0;
    *batch_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct animation_spec *spec = &animations[i];
        bool is_sheet = spec->source.kind == SOURCE_SHEET;
        char *file = mem_format("%zu %s", is_sheet ? 0 : spec->state_group,
                                spec->source.path_count ? spec->source.paths[0] : "");
        size_t index = *batch_count;
        if (crop_group(spec) && crop_group(spec) == group)
            index = batch_of_group;
        else if ((is_sheet || spec->state_group) && !strmap_get(&by_file, file, &index))
            strmap_put(&by_file, file, index);
        free(file);
        if (crop_group(spec)) {
            group = crop_group(spec);
            batch_of_group = index;
        }
        *batch_count += index == *batch_count;
        batches[index].host = host;
        APPEND(batches[index].members, batches[index].count, spec);
    }
    strmap_free(&by_file);
    return batches;
}

static struct finding *finding_of(struct batch *batch, size_t member) {
    if (!batch->work)
        batch->work = mem_alloc(1, sizeof *batch->work + batch->count * sizeof(struct finding));
    return &batch->work->findings[member];
}

/* NULL after an error. */
static struct source *load(struct batch *batch, size_t member, struct diag *diag) {
    finding_of(batch, member);
    struct source *source = &batch->work->source;
    const struct source_spec *spec = &batch->members[member]->source;
    if (source_reuse(source, spec))
        return source;
    source_free(source);
    if (source_load(batch->host, source, spec, diag))
        return source;
    source_free(source);
    return NULL;
}

static bool hash_files(struct batch *batch, size_t member, struct diag *diag) {
    struct finding *finding = finding_of(batch, member);
    struct source *source = finding->hashed ? NULL : load(batch, member, diag);
    if (source) {
        finding->files = source_hash(source);
        finding->picture = source->picture;
        finding->hashed = true;
    }
    return finding->hashed;
}

/* The members [*first, *end) are the states of this one's entry, or just itself. */
static void find_states(const struct batch *batch, size_t member, size_t *first, size_t *end) {
    size_t group = crop_group(batch->members[member]);
    for (*first = member; group && *first > 0 && batch->members[*first - 1]->state_group == group;)
        --*first;
    for (*end = member + 1; group && *end < batch->count && batch->members[*end]->state_group == group;)
        ++*end;
}

/* Errors are dropped here, as each state reports its own when it is opened. */
static void hash_group(struct batch *batch, size_t member) {
    size_t first, end;
    find_states(batch, member, &first, &end);
    struct buffer all = {0};
    struct diag quiet = {0};
    for (size_t i = first; i < end; i++) {
        if (crop_group(batch->members[i]) && hash_files(batch, i, &quiet)) {
            keys_fingerprint(batch->members[i], &all);
            buffer_add(&all, &finding_of(batch, i)->files, sizeof(XXH128_hash_t));
        }
    }
    XXH128_hash_t hash = XXH3_128bits(all.data, all.size);
    for (size_t i = first; i < end; i++) {
        finding_of(batch, i)->group = hash;
        finding_of(batch, i)->group_hashed = true;
    }
    diag_free(&quiet);
    buffer_free(&all);
}

bool batch_fingerprint(struct batch *batch, size_t member, struct buffer *fingerprint, struct diag *diag) {
    if (!hash_files(batch, member, diag))
        return false;
    const struct finding *finding = finding_of(batch, member);
    buffer_add(fingerprint, &finding->files, sizeof finding->files);
    if (crop_group(batch->members[member])) {
        if (!finding->group_hashed)
            hash_group(batch, member);
        buffer_add(fingerprint, &finding->group, sizeof finding->group);
    }
    return true;
}

uint64_t batch_picture(struct batch *batch, size_t member, struct diag *diag) {
    return hash_files(batch, member, diag) ? finding_of(batch, member)->picture : 0;
}

/* The member's frames before trimming, and those of them that play. */
static struct reader *open_whole(struct batch *batch, size_t member, struct playlist *playlist,
                                 struct diag *diag) {
    const struct edit_spec *edit = &batch->members[member]->edit;
    struct source *source = load(batch, member, diag);
    if (source)
        source->ordered = edit->order_count > 0;
    struct reader *reader = source ? source_open(source, diag) : NULL;
    if (reader && (edit->background || edit->trim) &&
        !playlist_make(playlist, &reader->outline, edit, diag)) {
        reader_close(reader);
        return NULL;
    }
    return reader && edit->background ? background_apply(reader, playlist, edit->background) : reader;
}

/* Its pace follows from the size of its cells, so a classic grid that stays a grid keeps them. */
static bool trims(const struct animation_spec *spec, const struct outline *outline) {
    return spec->edit.trim && !(outline->tier && spec->sheet.mode == MODE_GRID);
}

static void measure(struct batch *batch, size_t member) {
    struct finding *finding = finding_of(batch, member);
    struct playlist playlist = {0};
    struct diag quiet = {0};
    struct reader *reader = open_whole(batch, member, &playlist, &quiet);
    if (reader && trims(batch->members[member], &reader->outline)) {
        finding->width = reader->outline.width;
        finding->height = reader->outline.height;
        trim_measure(reader, &playlist, &finding->crop);
    }
    reader_close(reader);
    playlist_free(&playlist);
    diag_free(&quiet);
}

/* States whose frames have one size get one crop, so that the figure does not move from state to state. */
static void measure_group(struct batch *batch, size_t member) {
    size_t first, end;
    find_states(batch, member, &first, &end);
    struct strmap by_size = {0};
    size_t *leaders = mem_alloc(end - first, sizeof *leaders);
    for (size_t i = first; i < end; i++) {
        struct finding *finding = finding_of(batch, i);
        if (batch->members[i]->edit.trim)
            measure(batch, i);
        char *size = mem_format("%dx%d", finding->width, finding->height);
        if (!strmap_get(&by_size, size, &leaders[i - first]))
            strmap_put(&by_size, size, leaders[i - first] = i);
        free(size);
        struct finding *leader = finding_of(batch, leaders[i - first]);
        leader->crop = rect_union(leader->crop, finding->crop);
    }
    for (size_t i = first; i < end; i++) {
        finding_of(batch, i)->crop = finding_of(batch, leaders[i - first])->crop;
        finding_of(batch, i)->measured = true;
    }
    free(leaders);
    strmap_free(&by_size);
}

struct reader *batch_open(struct batch *batch, size_t member, struct diag *diag) {
    const struct finding *finding = finding_of(batch, member);
    if (batch->members[member]->edit.trim && !finding->measured)
        measure_group(batch, member);
    struct playlist playlist = {0};
    struct reader *reader = open_whole(batch, member, &playlist, diag);
    playlist_free(&playlist);
    bool crops = reader && !rect_is_empty(finding->crop) && reader->outline.width == finding->width &&
                 reader->outline.height == finding->height;
    if (!crops)
        return reader;
    const struct animation_spec *spec = batch->members[member];
    struct rect whole = {0, 0, finding->width, finding->height};
    return trim_apply(reader, spec->edit.trim == TRIM_AUTO ? trim_moderate(finding->crop, whole, &spec->sheet)
                                                           : finding->crop);
}

/* Only a file that was read once, and kept, is sure to be the same. */
bool batch_is_unchanged(struct batch *batch, size_t member) {
    struct diag quiet = {0};
    struct source *source = load(batch, member, &quiet);
    diag_free(&quiet);
    if (source && source->spec->kind == SOURCE_FRAMES)
        source->hashed = false;
    return source && XXH128_isEqual(source_hash(source), finding_of(batch, member)->files);
}

void batch_release(struct batch *batch) {
    if (batch->work)
        source_free(&batch->work->source);
    free(batch->work);
    batch->work = NULL;
}

void batches_free(struct batch *batches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        batch_release(&batches[i]);
        free(batches[i].members);
    }
    free(batches);
}
