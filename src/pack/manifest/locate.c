#include "pack/manifest/locate.h"

#include "base/util/ledger.h"
#include "base/util/path.h"
#include "pack/manifest/spelling.h"
#include "picture/codec/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* Bounds a pattern with many `**` in it. */
#define MOST_VISITS 200000

/* Each near match costs a pass over a folder. */
#define MOST_SUGGESTIONS 100

struct search {
    struct locator *locator;
    const struct locate_request *request;
    bool only_pictures, skip_outputs;
    struct strings found;
    size_t visits, excluded;
    struct diag *diag;
};

/* One part of a pattern, tried on the items of a listing. */
struct attempt {
    struct search *search;
    const char *part, *folded, *rest;
    bool deep;
};

/* The malloc'ed key of a file in `exclusions.files`, or NULL if there is no such file. The identity tells two
 * names apart where the system does, and the path tells a file from a link to it. */
static char *file_key(const struct listings *listings, const char *path) {
    char *full = path_join(listings->root, path), *folded = pattern_fold(path), *key = NULL;
    struct file_status status;
    if (file_status(listings->host, full, &status) == 0 && status.kind == FILE_REGULAR)
        key =
            mem_format("%" PRIx64 " %" PRIx64 " %s", status.identity.volume, status.identity.number, folded);
    free(folded);
    free(full);
    return key;
}

bool locate_exclude(struct locator *locator, struct exclusions *exclusions, const char *typed) {
    char *path = path_tidy(typed);
    char *key = strpbrk(typed, "/\\") ? file_key(&locator->listings, path) : NULL;
    bool ok = key || exclusions_add(exclusions, typed);
    if (key)
        strmap_add(&exclusions->files, key);
    free(key);
    free(path);
    return ok;
}

static bool is_excluded(const struct search *search, const char *path) {
    const struct exclusions *exclusions = search->request->exclusions;
    if (!exclusions)
        return false;
    char *key = exclusions->files.count ? file_key(&search->locator->listings, path) : NULL;
    bool excluded = (key && strmap_get(&exclusions->files, key, NULL)) || exclusions_cover(exclusions, path);
    free(key);
    return excluded;
}

static void warn_left_out(struct search *search, const char *path, const char *why) {
    if (!is_excluded(search, path) && strmap_add(&search->locator->told, path))
        diag_warning_at(search->diag, search->request->place, "%s is left out, as %s", path, why);
}

static void match(struct search *search, const char *at, const char *pattern);

/* Takes a name that fits the pattern so far. */
static void take(struct search *search, const char *path, const char *rest) {
    struct listings *listings = &search->locator->listings;
    if (search->only_pictures && !format_is_picture(format_of_name(path)))
        return;
    char *full = path_join(listings->root, path);
    struct file_status status;
    int error = file_status(listings->host, full, &status);
    bool wanted = !*rest && status.kind == FILE_REGULAR &&
                  !(search->skip_outputs && strmap_get(&listings->outputs, full, NULL));
    if (status.kind == FILE_MISSING && !(*rest && strchr(path_name(path), '.')))
        warn_left_out(search, path, listing_problem(listings, full, error));
    else if (status.kind == FILE_FOLDER && *rest)
        match(search, path, rest);
    else if (wanted && is_excluded(search, path))
        search->excluded++;
    else if (wanted)
        strings_add(&search->found, mem_string(path));
    free(full);
}

/* If a folder has a file that is called exactly what was typed, such as [a].gif, the brackets are not a
 * pattern there. */
static bool has_literal_match(const struct attempt *attempt, const char *path) {
    char *folder = path_folder(path), *literal = path_join(folder, attempt->part);
    bool exists = !strpbrk(attempt->part, "*?") &&
                  spelling_kind(&attempt->search->locator->listings, literal) != FILE_MISSING;
    free(literal);
    free(folder);
    return exists;
}

static void try_item(void *context, const struct listed *item) {
    const struct attempt *attempt = context;
    const char *name = path_name(item->path);
    bool fits = text_equal(name, attempt->part) ||
                (pattern_matches_name(attempt->folded, item->folded) && !listing_is_litter(name) &&
                 !(attempt->deep && has_literal_match(attempt, item->path)));
    if (fits && ++attempt->search->visits <= MOST_VISITS)
        take(attempt->search, item->path, attempt->rest);
}

/* Adds the files below the folder `at` that match what is left of the pattern. */
static void match(struct search *search, const char *at, const char *pattern) {
    struct listings *listings = &search->locator->listings;
    bool deep = false;
    for (; text_starts_with(pattern, "**/") || text_equal(pattern, "**"); deep = true)
        pattern = pattern[2] ? pattern + 3 : "*";
    size_t length = strcspn(pattern, "/");
    const char *rest = pattern + length + strspn(pattern + length, "/");
    char *part = mem_copy(pattern, length), *literal = path_join(at, part);
    if (!deep && spelling_kind(listings, literal) != FILE_MISSING) {
        take(search, literal, rest);
    } else {
        struct listing *listing = listing_of(listings, at, deep);
        search->skip_outputs = search->skip_outputs || deep;
        for (size_t i = 0; i < listing->unlisted_count; i++)
            warn_left_out(search, listing->unlisted[i].path, listing->unlisted[i].why);
        char *folded = pattern_fold(part);
        listing_search(listing, folded, try_item, &(struct attempt){search, part, folded, rest, deep});
        free(folded);
    }
    free(literal);
    free(part);
}

static void match_from_root(struct search *search, const char *pattern) {
    size_t length = path_root_length(pattern);
    char *root = length ? mem_copy(pattern, length) : mem_string(".");
    match(search, root, pattern + length);
    free(root);
}

/* Braces stand for themselves where some name holds them, as the other signs do. */
static bool match_alternatives(struct search *search, const char *pattern) {
    match_from_root(search, pattern);
    if (search->found.count || search->excluded)
        return true;
    struct strings alternatives = {0};
    bool ok = pattern_expand(pattern, &alternatives);
    for (size_t i = 0; ok && alternatives.count > 1 && i < alternatives.count; i++)
        match_from_root(search, alternatives.items[i]);
    strings_free(&alternatives);
    return ok;
}

static bool find_many(struct search *search, const char *path, struct strings *found) {
    bool ok = true;
    if (search->only_pictures)
        match(search, path, "*");
    else
        ok = match_alternatives(search, path);
    strings_sort(&search->found);
    size_t count = search->found.count;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || !text_equal(search->found.items[i], search->found.items[i - 1]))
            strings_add(found, mem_string(search->found.items[i]));
    strings_free(&search->found);

    const struct place *place = search->request->place;
    if (!ok)
        return diag_error_at(search->diag, place, "the braces in %s pass the limit of %d choices; use fewer",
                             path, MOST_ALTERNATIVES);
    if (search->visits > MOST_VISITS || search->locator->listings.files > MOST_LISTED_FILES)
        return diag_error_at(search->diag, place,
                             "the pattern %s passes the limit of %d files searched; narrow it", path,
                             search->visits > MOST_VISITS ? MOST_VISITS : MOST_LISTED_FILES);
    if (count || search->excluded || pattern_finds_all(path))
        return true;
    if (search->only_pictures)
        return diag_error_at(search->diag, place, "the folder %s holds no images; put the frames in it",
                             path);
    return diag_error_at(search->diag, place,
                         "the pattern %s matches no files; check the extension and the folder, which is "
                         "relative to the manifest",
                         path);
}

static bool report_missing(struct listings *listings, const char *path, const struct place *place,
                           struct diag *diag) {
    char *full = path_join(listings->root, path);
    struct file_status status;
    int error = file_status(listings->host, full, &status);
    char *near = diag->errors < MOST_SUGGESTIONS ? spelling_near(listings, path) : NULL;
    if (error == EACCES || file_is_link(listings->host, full))
        diag_error_at(diag, place, "%s cannot be used, as %s", path, listing_problem(listings, full, error));
    else if (near)
        diag_error_at(diag, place, "%s does not exist; did you mean %s?", path, near);
    else if (text_starts_with(path, "http:") || text_starts_with(path, "https:"))
        diag_error_at(diag, place, "packgen reads no web addresses; download the file, and give its path");
    else
        diag_error_at(diag, place,
                      "%s does not exist; check the path, which is relative to the manifest and needs quotes "
                      "if it holds a #",
                      path);
    free(near);
    free(full);
    return false;
}

bool locate(struct locator *locator, struct locate_request *request, struct strings *found,
            struct diag *diag) {
    char *path = spelling_on_disk(&locator->listings, request->typed);
    enum file_kind kind = spelling_kind(&locator->listings, path);
    enum locate_what what = request->what;
    struct search search = {locator, request, .only_pictures = kind == FILE_FOLDER, .diag = diag};
    request->was_pattern = kind == FILE_MISSING && what >= LOCATE_MATCHES && pattern_has_signs(path);
    bool ok = true;
    if (kind == FILE_REGULAR || (kind == FILE_FOLDER && what == LOCATE_PACK))
        strings_add(found, mem_string(path));
    else if (request->was_pattern || (kind == FILE_FOLDER && what == LOCATE_STILLS))
        ok = find_many(&search, path, found);
    else if (kind == FILE_FOLDER)
        ok = diag_error_at(
            diag, request->place,
            what == LOCATE_MATCHES
                ? "%s is a folder; name a file in it, add /*.gif for an emoji of each file, or use `frames`"
                : "%s is a folder; name a file in it",
            path);
    else if (kind == FILE_OTHER)
        ok = diag_error_at(diag, request->place, "%s is not an ordinary file; name a file on disk", path);
    else
        ok = report_missing(&locator->listings, path, request->place, diag);
    free(path);
    return ok;
}

void locator_free(struct locator *locator) {
    listings_free(&locator->listings);
    strmap_free(&locator->told);
}
