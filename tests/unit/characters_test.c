/* The rule that a character which a player may have seen never shows another picture.
 *
 * Two admins work at random on copies of one project, and share a server. Each picture has a number that no
 * other has, which its entry gives as its `ascent`. After every step the server's config is read as the
 * plugin would read it, and each character must show what it first showed, or nothing. An emoji that is there
 * must also still have its first character. */
#include "base/util/memory_host.h"
#include "game/releases/pack_zip.h"
#include "pack/pipeline/deploy.h"
#include "pack/pipeline/publish.h"
#include "pack/pipeline/sheet_memory.h"
#include "studio/requests/studio.h"
#include "support/gif_maker.h"
#include "support/random.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#define STEPS 40 /* in one story */
#define USUAL_STORIES 50
#define MOST_LISTED 6
#define MOST_PICTURES (2 * STEPS + 2)
#define SERVER_CONFIG "/server/plugins/CraftEngine/resources/%s/configuration/animated_images.yml"

static const char *const names[] = {"cat", "dog", "fire", "wave", "ocean"};
static const char *const pack_names[] = {"emoji", "party"};

/* A large picture is noise, which takes several glyphs at its full size. */
enum { SMALL_SIDE = 2, LARGE_SIDE = 200, LARGE_FRAMES = 7 };

struct listing {
    int picture, size;
    struct bytes gif;
    bool is_large;
    const char *name, *file, *was;
    bool is_named; /* by a `name` key, and not by its file */
};

struct admin {
    const char *folder, *pack_name;
    struct listing list[2 * MOST_LISTED];
    size_t count;
    bool has_had[MOST_PICTURES];
    bool is_built;    /* the lock file has seen the manifest as it is */
    int known_change; /* the latest change to the server that the lock file has seen */
    struct sheet_memory *sheets;
};

struct tally {
    int steps, deploys, refusals, uploads, merges, characters;
};

struct story {
    struct random random;
    struct host *host;
    struct admin admins[2];
    int pictures, new_names, changes;
    struct strmap first_shown; /* a character, to the number of its picture */
    bool is_live[MOST_PICTURES];
    bool has_large_pictures; /* they take most of the time */
    /* It was renamed without `was`, or edited before a build had seen it; or a lock file was lost. */
    bool may_lose_characters[MOST_PICTURES];
    const char *first_character[MOST_PICTURES];
    struct tally *tally;
    struct buffer log;
    struct arena arena;
};

static void expect(const struct story *story, bool holds, const char *fault) {
    if (!holds)
        fputs(buffer_string(&story->log), stderr);
    REQUIRE(holds, "%s", fault);
}

static int pick(struct story *story, size_t count) {
    return random_between(&story->random, 0, (int)count - 1);
}

static const char *path_of(struct story *story, const struct admin *admin, const char *name) {
    return arena_format(&story->arena, "%s/%s", admin->folder, name);
}

static void put(struct story *story, const char *path, struct bytes contents) {
    assert_int_equal(file_write_with_folders(story->host, path, contents, WRITE_QUICK), 0);
}

/* NULL if there is no such file. */
static const char *text_at(struct story *story, const char *path) {
    struct buffer text = {0};
    int error = file_read(story->host, path, MIB, &text);
    const char *kept = arena_keep(&story->arena, buffer_take(&text));
    return error ? NULL : kept;
}

/* The project */

/* No two results are the same. */
static struct bytes draw(struct story *story, bool is_large) {
    int side = is_large ? LARGE_SIDE : SMALL_SIDE;
    union pixel colors[256];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i].word = random_next(&story->random);
    uint8_t *indexes = arena_alloc(&story->arena, (size_t)side, (size_t)side);
    struct buffer gif = {0};
    struct gif_maker *maker =
        gif_maker_begin(&gif, side, side, (struct gif_palette){colors, COUNT_OF(colors)});
    for (int frame = 0; frame < (is_large ? LARGE_FRAMES : 1); frame++) {
        for (int i = 0; i < side * side; i++)
            indexes[i] = (uint8_t)random_next(&story->random);
        gif_maker_add(maker, &(struct gif_frame){.indexes = indexes, .centiseconds = 10});
    }
    gif_maker_end(maker);
    size_t size = gif.size;
    return (struct bytes){arena_keep(&story->arena, buffer_take(&gif)), size};
}

static void write_picture(struct story *story, const struct admin *admin, const struct listing *listing) {
    put(story, path_of(story, admin, listing->file), listing->gif);
}

static void write_manifest(struct story *story, struct admin *admin) {
    struct buffer text = {0};
    buffer_format(&text, "pack: {name: %s}\nanimations:\n", admin->pack_name);
    for (const struct listing *at = admin->list; at < admin->list + admin->count; at++) {
        buffer_format(&text, "  - {gif: %s, size: %d, colors: lossless, ascent: %d%s%s%s%s}\n", at->file,
                      at->size, -at->picture, at->is_named ? ", name: " : "", at->is_named ? at->name : "",
                      at->was ? ", was: " : "", at->was ? at->was : "");
        admin->has_had[at->picture] = true;
    }
    put(story, path_of(story, admin, "manifest.yml"), buffer_bytes(&text));
    buffer_format(&story->log, "%s", strchr(buffer_string(&text), '\n') + strlen("\nanimations:\n"));
    buffer_free(&text);
    admin->is_built = false;
}

static bool is_listed(const struct admin *admin, const char *name, const char *file) {
    for (size_t i = 0; i < admin->count; i++)
        if (text_equal(admin->list[i].name, name) || text_equal(admin->list[i].file, file))
            return true;
    return false;
}

/* Names come back often. But to put another picture under a name before a build has seen that name go is how
 * an admin replaces an emoji's picture on purpose. */
static const char *free_name(struct story *story, const struct admin *admin) {
    const char *name = names[pick(story, COUNT_OF(names))];
    return admin->is_built && !is_listed(admin, name, arena_format(&story->arena, "%s.gif", name))
               ? name
               : arena_format(&story->arena, "new%d", ++story->new_names);
}

static struct listing new_listing(struct story *story, const char *name, bool has_folder) {
    int picture = ++story->pictures;
    return (struct listing){picture, SMALL_SIDE, draw(story, false), .name = name,
                            .file = has_folder ? arena_format(&story->arena, "in%d/%s.gif", picture, name)
                                               : arena_format(&story->arena, "%s.gif", name)};
}

/* The server */

static void check_server(struct story *story) {
    bool has_first_character[MOST_PICTURES] = {0};
    memset(story->is_live, 0, sizeof story->is_live);
    for (size_t i = 0; i < COUNT_OF(pack_names); i++) {
        const char *at = text_at(story, arena_format(&story->arena, SERVER_CONFIG, pack_names[i]));
        while (at && (at = strstr(at, "    ascent: "))) {
            size_t picture = (size_t)-strtol(at + strlen("    ascent: "), NULL, 10), first = picture;
            at = strstr(at, "    char: ");
            assert_non_null(at);
            const char *character = arena_format(&story->arena, "%.*s", (int)strcspn(at, "\n"), at);
            story->tally->characters += !strmap_get(&story->first_shown, character, &first);
            expect(story, first == picture,
                   arena_format(&story->arena, "%s showed %zu, and now %zu", character, first, picture));
            strmap_put(&story->first_shown, character, picture);
            story->is_live[picture] = true;
            if (!story->first_character[picture])
                story->first_character[picture] = character;
            has_first_character[picture] |= text_equal(story->first_character[picture], character);
        }
    }
    for (int picture = 1; picture <= story->pictures; picture++)
        expect(story,
               !story->is_live[picture] || has_first_character[picture] ||
                   story->may_lose_characters[picture],
               arena_format(&story->arena, "%d has lost its character", picture));
}

static struct build_options options_for(struct story *story, const struct admin *admin) {
    return (struct build_options){.manifest_path = path_of(story, admin, "manifest.yml"),
                                  .output_folder = path_of(story, admin, "dist"),
                                  .memory = admin->sheets};
}

static void log_messages(struct story *story, struct diag *diag) {
    for (size_t i = 0; i < diag->count; i++)
        buffer_format(&story->log, "    %.150s\n",
                      (char *)arena_keep(&story->arena, message_words(diag->items[i].message, NULL)));
    diag_free(diag);
}

/* Steps */

static void build(struct story *story, struct admin *admin) {
    struct build made;
    struct diag diag = {0};
    const struct build_options options = options_for(story, admin);
    admin->is_built =
        build_make(story->host, &made, &options, &diag) && publish(&made, options.output_folder, &diag);
    buffer_format(&story->log, "  %s\n", admin->is_built ? "built" : "not built");
    log_messages(story, &diag);
    build_free(&made);
}

static void deploy_as(struct story *story, struct admin *admin, bool replace) {
    struct build made;
    struct diag diag = {0};
    struct deployment deployment = {"/server", .replace = replace};
    const struct build_options options = options_for(story, admin);
    bool was_live[MOST_PICTURES];
    memcpy(was_live, story->is_live, sizeof was_live);
    bool ok = deploy(story->host, &deployment, &made, &options, &diag);
    buffer_format(&story->log, "  %s\n", ok ? "deployed" : "refused");
    log_messages(story, &diag);
    check_server(story);
    for (int picture = 1; picture <= story->pictures; picture++) {
        bool may_go = ok && (replace || admin->has_had[picture]);
        expect(story, may_go || !was_live[picture] || story->is_live[picture], "a live emoji is lost");
        admin->has_had[picture] = admin->has_had[picture] || (ok && story->first_character[picture]);
    }
    for (size_t i = 0; ok && i < admin->count; i++)
        expect(story, story->is_live[admin->list[i].picture], "an emoji is not deployed");
    admin->is_built = admin->is_built || ok;
    admin->known_change = ok ? ++story->changes : admin->known_change;
    story->tally->deploys += ok;
    story->tally->refusals += !ok;
    deployment_free(&deployment);
    build_free(&made);
}

static void deploy_plainly(struct story *story, struct admin *admin) {
    deploy_as(story, admin, false);
}

static void deploy_replacing(struct story *story, struct admin *admin) {
    deploy_as(story, admin, true);
}

static void add(struct story *story, struct admin *admin) {
    if (admin->count >= MOST_LISTED)
        return;
    struct listing *listing = &admin->list[admin->count];
    *listing = new_listing(story, free_name(story, admin), random_one_in(&story->random, 2));
    admin->count++;
    write_picture(story, admin, listing);
    write_manifest(story, admin);
}

static void remove_one(struct story *story, struct admin *admin) {
    if (admin->count < 2)
        return;
    struct listing *listing = &admin->list[pick(story, admin->count)];
    *listing = admin->list[--admin->count];
    write_manifest(story, admin);
}

/* One emoji goes, and another comes with a file of the same name. */
static void displace(struct story *story, struct admin *admin) {
    struct listing *listing = &admin->list[pick(story, admin->count)];
    *listing = new_listing(story, listing->name, true);
    write_picture(story, admin, listing);
    write_manifest(story, admin);
}

static void rename_one(struct story *story, struct admin *admin) {
    struct listing *listing = &admin->list[pick(story, admin->count)];
    const char *name = free_name(story, admin);
    listing->was = admin->is_built && !random_one_in(&story->random, 4) ? listing->name : NULL;
    story->may_lose_characters[listing->picture] |= !listing->was;
    listing->name = name;
    listing->is_named = true;
    write_manifest(story, admin);
}

static void resize(struct story *story, struct admin *admin) {
    struct listing *listing = &admin->list[pick(story, admin->count)];
    if (!listing->is_large && story->has_large_pictures) {
        story->may_lose_characters[listing->picture] |= !admin->is_built;
        listing->is_large = true;
        listing->gif = draw(story, true);
        write_picture(story, admin, listing);
    }
    listing->size = listing->size == LARGE_SIDE ? SMALL_SIDE : LARGE_SIDE;
    write_manifest(story, admin);
}

static void retouch(struct story *story, struct admin *admin) {
    struct listing *listing = &admin->list[pick(story, admin->count)];
    story->may_lose_characters[listing->picture] |= !admin->is_built;
    listing->gif = draw(story, listing->is_large);
    write_picture(story, admin, listing);
    write_manifest(story, admin);
}

static void rename_pack(struct story *story, struct admin *admin) {
    admin->pack_name = pack_names[pick(story, COUNT_OF(pack_names))];
    write_manifest(story, admin);
}

static void lose_dist(struct story *story, struct admin *admin) {
    folder_remove(story->host, path_of(story, admin, "dist"));
}

static void lose_lock(struct story *story, struct admin *admin) {
    file_remove(story->host, path_of(story, admin, "manifest.lock"));
    admin->known_change = -1;
    for (int picture = 1; picture <= story->pictures; picture++)
        story->may_lose_characters[picture] = true;
    admin->is_built = false;
    lose_dist(story, admin);
}

static struct admin *other_than(struct story *story, const struct admin *admin) {
    return &story->admins[admin == story->admins];
}

static void take_listing(struct story *story, struct admin *admin, const struct listing *theirs) {
    admin->list[admin->count++] = *theirs;
    write_picture(story, admin, theirs);
}

static void learn_from(struct admin *admin, const struct admin *other) {
    for (size_t i = 0; i < MOST_PICTURES; i++)
        admin->has_had[i] = admin->has_had[i] || other->has_had[i];
}

/* A new branch from the other admin's work. */
static void branch(struct story *story, struct admin *admin) {
    const struct admin *other = other_than(story, admin);
    const char *lock = text_at(story, path_of(story, other, "manifest.lock"));
    if (!lock)
        return;
    admin->count = 0;
    admin->pack_name = other->pack_name;
    for (size_t i = 0; i < other->count; i++)
        take_listing(story, admin, &other->list[i]);
    write_manifest(story, admin);
    put(story, path_of(story, admin, "manifest.lock"), bytes_of_string(lock));
    memcpy(admin->has_had, other->has_had, sizeof admin->has_had);
    admin->is_built = other->is_built;
    admin->known_change = other->known_change;
}

/* Where the manifests disagree, either side may win. The lock file is left with its conflict, either way
 * round.
 */
static void merge(struct story *story, struct admin *admin) {
    const struct admin *other = other_than(story, admin);
    if (!admin->is_built || !other->is_built)
        return;
    bool is_reversed = random_one_in(&story->random, 2), prefers_theirs = random_one_in(&story->random, 2);
    const struct admin own = *admin,
                       *sides[] = {prefers_theirs ? other : &own, prefers_theirs ? &own : other};
    bool is_taken[MOST_PICTURES] = {0};
    admin->count = 0;
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (const struct listing *at = sides[side]->list; at < sides[side]->list + sides[side]->count;
             at++) {
            if (is_taken[at->picture] || is_listed(admin, at->name, at->file) || admin->count > MOST_LISTED)
                continue;
            is_taken[at->picture] = true;
            take_listing(story, admin, at);
        }
    }
    write_manifest(story, admin);
    const char *path = path_of(story, admin, "manifest.lock"), *ours = text_at(story, path),
               *theirs = text_at(story, path_of(story, other, "manifest.lock"));
    put(story, path,
        bytes_of_string(arena_format(&story->arena, "<<<<<<< HEAD\n%s=======\n%s>>>>>>> other\n",
                                     is_reversed ? theirs : ours, is_reversed ? ours : theirs)));
    learn_from(admin, other);
    admin->known_change = other->known_change > own.known_change ? other->known_change : own.known_change;
    story->tally->merges++;
}

/* The studio */

struct visit {
    struct story *story;
    struct studio *studio;
    const char *revision;
    struct bytes body; /* of the last reply */
};

static bool ask(struct visit *visit, const char *method, const char *path, struct bytes body) {
    struct reply reply = {0};
    struct arena *arena = &visit->story->arena;
    studio_answer(visit->studio, &(struct request){method, path, body}, &reply);
    json_t *state = json_loads(buffer_string(&reply.body), 0, NULL);
    if (json_get_string(state, "revision"))
        visit->revision = arena_format(arena, "%s", json_get_string(state, "revision"));
    json_decref(state);
    visit->body.size = reply.body.size;
    visit->body.data = arena_keep(arena, buffer_take(&reply.body));
    return reply.status == 200;
}

static bool post(struct visit *visit, const char *path, const char *members) {
    return ask(visit, "POST", path,
               bytes_of_string(
                   arena_format(&visit->story->arena, "{\"revision\":\"%s\"%s}", visit->revision, members)));
}

/* A panel cannot refuse a zip, so only an admin who has seen the latest deploy unpacks one, and not beside a
 * pack of the other name. */
static void download(struct visit *visit, struct admin *admin) {
    struct story *story = visit->story;
    const char *other_pack = pack_names[admin->pack_name == pack_names[0]];
    if (!post(visit, "/api/download/server", "") || admin->known_change != story->changes ||
        text_at(story, arena_format(&story->arena, SERVER_CONFIG, other_pack)))
        return;
    struct fileset files = {0};
    struct diag diag = {0};
    assert_true(pack_zip_read(visit->body, &files, &(struct zip_oddities){0}, &diag));
    for (size_t i = 0; i < files.count; i++)
        put(story, arena_format(&story->arena, "/server/%s", files.files[i].path), files.files[i].bytes);
    fileset_free(&files);
    buffer_add_string(&story->log, "  unpacked\n");
    admin->known_change = ++story->changes;
    story->tally->uploads++;
    check_server(story);
}

static void drop_picture(struct visit *visit, struct admin *admin) {
    struct story *story = visit->story;
    const struct listing listing =
        new_listing(story, arena_format(&story->arena, "drop%d", story->pictures), false);
    assert_true(ask(visit, "POST", arena_format(&story->arena, "/api/upload/%s", listing.file), listing.gif));
    /* The entries that were there have an `ascent` of their own. */
    assert_true(post(visit, "/api/add", arena_format(&story->arena, ",\"files\":[\"%s\"]", listing.file)));
    assert_true(post(visit, "/api/edit",
                     arena_format(&story->arena, ",\"ids\":[\"defaults\"],\"changes\":{\"ascent\":\"%d\"}",
                                  -listing.picture)));
    admin->has_had[listing.picture] = true;
}

/* Drops a picture, downloads the pack, and takes the picture back; then perhaps the same again. */
static void download_and_undo(struct story *story, struct admin *admin) {
    struct diag diag = {0};
    struct visit visit = {
        story,
        .studio = studio_open(&(struct studio_options){story->host, admin->folder, .run = "run"}, &diag)};
    assert_true(visit.studio && ask(&visit, "GET", "/api/state", bytes_of_string("")));
    for (int round = random_between(&story->random, 1, 2); round > 0; round--) {
        drop_picture(&visit, admin);
        download(&visit, admin);
        assert_true(post(&visit, "/api/undo", "") && post(&visit, "/api/undo", ""));
        if (random_one_in(&story->random, 2))
            assert_true(post(&visit, "/api/save", ""));
    }
    studio_close(visit.studio);
    /* A download saves, so the manifest may still list the picture. */
    write_manifest(story, admin);
}

static const struct {
    const char *name;
    void (*take)(struct story *story, struct admin *admin);
    int weight;
    bool is_edit; /* a build mostly follows */
} steps[] = {
    {"adds", add, 6, true},
    {"removes", remove_one, 3, true},
    {"displaces", displace, 1, true},
    {"renames", rename_one, 3, true},
    {"resizes", resize, 3, true},
    {"retouches", retouch, 1, true},
    {"renames the pack", rename_pack, 1, true},
    {"merges", merge, 5, true},
    {"branches", branch, 1, false},
    {"loses dist", lose_dist, 2, false},
    {"loses the lock file", lose_lock, 1, false},
    {"deploys", deploy_plainly, 8, false},
    {"deploys with --replace", deploy_replacing, 2, false},
    {"downloads and undoes", download_and_undo, 2, true},
};

static void take_step(struct story *story) {
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        total += steps[i].weight;
    size_t chosen = 0;
    for (int left = pick(story, (size_t)total); (left -= steps[chosen].weight) >= 0;)
        chosen++;
    struct admin *admin = &story->admins[pick(story, 2)];
    buffer_format(&story->log, "%s %s\n", admin->folder, steps[chosen].name);
    steps[chosen].take(story, admin);
    if (steps[chosen].is_edit && !admin->is_built && !random_one_in(&story->random, 4))
        build(story, admin);
    check_server(story);
    story->tally->steps++;
}

static void play(int seed, struct tally *tally) {
    struct story story = {
        {(uint64_t)seed}, memory_host_new(NULL), .has_large_pictures = seed % 4 == 0, .tally = tally};
    buffer_format(&story.log, "story %d\n", seed);
    for (size_t i = 0; i < COUNT_OF(story.admins); i++)
        story.admins[i] = (struct admin){i ? "/bo" : "/al", pack_names[0], .sheets = sheet_memory_new()};
    assert_int_equal(folder_make(story.host, "/server/plugins/CraftEngine"), 0);
    add(&story, story.admins);
    build(&story, story.admins);
    branch(&story, &story.admins[1]);
    for (int step = 0; step < STEPS; step++)
        take_step(&story);
    for (size_t i = 0; i < COUNT_OF(story.admins); i++)
        sheet_memory_free(story.admins[i].sheets);
    memory_host_free(story.host);
    strmap_free(&story.first_shown);
    buffer_free(&story.log);
    arena_free(&story.arena);
}

/* In the environment, CHARACTER_STORIES asks for a longer run, and CHARACTER_SEED for another first story. */
static void no_character_shows_another_picture(void **state) {
    (void)state;
    const char *asked = getenv("CHARACTER_STORIES"), *start = getenv("CHARACTER_SEED");
    int stories = asked ? (int)strtol(asked, NULL, 10) : USUAL_STORIES;
    int first = start ? (int)strtol(start, NULL, 10) : 1;
    struct tally tally = {0};
    for (int seed = first; seed < first + stories; seed++)
        play(seed, &tally);
    printf("%d steps: %d deploys, %d refused, %d zips unpacked, %d merges, %d characters\n", tally.steps,
           tally.deploys, tally.refusals, tally.uploads, tally.merges, tally.characters);
    /* A program that refused everything would keep the rule too. */
    assert_true(tally.deploys > tally.refusals && tally.refusals > stories / 2);
    assert_true(tally.uploads > stories / 2 && tally.merges > stories);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_character_shows_another_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
