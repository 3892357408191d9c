#include "pack/output/textures.h"

#include "game/releases/overlays.h"

void textures_write_glyphs(struct fileset *files, const struct pack *pack, const char *textures_folder) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        for (int page = 0, count = emoji_picture_count(emoji); page < count; page++)
            fileset_put(files, buffer_bytes(&emoji_picture(emoji, page)->png), "%s/%s", textures_folder,
                        emoji_file(&files->arena, emoji, page));
    }
}

void textures_write_sprites(struct fileset *files, const struct pack *pack, const char *textures_folder) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        if (!emoji_is_sprite(emoji))
            continue;
        const char *file = emoji_sprite_file(&files->arena, emoji);
        fileset_put(files, buffer_bytes(&emoji->sheet->sprite), "%s/%s", textures_folder, file);
        fileset_put(files, buffer_bytes(&emoji->sheet->sprite_mcmeta), "%s/%s.mcmeta", textures_folder, file);
    }
}

void textures_write(struct fileset *files, const struct pack *pack, const char *textures_folder) {
    textures_write_glyphs(files, pack, textures_folder);
    textures_write_sprites(files, pack, textures_folder);
}

void textures_write_stills(struct fileset *files, const struct pack *pack, const char *namespace) {
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        for (int page = 0, count = emoji_picture_count(emoji); page < count; page++)
            if (emoji_picture(emoji, page)->still.size)
                fileset_put(files, buffer_bytes(&emoji_picture(emoji, page)->still), STILLS_OVERLAY "/%s",
                            emoji_texture(&files->arena, namespace, emoji, page));
    }
}
