/* ffmpeg writes two drafts in one run: the frames as an APNG without compression, as its own compression
 * takes ten times as long as the decoding, and a list of the video's frames, which gives the time of the
 * last. */
#include "project/intake/video_convert.h"

#include "base/util/arena.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "picture/codec/apng_encode.h"
#include "picture/codec/formats.h"
#include "picture/codec/image_file.h"
#include "picture/codec/video.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

/* A video of this size may take minutes to convert, so its frames are counted first. */
#define LEAST_COUNTED_BYTES MIB

#define MOST_STREAMS 4 /* an AVIF has its frames and a cover, each with its alpha */

struct conversion {
    struct host *host;
    const char *video, *draft, *list; /* absolute, so that ffmpeg takes none for an option or an address */
    struct buffer contents;
    const char *complaint; /* ffmpeg's, of its last attempt */
    struct arena arena;
};

/* What the list tells of one stream. Times are in its ticks. */
struct stream {
    int frames;
    double tick_us, start, end;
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

/* Ends a command with its last output, which stops just past the limits of a picture. */
static void add_output(struct strings *words, const char *path) {
    strings_add(words, mem_string("-frames:v"));
    strings_add(words, mem_format("%d", MAX_FRAMES + 1));
    strings_add(words, mem_string("-fs"));
    strings_add(words, mem_format("%zu", MAX_IMAGE_BYTES + 1));
    strings_add(words, mem_string(path));
}

/* Runs the command quietly, with the list as its first output. Frees the command. */
static int run(struct conversion *self, struct strings *command) {
    const char *listing[] = {"-nostdin", "-v",   "error", "-y",       "-map",    "0:v",
                             "-c",       "copy", "-f",    "framecrc", self->list};
    const char **words = arena_alloc(&self->arena, command->count + COUNT_OF(listing) + 1, sizeof *words);
    for (size_t i = 0, count = 0; i < command->count; i++) {
        words[count++] = command->items[i];
        for (size_t k = 0; text_equal(command->items[i], self->video) && k < COUNT_OF(listing); k++)
            words[count++] = listing[k];
    }
    struct program_result result = {0};
    int error = host_run_program(self->host, words, &result);
    self->complaint = error ? file_problem(error) : last_line(&result.messages, &self->arena);
    buffer_free(&result.messages);
    strings_free(command);
    return error ? error : result.status ? EIO : 0;
}

/* Reads the numbers at the start of a line, which each have one sign after them. */
static void read_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = (double)strtoll(text, &end, 10);
        text = *end && *end != '\n' ? end + 1 : "";
    }
}

/* A line is "#tb STREAM: TOP/BOTTOM" for the length of a tick, or "STREAM, DTS, PTS, DURATION, ...". */
static void read_line(const char *line, struct stream *streams) {
    bool is_tick = text_starts_with(line, "#tb ");
    double numbers[4];
    read_numbers(line + (is_tick ? 4 : 0), numbers, COUNT_OF(numbers));
    if ((*line == '#' && !is_tick) || numbers[0] < 0 || numbers[0] >= MOST_STREAMS)
        return;
    struct stream *stream = &streams[(int)numbers[0]];
    if (is_tick) {
        stream->tick_us = numbers[2] > 0 ? 1e6 * numbers[1] / numbers[2] : 0;
    } else if (numbers[2] >= 0) { /* earlier frames were cut off, and are only there for decoding */
        stream->start = !stream->frames++ || numbers[2] < stream->start ? numbers[2] : stream->start;
        stream->end = numbers[2] + numbers[3] > stream->end ? numbers[2] + numbers[3] : stream->end;
    }
}

/* The stream with the most frames. All zero if there is no list. */
static struct stream read_list(const struct conversion *self) {
    struct stream streams[MOST_STREAMS] = {{0}}, longest = {0};
    struct buffer list = {0};
    file_read(self->host, self->list, MAX_IMAGE_BYTES, &list);
    for (const char *line = buffer_string(&list), *end; (end = strchr(line, '\n')); line = end + 1)
        read_line(line, streams);
    buffer_free(&list);
    for (size_t i = 0; i < MOST_STREAMS; i++)
        longest = streams[i].frames > longest.frames ? streams[i] : longest;
    return longest;
}

static int make_drafts(struct conversion *self, struct diag *diag) {
    struct bytes video = buffer_bytes(&self->contents);
    struct strings command = {0};
    if (video.size >= LEAST_COUNTED_BYTES) {
        video_input(self->video, "", &command);
        run(self, &command);
    }
    int error = EIO;
    for (int attempt = 0; error == EIO && read_list(self).frames <= MAX_FRAMES; attempt++) {
        command = (struct strings){0};
        if (!video_command(video, self->video, attempt, &command))
            break;
        strings_add(&command, mem_string("-compression_level"));
        strings_add(&command, mem_string("0"));
        add_output(&command, self->draft);
        error = run(self, &command);
    }
    if (read_list(self).frames > MAX_FRAMES) {
        diag_error(diag, "the video passes the limit of 10,000 frames; cut out the part that you want");
        return EFBIG;
    }
    if (error == ENOENT) {
        diag_error(diag,
                   "a video needs ffmpeg, which is not on the PATH; install it and use `packgen add`, or "
                   "drop the video on `packgen studio`");
    } else if (error && video_is_clear_still(video)) {
        diag_error(diag, "a still AVIF with transparency needs ffmpeg 7 or later; install that, export it as "
                         "PNG, or drop it on `packgen studio`");
        return ENOENT;
    } else if (error) {
        diag_error(diag, "ffmpeg could not convert it (%s); export it as GIF, or download it again",
                   self->complaint);
    }
    return error;
}

/* The last frame shows until the video ends. */
static bool add_frames(struct apng *apng, struct reader *draft, struct stream stream) {
    double left_us = (stream.end - stream.start) * stream.tick_us;
    for (int i = 0, count = draft->outline.frame_count; i < count; i++) {
        struct frame frame;
        if (!reader_read(draft, i, &frame))
            return false;
        uint32_t delay_us = draft->outline.delays_us[i];
        if (i == count - 1 && stream.frames > 1 && left_us > 0 && left_us < UINT32_MAX)
            delay_us = (uint32_t)left_us;
        left_us -= delay_us;
        apng_add_video(apng, &frame.image, delay_us);
    }
    return true;
}

static bool pack_frames(struct conversion *self, struct buffer *out, struct diag *diag) {
    struct diag own = {0};
    struct apng apng = {0};
    struct buffer file = {0};
    struct reader *draft = image_file_open(self->host, self->draft, &file, &own);
    bool ok = draft && add_frames(&apng, draft, read_list(self));
    if (ok)
        apng_finish(&apng, out);
    else
        diag_error(diag, "ffmpeg made no picture of it that packgen can use: %s",
                   own.items[own.count - 1].message);
    reader_close(draft);
    apng_free(&apng);
    buffer_free(&file);
    diag_free(&own);
    return ok;
}

static void remove_drafts(const struct conversion *self) {
    file_remove(self->host, self->draft);
    file_remove(self->host, self->list);
}

static int convert(struct conversion *self, const char *video, struct buffer *apng, struct diag *diag) {
    struct arena *arena = &self->arena;
    const char *folder = arena_keep(arena, file_real_path(self->host, arena_keep(arena, path_folder(video))));
    self->video = arena_keep(arena, file_real_path(self->host, video));
    if (!image_file_read(self->host, video, &self->contents, diag))
        return EINVAL;
    if (!format_is_video(format_of_content(buffer_bytes(&self->contents)))) {
        diag_error(diag, "this is not an MP4, WebM or AVIF video; export it as GIF");
        return EINVAL;
    }
    if (video_is_tiled(buffer_bytes(&self->contents))) {
        diag_error(diag,
                   "this AVIF is made of tiles, of which ffmpeg gives only one; export it as PNG, or drop "
                   "it on `packgen studio`");
        return ENOENT;
    }
    int error = folder && self->video ? folder_check_writable(self->host, folder) : ENOTDIR;
    if (error) {
        diag_error(diag, "cannot write %s: %s", (char *)arena_keep(arena, video_apng_path(video)),
                   file_problem(error));
        return EIO;
    }
    const char *name =
        arena_format(arena, ".packgen-%016llx", (unsigned long long)XXH3_64bits(video, strlen(video)));
    const char *stem = arena_keep(arena, path_join(folder, name));
    self->draft = arena_format(arena, "%s.apng", stem);
    self->list = arena_format(arena, "%s.txt", stem);
    remove_drafts(self);
    error = make_drafts(self, diag);
    error = error ? error : pack_frames(self, apng, diag) ? 0 : EINVAL;
    remove_drafts(self);
    return error;
}

int video_convert(struct host *host, const char *video, struct buffer *apng, struct diag *diag) {
    struct conversion self = {.host = host};
    int error = convert(&self, video, apng, diag);
    buffer_free(&self.contents);
    arena_free(&self.arena);
    return error;
}
