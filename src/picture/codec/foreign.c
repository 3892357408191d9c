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
    {0, "BM", MESSAGE("this is a BMP image, which packgen cannot read; export it as GIF, PNG or WebP")},
};

static const char *explanation_of(struct bytes bytes) {
    if (!bytes.size)
        return MESSAGE("the file is empty; download or export it again");
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (bytes_have(bytes, known[i].offset, known[i].magic))
            return known[i].explanation;
    size_t start = bytes_have(bytes, 0, "\xEF\xBB\xBF") ? 3 : 0;
    while (start < bytes.size && bytes.data[start] && strchr(" \t\r\n", bytes.data[start]))
        start++;
    if (!bytes_have(bytes, start, "<"))
        return MESSAGE("this is not a GIF, PNG, APNG, WebP or JPEG image; export it as GIF, PNG or WebP");
    if (format_head_has(bytes, HEAD_SIZE, "<svg") && !format_head_has(bytes, HEAD_SIZE, "html"))
        return MESSAGE("this is an SVG drawing, which packgen cannot read; export it as GIF, PNG or WebP");
    return MESSAGE(
        "this is a web page, not an image; open it in a browser, right-click the picture and save that");
}

/* The commands are joined by ||, which runs the next if one fails, in sh and in cmd alike. */
static void explain_video(struct bytes bytes, const struct format *format, struct diag *diag) {
    char *input = mem_format("input%s", format->endings[0]);
    struct buffer line = {0};
    struct strings words = {0};
    for (int attempt = 0; video_command(bytes, input, "output.png", attempt, &words); attempt++) {
        buffer_add_string(&line, attempt ? " ||" : "");
        for (size_t i = 0; i < words.count; i++)
            buffer_format(&line, strchr(words.items[i], '(') ? " \"%s\"" : " %s", words.items[i]);
        strings_free(&words);
    }
    diag_error(diag, "this is a video (%s), not an image; convert it with:%s", format->name,
               buffer_string(&line));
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
