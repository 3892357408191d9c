/* Which of the files that a font may name are the game's own. */
#pragma once

enum game_has { GAME_LACKS, GAME_MAY_HAVE, GAME_HAS };

/* `path` starts with "assets/". The game has thousands of textures, so for most folders this only says that
 * it may have the file. */
enum game_has game_has_asset(const char *path);
