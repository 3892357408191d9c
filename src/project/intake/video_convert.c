#include "project/intake/video_convert.h"

#include "base/util/arena.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "picture/codec/formats.h"
#include "picture/codec/image_file.h"
#include "picture/codec/video.h"
#include "project/intake/probe.h"

#include <errno.h>
#include <string.h>

/* A video of this size may take minutes to convert, so its frames are counted first. */
#define LEAST_COUNTED_BYTES (MIB / 4)

struct conversion {
    struct host *host;
    const char *video, *temporary; /* absolute, so that ffmpeg takes neither for an option or an address */
    struct buffer contents;
    const char *complaint; /* ffmpeg's, of its last attempt */
    struct arena arena;
};

char *video_apng_path(const char *video) {
    return path_with_ending(video, ".apng");
}

static const char *last_line(const struct buffer *messages, struct arena *arena) {
    const char *text = buffer_string(messages), *end = text + strlen(text);
    while (end > text && strchr(" \r\n.", end[-1]))
        end--;
    const char *start = end;
    while (start > text && !strchr("\r\n", start[-1]) && end - start < 300)
        start--;
    return start == end ? MESSAGE("it gave no reason")
                        : arena_keep(arena, mem_copy(start, (size_t)(end - start)));
}

/* Runs the command quietly, and stops it just past the limits of a picture. */
static int run(struct conversion *self, const struct strings *command) {
    /* ffmpeg goes by a file's contents, and a playlist that starts like a video can name other files and
     * addresses. */
    const char *before[] = {
        "-nostdin", "-v", "error", "-y", "-format_whitelist", "mov,matroska", "-protocol_whitelist", "file"};
    const char *after[] = {"-frames:v", arena_format(&self->arena, "%d", MAX_FRAMES + 1), "-fs",
                           arena_format(&self->arena, "%zu", MAX_IMAGE_BYTES + 1)};
    const char **words =
        arena_alloc(&self->arena, command->count + COUNT_OF(before) + COUNT_OF(after) + 1, sizeof *words);
    size_t count = 0;
    for (size_t i = 0; i < command->count; i++) {
        for (size_t k = 0; i == 1 && k < COUNT_OF(before); k++)
            words[count++] = before[k];
        for (size_t k = 0; i + 1 == command->count && k < COUNT_OF(after); k++)
            words[count++] = after[k];
        words[count++] = command->items[i];
    }
    struct program_result result = {0};
    int error = host_run_program(self->host, words, &result);
    self->complaint = error ? file_problem(error) : last_line(&result.messages, &self->arena);
    buffer_free(&result.messages);
    return error ? error : result.status ? EIO : 0;
}

/* Has ffmpeg list the frames without decoding them, a line each. If it fails, converting will say why. */
static bool has_too_many_frames(struct conversion *self) {
    const char *words[] = {"ffmpeg", "-i",   self->video, "-map",     "0:v:0",
                           "-c",     "copy", "-f",        "framecrc", self->temporary};
    struct strings command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        strings_add(&command, mem_string(words[i]));
    struct buffer list = {0};
    int frames = 0;
    if (!run(self, &command) && !file_read(self->host, self->temporary, MAX_IMAGE_BYTES, &list))
        for (const char *line = buffer_string(&list); (line = strchr(line, '\n')); line++)
            frames += line[1] == '0';
    buffer_free(&list);
    strings_free(&command);
    return frames > MAX_FRAMES;
}

static int make_draft(struct conversion *self, struct diag *diag) {
    if (self->contents.size >= LEAST_COUNTED_BYTES && has_too_many_frames(self)) {
        diag_error(diag, "the video passes the limit of 10,000 frames; cut out the part that you want");
        return EFBIG;
    }
    int error = EIO;
    struct strings command = {0};
    for (int attempt = 0; error == EIO && video_command(buffer_bytes(&self->contents), self->video,
                                                        self->temporary, attempt, &command);
         attempt++) {
        error = run(self, &command);
        strings_free(&command);
    }
    if (error == ENOENT) {
        diag_error(diag,
                   "a video needs ffmpeg, which is not on the PATH; install it and use `packgen add`, or "
                   "drop the video on `packgen studio`");
    } else if (error) {
        diag_error(diag, "ffmpeg could not convert it (%s); export it as GIF, or download it again",
                   self->complaint);
    } else {
        struct probe probe = probe_file(self->host, self->temporary);
        error = probe.kind == PROBE_PICTURE ? 0 : EINVAL;
        if (error)
            diag_error(diag, "ffmpeg made no picture of it that packgen can use: %s",
                       probe.problem ? probe.problem : MESSAGE("it is still a video"));
        free(probe.problem);
    }
    return error;
}

static int convert(struct conversion *self, const char *video, const char *apng, struct diag *diag) {
    struct arena *arena = &self->arena;
    const char *folder = arena_keep(arena, file_real_path(self->host, arena_keep(arena, path_folder(apng))));
    self->video = arena_keep(arena, file_real_path(self->host, video));
    if (!image_file_read(self->host, video, &self->contents, diag))
        return EINVAL;
    if (!format_is_video(format_of_content(buffer_bytes(&self->contents)))) {
        diag_error(diag, "this is not an MP4, WebM or AVIF video; export it as GIF");
        return EINVAL;
    }
    int error = folder && self->video ? folder_check_writable(self->host, folder) : ENOTDIR;
    if (!error) {
        XXH64_hash_t name = XXH3_64bits(apng, strlen(apng));
        self->temporary = arena_keep(
            arena, path_join(folder, arena_format(arena, ".packgen-%016llx.apng", (unsigned long long)name)));
        file_remove(self->host, self->temporary);
        int failure = make_draft(self, diag);
        error = failure ? 0 : file_move(self->host, self->temporary, apng);
        file_remove(self->host, self->temporary);
        if (failure)
            return failure;
    }
    if (error)
        diag_error(diag, "cannot write %s: %s", apng, file_problem(error));
    return error ? EIO : 0;
}

int video_convert(struct host *host, const char *video, const char *apng, struct diag *diag) {
    struct conversion self = {.host = host};
    int error = convert(&self, video, apng, diag);
    buffer_free(&self.contents);
    arena_free(&self.arena);
    return error;
}
