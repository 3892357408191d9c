#include "picture/codec/foreign.h"

#include "base/util/message.h"
#include "picture/codec/formats.h"
#include "picture/codec/video.h"

#include <string.h>

#define HEAD_SIZE 1024

static const struct {
    size_t offset;
    const char *magic, *explanation;
} known[] = {
    {4, "ftyphei", MESSAGE("this is a HEIC image, which packgen cannot read; export it as GIF, PNG or WebP")},
    {0, "PK\x03\x04", MESSAGE("this is a zip archive, not an image; unpack it first")},
    {0, "version https://git-lfs", MESSAGE("this is a Git LFS pointer, not the image; run `git lfs pull`")},
    {0, "8BPS", MESSAGE("this is a Photoshop document; export it as GIF, PNG or WebP")},
    {257, "ustar", MESSAGE("this is a tar archive; unpack it and add the folder")},
    {0, "Rar!\x1A", MESSAGE("this is a RAR archive; unpack it and add the folder")},
    {0, "7z\xBC\xAF", MESSAGE("this is a 7z archive; unpack it and add the folder")},
    {0, "BM", MESSAGE("this is a BMP image, which packgen cannot read; export it as GIF, PNG or WebP")},
};

/* What these hold does not show in their first bytes. */
static const struct {
    const char *ending, *explanation;
} known_endings[] = {
    {".tgs", MESSAGE("this is a Telegram sticker in the Lottie format, which packgen cannot draw; export it "
                     "as GIF or WebP")},
    {".tar.gz", MESSAGE("this is a tar archive; unpack it and add the folder")},
    {".tar.xz", MESSAGE("this is a tar archive; unpack it and add the folder")},
    {".tar.bz2", MESSAGE("this is a tar archive; unpack it and add the folder")},
    {".tgz", MESSAGE("this is a tar archive; unpack it and add the folder")},
    {".ase", MESSAGE("this is an Aseprite document; export it as GIF, or as a sheet with its JSON")},
    {".aseprite", MESSAGE("this is an Aseprite document; export it as GIF, or as a sheet with its JSON")},
};

static bool starts_with_sign(struct bytes bytes, const char *sign) {
    size_t start = bytes_have(bytes, 0, "\xEF\xBB\xBF") ? 3 : 0;
    while (start < bytes.size && bytes.data[start] && strchr(" \t\r\n", bytes.data[start]))
        start++;
    return bytes_have(bytes, start, sign);
}

const char *foreign_name(const char *path, struct bytes bytes) {
    for (size_t i = 0; i < COUNT_OF(known_endings); i++)
        if (text_ends_with(path, known_endings[i].ending))
            return known_endings[i].explanation;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (bytes_have(bytes, known[i].offset, known[i].magic))
            return known[i].explanation;
    if (starts_with_sign(bytes, "{") && format_head_has(bytes, HEAD_SIZE, "\"fr\"") &&
        format_head_has(bytes, HEAD_SIZE, "\"op\""))
        return MESSAGE("this is a Lottie animation, which packgen cannot draw; export it as GIF or WebP");
    if (starts_with_sign(bytes, "<") && format_head_has(bytes, HEAD_SIZE, "<svg") &&
        !format_head_has(bytes, HEAD_SIZE, "html"))
        return MESSAGE("this is an SVG drawing, which packgen cannot read; export it as GIF, PNG or WebP");
    return NULL;
}

static const char *explanation_of(struct bytes bytes) {
    const char *name = foreign_name("", bytes);
    if (name)
        return name;
    if (!bytes.size)
        return MESSAGE("the file is empty; download or export it again");
    if (!starts_with_sign(bytes, "<"))
        return MESSAGE("this is not a GIF, PNG, APNG, WebP or JPEG image; export it as GIF, PNG or WebP");
    return MESSAGE(
        "this is a web page, not an image; open it in a browser, right-click the picture and save that");
}

/* The commands are joined by ||, which runs the next if one fails, in sh and in cmd alike. */
static void explain_video(struct bytes bytes, const struct format *format, struct diag *diag) {
    char *input = mem_format("input%s", format->endings[0]);
    struct buffer line = {0};
    struct strings words = {0};
    for (int attempt = 0; video_command(bytes, input, attempt, &words); attempt++) {
        buffer_add_string(&line, attempt ? " ||" : "");
        for (size_t i = 0; i < words.count; i++)
            buffer_format(&line, strpbrk(words.items[i], "([") ? " \"%s\"" : " %s", words.items[i]);
        buffer_add_string(&line, " output.png");
        strings_free(&words);
    }
    diag_error(diag, "this is a video (%s), not an image; add it with `packgen add`, or convert it with:%s",
               format->name, buffer_string(&line));
    buffer_free(&line);
    free(input);
}

void foreign_explain(struct bytes bytes, struct diag *diag) {
    const struct format *format = format_of_content(bytes);
    if (format)
        explain_video(bytes, format, diag);
    else
        diag_error(diag, "%s", explanation_of(bytes));
}
