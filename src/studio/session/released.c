#include "studio/session/released.h"

#include "pack/lock/relative.h"

/* Free the lock whatever the result. */
static bool open_lock(struct lock *lock, struct bytes text) {
    struct diag shown_by_build = {0};
    bool ok = lock_parse(lock, "", text, &shown_by_build);
    diag_free(&shown_by_build);
    return ok;
}

static struct bytes join(struct arena *arena, struct bytes text, struct bytes from, bool only_related) {
    struct lock lock, other = {0};
    if (open_lock(&lock, text) && open_lock(&other, from) &&
        (!only_related || !text.data || lock_is_related(&lock, &other, NULL))) {
        lock_join(&lock, &other, REACH_RELEASED);
        text = lock.count ? lock_text(&lock, arena) : text;
    }
    lock_free(&other);
    lock_free(&lock);
    return text;
}

struct bytes released_keep(struct arena *arena, struct bytes text, struct bytes from, bool only_related) {
    struct buffer sides[2] = {0};
    if (lock_split_conflicts(text, sides)) {
        struct bytes first = join(arena, buffer_bytes(&sides[0]), from, only_related);
        if (!bytes_equal(first, buffer_bytes(&sides[0])))
            text = bytes_of_string(arena_format(arena, "<<<<<<<\n%.*s=======\n%s>>>>>>>\n", (int)first.size,
                                                (const char *)first.data, buffer_string(&sides[1])));
    } else {
        text = join(arena, text, from, only_related);
    }
    buffer_free(&sides[0]);
    buffer_free(&sides[1]);
    return text;
}

void released_note(struct project *project, struct bytes text, json_t *ids) {
    struct arena arena = {0};
    struct lock lock;
    if (open_lock(&lock, text) && text.data && !lock.joined) {
        lock_note_released(&lock);
        text = lock_text(&lock, &arena);
    }
    lock_free(&lock);
    const struct version *present = project_version(project);
    project_set_lock(project, present->lock, text, ids);
    /* Undo can go back to a version with a lock file of its own: past a discard, or with no place to another
     * project. */
    bool *has_it = arena_alloc(&arena, project->lock_count, sizeof *has_it);
    has_it[present->lock] = true;
    for (size_t i = 0; i < project->count; i++) {
        size_t index = project->versions[i]->lock;
        const struct project_lock *other = &project->locks[index];
        if (has_it[index])
            continue;
        has_it[index] = true;
        if (project->placed || other->text.data)
            project_set_lock(project, index, released_keep(&arena, other->text, text, !project->placed),
                             other->ids);
    }
    arena_free(&arena);
}

bool released_heed(struct project *project, struct bytes relative) {
    const struct project_lock *own = project_lock(project);
    struct arena arena = {0};
    struct lock lock, other = {0};
    bool changes = open_lock(&lock, own->text) && lock.count && !lock.joined && open_lock(&other, relative);
    if (changes) {
        lock_heed_relative(&lock, &other);
        struct bytes text = lock_text(&lock, &arena);
        changes = !bytes_equal(text, own->text);
        if (changes)
            project_set_lock(project, project_version(project)->lock, text, own->ids);
    }
    lock_free(&other);
    lock_free(&lock);
    arena_free(&arena);
    return changes;
}
