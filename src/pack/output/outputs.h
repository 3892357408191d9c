/* The table of what a build writes: the zip, the data pack, and a folder for each plugin. To add an output,
 * give it a row in outputs.c and a file with its `write`. A plugin's settings go in plugin_settings.c. */
#pragma once

#include "pack/output/pack.h"

#define OUTPUT_ALWAYS (-1)

struct output {
    const char *name;     /* a plugin's folder among the outputs, and in templates/ */
    const char *title;    /* as its makers write it */
    int plugin;           /* the `enum plugin` that asks for it, or OUTPUT_ALWAYS */
    bool one_glyph;       /* a typed keyword can only stand for one glyph; see one_glyph.h */
    bool folder_for_pack; /* its files are all in one folder, which has the pack's name */
    bool sends_pack;      /* it sends Java players a resource pack with the emoji in it */
    bool draws_sprites;
    bool types_ids;     /* it has no keywords: players type the id between colons */
    bool is_pasted;     /* the plugin reads none of its files: the admin pastes them into its config */
    const char *reload; /* the command that makes it read its files; NULL if it needs a restart */

    const char *merging; /* for one that `sends_pack`, a message that says how it takes another pack in */

    /* Warns of what the plugin cannot show as the manifest asks. The studio runs it after each edit, so it
     * makes no files. NULL for an output that is not a plugin. */
    void (*check)(const struct pack *pack, struct diag *diag);

    /* Adds its files: a plugin's from its own folder, any other's from the output folder. Several run at
     * once, so it changes nothing that the pack holds. */
    void (*write)(struct fileset *files, const struct pack *pack, struct diag *diag);

    /* What draws an emoji in other plugins' text: in a tab list or a hologram, or else in a prefix. NULL for
     * an output that has no part in chat. */
    const char *(*spell)(struct arena *arena, const struct emoji *emoji, bool for_display);

    /* Whether a keyword works in it. NULL if all do. */
    bool (*types)(const struct emoji *emoji, const char *keyword);

    /* Whether another of packgen's packs may have this path on the server too. NULL if every path of its
     * files follows from the pack's name. */
    bool (*shares)(const struct pack_spec *spec, const char *path);

    /* The folders that the plugin may make for itself, from a server's root, the usual one first and NULL
     * last. NULL for an output that is not a plugin. */
    const char *const *homes;
    const char *below_home; /* where its files go in there: "", or a path that ends in "/" */
    const char
        *sign; /* for a mod with no folder of its own, the file that shows that it has run; else NULL */

    /* For one file that goes `below_home` in the world's folder: what follows the pack's name. Else NULL. */
    const char *world_file;

    permission_of *permission;   /* NULL for a plugin that checks the entry's `permission` */
    const char *open_permission; /* what it asks for an emoji that is open to all; NULL for nothing */
    const char *chat_permission; /* what it asks for before any emoji works in chat; NULL for nothing */
};

extern const struct output output_table[];
extern const size_t output_count;

const struct output *output_of_plugin(enum plugin plugin);

/* NULL if no row has that `name`. */
const struct output *output_named(const char *name);

/* The data pack's row. */
const struct output *output_of_world(void);

bool output_is_wanted(const struct output *output, const struct pack_spec *spec);

/* Runs the `check` of every plugin that the pack wants. */
void outputs_check(const struct pack *pack, struct diag *diag);

/* Adds the files of every output that the pack wants, with <name>.zip and <name>.zip.sha1 last. The rows'
 * `write` run at once, on at most `threads`; 0 is one a processor. Sets the pack's `sha1`. */
void outputs_write(struct host *host, int threads, struct fileset *files, struct pack *pack,
                   struct diag *diag);

/* The first wanted output that has `one_glyph`, or NULL. */
const struct output *outputs_with_one_glyph(const struct pack_spec *spec);

/* The same, but NULL too if another wanted plugin can stack pages for a keyword. */
const struct output *outputs_without_pages(const struct pack_spec *spec);

/* Whether one of the plugins, which are by `enum plugin`, has a `spell`; and whether one `sends_pack`. */
bool outputs_have_chat_plugin(const bool *plugins);
bool outputs_send_pack(const bool *plugins);

/* The first of the plugin's homes that a server's folder has, or NULL if the plugin has not run there. */
const char *output_find_home(struct host *host, const struct output *output, const char *server);

/* Adds the plugin's part of a build's `outputs` to `placed`, by path from the server's root. The bytes are
 * borrowed. `home` may be NULL for the usual one. */
void output_place(struct fileset *placed, const struct output *output, const struct fileset *outputs,
                  const char *home);

/* As output_place, for the file that goes into the world. `world` may be NULL for the usual one. */
void output_place_in_world(struct fileset *placed, const struct pack_spec *spec,
                           const struct fileset *outputs, const char *world);
