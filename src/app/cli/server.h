/* The studio's HTTP server: on 127.0.0.1 only, and only for its own page. It answers one request at a time,
 * and it alone uses the studio until it stops. A request that runs out of memory fails alone. */
#pragma once

#include "studio/requests/studio.h"

#define USUAL_PORT 25580

/* USUAL_PORT, or a free one if that is taken. */
#define PORT_UNSET (-1)

#define KEY_DIGITS 32

struct server {
    struct studio *studio;
    struct MHD_Daemon *daemon;
    int port;
    char key[KEY_DIGITS + 1];      /* the secret that a request needs to change anything */
    char address[KEY_DIGITS + 32]; /* of the page, with the key */
};

/* A `port` of 0 picks a free one. The server must not move while it runs. */
bool server_start(struct server *server, struct studio *studio, int port, struct diag *diag);

/* Waits for the request in hand. */
void server_stop(struct server *server);
