/* The studio's HTTP server: on 127.0.0.1 only, and only for its own page. It gives the studio one request at
 * a time, and it alone uses the studio until it stops. Meanwhile it can tell how far that request is, and
 * cancel it. A request that runs out of memory fails alone. */
#pragma once

#include "studio/requests/studio.h"

#include <pthread.h>

#define USUAL_PORT 25580

/* USUAL_PORT, or a free one if that is taken. */
#define PORT_UNSET (-1)

#define KEY_DIGITS 32

/* Of the request in hand. Starts zeroed. */
struct server_work {
    struct cancel cancel;
    atomic_size_t done, total;
};

/* A studio's `progress`, with a `struct server_work` as its context. */
void server_note_progress(void *work, size_t done, size_t total);

struct server {
    struct studio *studio;
    struct server_work *work;
    pthread_mutex_t turn; /* of the request that uses the studio */
    struct MHD_Daemon *daemon;
    int port;
    char key[KEY_DIGITS + 1];      /* the secret that a request needs to change anything */
    char address[KEY_DIGITS + 32]; /* of the page, with the key */
};

/* A `port` of 0 picks a free one. The server must not move while it runs. */
bool server_start(struct server *server, struct studio *studio, struct server_work *work, int port,
                  struct diag *diag);

/* Waits for the request in hand. */
void server_stop(struct server *server);
