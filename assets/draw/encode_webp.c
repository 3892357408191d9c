#include "encode.h"

#include <webp/encode.h>
#include <webp/mux.h>

static bool add_frame(WebPAnimEncoder *animation, const struct image *frame, int start) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return false;
    config.lossless = 1;
    picture.use_argb = 1;
    picture.width = frame->width;
    picture.height = frame->height;
    bool added = WebPPictureImportRGBA(&picture, (const uint8_t *)frame->pixels, frame->stride * 4) &&
                 WebPAnimEncoderAdd(animation, &picture, start, &config);
    WebPPictureFree(&picture);
    return added;
}

bool encode_webp(struct buffer *out, const struct film *film) {
    WebPAnimEncoder *animation =
        mem_check(WebPAnimEncoderNew(film->frames[0].width, film->frames[0].height, NULL));
    bool done = true;
    int elapsed = 0;
    for (int i = 0; done && i < film->count; i++) {
        done = add_frame(animation, &film->frames[i], elapsed);
        elapsed += film->delays[i];
    }
    WebPData data = {0};
    done = done && WebPAnimEncoderAdd(animation, NULL, elapsed, NULL) &&
           WebPAnimEncoderAssemble(animation, &data);
    if (done)
        buffer_add(out, data.bytes, data.size);
    WebPDataClear(&data);
    WebPAnimEncoderDelete(animation);
    return done;
}
