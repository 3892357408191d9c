#include "client/model/opengl.h"

#include "base/util/strmap.h"
#include "support/testing.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { LOG_SIZE = 2048 };

struct opengl {
    EGLDisplay display;
    EGLContext context;
    struct strmap programs; /* by their sources */
    GLuint blocks[BLOCK_COUNT];
};

static bool open_context(struct opengl *opengl) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    opengl->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(opengl->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    opengl->context = eglCreateContext(opengl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_3_3);
    return opengl->context &&
           eglMakeCurrent(opengl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, opengl->context);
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
    uint16_t triangles[MOST_QUADS * QUAD_INDEXES];
    drawing_fill_indexes(triangles);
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

struct opengl *opengl_open(struct diag *diag) {
    struct opengl *opengl = mem_alloc(1, sizeof *opengl);
    if (!open_context(opengl)) {
        diag_error(diag, "no headless OpenGL 3.3 (EGL error 0x%x); `make setup` installs Mesa",
                   eglGetError());
        free(opengl);
        return NULL;
    }
    make_screen();
    make_quad_buffers();
    glGenBuffers(BLOCK_COUNT, opengl->blocks);
    return opengl;
}

/* No eglTerminate: it unloads the driver, and a leak checker would then report what the driver holds. */
void opengl_close(struct opengl *opengl) {
    eglMakeCurrent(opengl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(opengl->display, opengl->context);
    strmap_free(&opengl->programs);
    free(opengl);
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
        GLuint index = glGetUniformBlockIndex(program, binding_names[i]);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, i);
        }
    }
    return true;
}

GLuint opengl_link(struct opengl *opengl, const char *vertex, const char *fragment, struct diag *diag) {
    char *key = mem_format("%s%s", vertex, fragment);
    size_t program = 0;
    if (!strmap_get(&opengl->programs, key, &program)) {
        program = glCreateProgram();
        if (attach_stage(program, GL_VERTEX_SHADER, vertex, diag) &&
            attach_stage(program, GL_FRAGMENT_SHADER, fragment, diag) && link_stages(program, diag)) {
            strmap_put(&opengl->programs, key, program);
        } else {
            glDeleteProgram(program);
            program = 0;
        }
    }
    free(key);
    return program;
}

GLuint opengl_texture(int width, int height, bool filtered) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filtered ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filtered ? GL_LINEAR : GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

void opengl_texture_paste(GLuint texture, int x, int y, const struct image *image) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels);
}

void opengl_draw(const struct opengl *opengl, const struct drawing *drawing, const struct image *screen) {
    glViewport(0, 0, screen->width, screen->height);
    glScissor(0, 0, screen->width, screen->height);
    glClearColor(BACKDROP.r / 255.0F, BACKDROP.g / 255.0F, BACKDROP.b / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (GLuint i = 0; i < BLOCK_COUNT; i++) {
        glBindBufferBase(GL_UNIFORM_BUFFER, i, opengl->blocks[i]);
        glBufferData(GL_UNIFORM_BUFFER, BLOCK_SIZE, drawing->blocks[i], GL_STREAM_DRAW);
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)drawing_vertex_bytes(drawing), drawing->vertices,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + LIGHTMAP_UNIT);
    glBindTexture(GL_TEXTURE_2D, drawing->lightmap->opengl);
    glActiveTexture(GL_TEXTURE0 + ATLAS_UNIT);
    for (size_t first = 0, count = 0; first < drawing->quad_count; first += count) {
        count = drawing_batch_size(drawing, first);
        glBindTexture(GL_TEXTURE_2D, drawing->textures[first]->opengl);
        glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)count * QUAD_INDEXES, GL_UNSIGNED_SHORT, NULL,
                                 drawing->base_vertex + 4 * (int)first);
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, screen->stride);
    glReadPixels(0, 0, screen->width, screen->height, GL_RGBA, GL_UNSIGNED_BYTE, screen->pixels);
    GLenum error = glGetError();
    REQUIRE(error == GL_NO_ERROR, "OpenGL error 0x%x", error);
}
