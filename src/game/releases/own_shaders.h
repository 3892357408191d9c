/* packgen's own text shaders, as files of a pack. */
#pragma once

#include "base/util/fileset.h"
#include "base/util/json.h"
#include "game/glsl/tokens.h"
#include "game/releases/releases.h"

#define SHADER_FOLDER "assets/minecraft/shaders"
#define CORE_FOLDER SHADER_FOLDER "/core"
#define SHADER_INCLUDE SHADER_FOLDER "/include/packgen.glsl"

/* What each stage calls in packgen.glsl. A fragment stage usually gets there by the macro packgen_texture. */
#define SHADER_ENTRY_POINT "packgen_play"
#define FRAGMENT_ENTRY_POINT "packgen_sample"

/* The usual path of a text program's file, whose `ending` is ".vsh", ".fsh" or ".json". */
const char *shader_path(struct arena *arena, const struct release *release, enum text_kind kind,
                        const char *ending);

const char *stage_ending(enum stage stage);

struct bytes own_shader_stage(const struct release *release, enum text_kind kind, enum stage stage);

/* The stage for a program of any of the game's names, such as "rendertype_text_intensity". The arena owns it.
 */
struct bytes own_shader_for(struct arena *arena, const struct release *release, const char *name,
                            enum stage stage);

/* A stand-in for the game's own stage, to read and not to run: it has the same inputs and outputs, and does
 * not import packgen.glsl. The arena owns it. */
struct bytes own_shader_as_games(struct arena *arena, const struct release *release, const char *name,
                                 enum stage stage);

/* The program's .json, owned by the arena. */
struct bytes own_shader_json(struct arena *arena, const struct release *release, enum text_kind kind);

/* Whether the file is a stage or a .json of packgen's, for any release and of any version, though it may have
 * been minified. */
bool own_shader_is(const struct file *file);

/* Whether the path lies in an overlay that own_shaders_write makes. */
bool own_shaders_overlay_holds(const char *path);

/* Whether the text of packgen.glsl starts at `index`. It ends with the conditional that opens there. */
bool own_shaders_include_starts(const struct tokens *tokens, size_t index);

/* Adds SHADER_INCLUDE. */
void own_shaders_write_include(struct fileset *files);

/* Adds the shaders of every release, and lists their overlays in `meta` as overlays_add does. */
void own_shaders_write(struct fileset *files, json_t *meta, bool open_ended);
