/* What a sheet gave up to fit, and which keys get it back. */
#pragma once

#include "pack/output/pack.h"

#define MOST_LOSSES 3
#define MOST_REMEDIES 4

struct remedy {
    enum key key;
    const char *value; /* as YAML; NULL to remove the key */
};

struct loss {
    const char *what; /* "frames" or "size" */
    enum key key;
    const char *message;                   /* with the remedy in words */
    struct remedy remedies[MOST_REMEDIES]; /* the same for a program to apply */
    int remedy_count;
    bool warns; /* false for what the manifest asks for, as a grid or a number of `pages` does */
};

/* Returns how many there are. Strings belong to the arena. */
int losses_find(const struct pack_spec *pack, const struct emoji *emoji, struct loss losses[MOST_LOSSES],
                struct arena *arena);

/* Adds a warning for each loss that `warns`. */
void losses_warn(const struct pack *pack, struct diag *diag);
