#include "app/cli/server.h"

#include "app/os/os.h"
#include "base/util/message.h"
#include "base/util/text.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#define MOST_CONNECTIONS 128u
#define IDLE_SECONDS 300u
#define HTTP_PORT 80
#define TOO_LARGE                                                                                            \
    MESSAGE("the upload passes the limit of 64 MiB; use a smaller file, or name it in a manifest")
#define NO_MEMORY                                                                                            \
    MESSAGE("there is not enough memory for that; your work is kept, so try smaller or fewer pictures")

/* Its bytes are held outside a `struct buffer`, which would end the server's thread if it could not grow. */
struct upload {
    uint8_t *data;
    size_t size, capacity;
    unsigned refusal; /* an HTTP status, or 0 */
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Any other name may be a site that has pointed its DNS at this machine. */
static bool is_own_host(const struct server *server, const char *host) {
    if (!host || !(text_starts_with(host, "127.0.0.1") || text_starts_with(host, "localhost")))
        return false;
    const char *rest = host + strlen("localhost");
    char port[16];
    snprintf(port, sizeof port, ":%d", server->port);
    return text_equal(rest, port) || (!*rest && server->port == HTTP_PORT);
}

/* Another site may link to the page, but may not load anything from it. Origin alone cannot tell, as a
 * browser sends none for images and scripts. */
static bool is_own_request(const struct server *server, struct MHD_Connection *connection, const char *path) {
    const char *origin = header(connection, "Origin"), *site = header(connection, "Sec-Fetch-Site");
    if (origin && !(text_starts_with(origin, "http://") && is_own_host(server, origin + strlen("http://"))))
        return false;
    return is_own_host(server, header(connection, "Host")) &&
           (!site || text_equal(site, "same-origin") || text_equal(site, "none") || text_equal(path, "/"));
}

/* Other programs and users of this machine can reach the port too. Every digit is compared, so that the time
 * taken tells nothing. */
static bool has_key(const struct server *server, struct MHD_Connection *connection) {
    const char *key = header(connection, "X-Packgen-Key");
    if (!key || strlen(key) != KEY_DIGITS)
        return false;
    int difference = 0;
    for (size_t i = 0; i < KEY_DIGITS; i++)
        difference |= key[i] ^ server->key[i];
    return difference == 0;
}

/* A browser loads these with no key. They are the same for every project. */
static bool is_page_file(const char *method, const char *path) {
    return text_equal(method, "GET") && (text_equal(path, "/") || text_starts_with(path, "/web/"));
}

/* Takes over the reply's body. */
static enum MHD_Result send_reply(struct MHD_Connection *connection, struct reply *reply) {
    const char *const headers[][2] = {
        {"Content-Type", reply->type},
        {"Cache-Control", reply->lasting ? "private, max-age=86400, immutable" : "no-store"},
        {"Content-Security-Policy",
         "default-src 'self'; img-src 'self' blob: data:; media-src blob: data:; "
         "connect-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"},
        {"Referrer-Policy", "no-referrer"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    };
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(reply->body.size, reply->body.data, free);
    if (!response) {
        buffer_free(&reply->body);
        return MHD_NO;
    }
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *message) {
    struct reply reply = {0};
    studio_refuse(&reply, status, message);
    return send_reply(connection, &reply);
}

static enum MHD_Result begin(const struct server *server, struct MHD_Connection *connection, const char *path,
                             const char *method, void **state) {
    if (!is_own_request(server, connection, path))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      MESSAGE("the studio answers only its own page; open the address that it printed"));
    if (!is_page_file(method, path) && !has_key(server, connection))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      MESSAGE("this page may not use the project, as its key is missing or from an earlier "
                              "run; open the whole address that the studio printed"));
    const char *length = header(connection, "Content-Length");
    if (length && strtoull(length, NULL, 10) > MOST_UPLOAD_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
    *state = calloc(1, sizeof(struct upload));
    return *state ? MHD_YES : MHD_NO;
}

/* A zero byte follows the body, as it does in a buffer. */
static void take_piece(struct upload *upload, const char *piece, size_t size) {
    if (!upload->refusal && size > MOST_UPLOAD_BYTES - upload->size)
        upload->refusal = MHD_HTTP_CONTENT_TOO_LARGE;
    if (!upload->refusal && upload->size + size >= upload->capacity) {
        upload->capacity = 2 * (upload->size + size);
        uint8_t *grown = realloc(upload->data, upload->capacity);
        upload->data = grown ? grown : upload->data;
        upload->refusal = grown ? 0 : MHD_HTTP_INSUFFICIENT_STORAGE;
    }
    if (upload->refusal)
        return;
    memcpy(upload->data + upload->size, piece, size);
    upload->size += size;
    upload->data[upload->size] = 0;
}

void server_note_progress(void *work, size_t done, size_t total) {
    ((struct server_work *)work)->done = done;
    ((struct server_work *)work)->total = total;
}

static enum MHD_Result answer_about_work(struct MHD_Connection *connection, struct server_work *work,
                                         bool cancels) {
    if (cancels)
        cancel_wish(&work->cancel);
    char *text = NULL;
    if (asprintf(&text, "{\"done\":%zu,\"total\":%zu}", (size_t)work->done, (size_t)work->total) < 0)
        return MHD_NO;
    struct reply reply = {
        MHD_HTTP_OK, "application/json", {(uint8_t *)text, strlen(text), strlen(text)}, false};
    return send_reply(connection, &reply);
}

/* Called once for the headers, then for each piece of the body, then once more. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece, size_t *piece_size,
                              void **state) {
    (void)version;
    struct server *server = context;
    struct upload *upload = *state;
    if (!upload)
        return begin(server, connection, path, method, state);
    if (*piece_size) {
        /* A chunked body gives no length ahead, and cannot be answered before it ends. */
        take_piece(upload, piece, *piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    if (upload->refusal)
        return refuse(connection, upload->refusal,
                      upload->refusal == MHD_HTTP_CONTENT_TOO_LARGE ? TOO_LARGE : NO_MEMORY);
    struct bytes body = upload->data ? (struct bytes){upload->data, upload->size} : bytes_of_string("");
    struct reply reply = {0};
    if (text_equal(path, text_equal(method, "POST") ? "/api/cancel" : "/api/progress"))
        return answer_about_work(connection, server->work, text_equal(method, "POST"));
    pthread_mutex_lock(&server->turn);
    studio_answer(server->studio, &(struct request){.method = method, .path = path, .body = body}, &reply);
    server_note_progress(server->work, 0, 0);
    pthread_mutex_unlock(&server->turn);
    return send_reply(connection, &reply);
}

static void finish(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode cause) {
    (void)context, (void)connection, (void)cause;
    struct upload *upload = *state;
    if (upload)
        free(upload->data);
    free(upload);
    *state = NULL;
}

static bool make_key(struct server *server) {
    uint8_t random[KEY_DIGITS / 2];
    if (!os_random(random, sizeof random))
        return false;
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(server->key + 2 * i, 3, "%02x", random[i]);
    return true;
}

bool server_start(struct server *server, struct studio *studio, struct server_work *work, int port,
                  struct diag *diag) {
    *server = (struct server){studio, work, PTHREAD_MUTEX_INITIALIZER,
                              .port = port == PORT_UNSET ? USUAL_PORT : port};
    if (!make_key(server))
        return diag_error(diag, "cannot start the server, as the system gives no random numbers for its key");
    intptr_t listener;
    int error = os_listen(&server->port, &listener);
    if (error && port == PORT_UNSET) {
        server->port = 0;
        error = os_listen(&server->port, &listener);
    }
    if (error)
        return diag_error(
            diag,
            error == EADDRINUSE
                ? "cannot listen on port %d: it is in use; choose another with --port, or --port 0"
                : "cannot listen on port %d: the system does not allow it; choose another with --port, or "
                  "--port 0",
            server->port);
    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%d/?key=%s", server->port,
             server->key);
    /* Not epoll, with which libmicrohttpd 0.9.75 misses connections that were dropped. */
    unsigned waiting = MHD_is_feature_supported(MHD_FEATURE_POLL) == MHD_YES
                           ? MHD_USE_POLL_INTERNAL_THREAD
                           : MHD_USE_INTERNAL_POLLING_THREAD;
    server->daemon =
        MHD_start_daemon(waiting | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL, handle, server,
                         MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener, MHD_OPTION_NOTIFY_COMPLETED, finish,
                         NULL, MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                         IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon ||
           diag_error(diag, "cannot start the server; check the system's limits on threads and open files");
}

void server_stop(struct server *server) {
    MHD_stop_daemon(server->daemon);
    pthread_mutex_destroy(&server->turn);
    server->daemon = NULL;
}
