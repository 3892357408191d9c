#include "client/model/gpu.h"

#include "base/util/strmap.h"
#include "support/testing.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

const char *const attribute_names[ATTRIBUTE_COUNT] = {"Position", "Color", "UV0", "UV2"};
const char *const block_names[BLOCK_COUNT] = {"Globals", "DynamicTransforms", "Projection", "Fog"};

enum { LIGHT_LEVELS = 16, LOG_SIZE = 2048 };

struct gpu {
    EGLDisplay display;
    EGLContext context;
    struct strmap programs; /* by their sources */
    GLuint blocks[BLOCK_COUNT], lightmaps[LIGHTMAP_COUNT];
};

static bool open_context(struct gpu *gpu) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    gpu->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(gpu->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    gpu->context = eglCreateContext(gpu->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_3_3);
    return gpu->context && eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gpu->context);
}

static void make_screen(void) {
    GLuint framebuffer = 0;
    GLuint colors = 0;
    glGenRenderbuffers(1, &colors);
    glBindRenderbuffer(GL_RENDERBUFFER, colors);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, LARGEST_SCREEN, LARGEST_SCREEN);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void make_quad_buffers(void) {
    static const uint16_t triangles[] = {0, 1, 2, 2, 3, 0};
    GLuint array = 0;
    GLuint buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof triangles, triangles, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);

    /* OpenGL takes offsets as pointers. NOLINTBEGIN(performance-no-int-to-ptr) */
    GLsizei stride = sizeof(struct vertex);
    glVertexAttribPointer(ATTRIBUTE_POSITION, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          (void *)offsetof(struct vertex, color));
    glVertexAttribPointer(ATTRIBUTE_UV0, 2, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(struct vertex, uv));
    glVertexAttribIPointer(ATTRIBUTE_UV2, 2, GL_SHORT, stride, (void *)offsetof(struct vertex, light));
    /* NOLINTEND(performance-no-int-to-ptr) */
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        glEnableVertexAttribArray(i);
    }
}

/* Every texel differs from the others, and the brightest is just short of white, as in the game. */
union pixel gpu_light(int block_light, int sky_light) {
    return (union pixel){
        {102 + 10 * block_light, 102 + 5 * (block_light + sky_light), 102 + 10 * sky_light, 255}};
}

static GLuint make_lightmap(const struct image *image) {
    GLuint texture = gpu_texture(image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return texture;
}

static void make_lightmaps(struct gpu *gpu) {
    union pixel levels[LIGHT_LEVELS * LIGHT_LEVELS];
    for (int i = 0; i < LIGHT_LEVELS * LIGHT_LEVELS; i++) {
        levels[i] = gpu_light(i % LIGHT_LEVELS, i / LIGHT_LEVELS);
    }
    union pixel white = {.word = UINT32_MAX};
    gpu->lightmaps[LIGHTMAP_WORLD] =
        make_lightmap(&(struct image){levels, LIGHT_LEVELS, LIGHT_LEVELS, LIGHT_LEVELS});
    gpu->lightmaps[LIGHTMAP_WHITE] = make_lightmap(&(struct image){&white, 1, 1, 1});
}

struct gpu *gpu_open(struct diag *diag) {
    struct gpu *gpu = mem_alloc(1, sizeof *gpu);
    if (!open_context(gpu)) {
        diag_error(diag, "no headless OpenGL 3.3 (EGL error 0x%x); `make setup` installs Mesa",
                   eglGetError());
        free(gpu);
        return NULL;
    }
    make_screen();
    make_quad_buffers();
    make_lightmaps(gpu);
    glGenBuffers(BLOCK_COUNT, gpu->blocks);
    return gpu;
}

/* No eglTerminate: it unloads the driver, and a leak checker would then report what the driver holds. */
void gpu_close(struct gpu *gpu) {
    eglMakeCurrent(gpu->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gpu->display, gpu->context);
    strmap_free(&gpu->programs);
    free(gpu);
}

static bool attach_stage(GLuint program, GLenum stage, const char *source, struct diag *diag) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[LOG_SIZE];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || diag_error(diag, "the %s shader does not compile: %s",
                                  stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
}

static bool link_stages(GLuint program, struct diag *diag) {
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        glBindAttribLocation(program, i, attribute_names[i]);
    }
    glLinkProgram(program);
    GLint linked = 0;
    char log[LOG_SIZE];
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    /* Mesa only warns of a varying that nothing writes; other drivers refuse it. */
    if (!linked || strstr(log, "not written")) {
        return diag_error(diag, "the shaders do not link: %s", log);
    }
    for (GLuint i = 0; i < BLOCK_COUNT; i++) {
        GLuint index = glGetUniformBlockIndex(program, block_names[i]);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, i);
        }
    }
    return true;
}

GLuint gpu_link(struct gpu *gpu, const char *vertex, const char *fragment, struct diag *diag) {
    char *key = mem_format("%s%s", vertex, fragment);
    size_t program = 0;
    if (!strmap_get(&gpu->programs, key, &program)) {
        program = glCreateProgram();
        if (attach_stage(program, GL_VERTEX_SHADER, vertex, diag) &&
            attach_stage(program, GL_FRAGMENT_SHADER, fragment, diag) && link_stages(program, diag)) {
            strmap_put(&gpu->programs, key, program);
        } else {
            glDeleteProgram(program);
            program = 0;
        }
    }
    free(key);
    return program;
}

GLuint gpu_texture(const struct image *image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gpu_texture_paste(texture, 0, 0, image);
    return texture;
}

void gpu_texture_paste(GLuint texture, int x, int y, const struct image *image) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels);
}

void gpu_use_lightmap(const struct gpu *gpu, enum lightmap lightmap) {
    glActiveTexture(GL_TEXTURE0 + LIGHTMAP_UNIT);
    glBindTexture(GL_TEXTURE_2D, gpu->lightmaps[lightmap]);
    glActiveTexture(GL_TEXTURE0 + ATLAS_UNIT);
}

void gpu_fill_block(const struct gpu *gpu, enum block block, const void *data, size_t size) {
    glBindBufferBase(GL_UNIFORM_BUFFER, block, gpu->blocks[block]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

void gpu_clear(int width, int height) {
    assert_in_range(width, 1, LARGEST_SCREEN);
    assert_in_range(height, 1, LARGEST_SCREEN);
    glViewport(0, 0, width, height);
    glScissor(0, 0, width, height);
    glClearColor(BACKDROP.r / 255.0F, BACKDROP.g / 255.0F, BACKDROP.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void gpu_draw_quad(GLuint texture, const struct vertex corners[4], int base_vertex) {
    struct vertex vertices[3 + 4] = {0};
    memcpy(vertices + base_vertex, corners, 4 * sizeof *corners);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_2D, texture);
    glDrawElementsBaseVertex(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, NULL, base_vertex);
}

void gpu_read(const struct image *image) {
    glPixelStorei(GL_PACK_ROW_LENGTH, image->stride);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    GLenum error = glGetError();
    REQUIRE(error == GL_NO_ERROR, "OpenGL error 0x%x", error);
}
