/* What a shader declares outside its functions. Statements and types are not checked. */
#pragma once

#include "base/util/strmap.h"
#include "game/glsl/code.h"

enum storage { STORAGE_PLAIN, STORAGE_IN, STORAGE_OUT, STORAGE_UNIFORM, STORAGE_FUNCTION };

/* Indexes are into the code. */
struct declaration {
    const char *name, *type;
    enum storage storage;
    const char *block, *instance; /* the names of the block that it is a member of; else NULL */
    int location;                 /* -1 if it has none; also if it is not a plain number */
    bool has_layout_location, is_array, is_constant;
    size_t at;               /* of its name */
    size_t first, last;      /* of the whole statement */
    size_t value, value_end; /* a variable's initial value, or a function's body; equal if it has none */
};

struct declarations {
    struct declaration *items;
    size_t count;
    struct strmap index; /* from a name to its last declaration, less those that need an instance's name */
    struct glsl_fault fault;
};

void declarations_read(struct declarations *list, const struct code *code);

/* NULL if there is none. */
const struct declaration *declarations_find(const struct declarations *list, const char *name);

/* Whether the token is a word that refers to something: no field, and not the name in a declaration. */
bool code_is_use(const struct code *code, size_t index);

/* Whether the token is the name in a declaration of any scope, as far as the word before it tells. */
bool code_is_naming(const struct code *code, size_t index);

/* How many arguments follow the word at `index`; -1 if no bracket does, or they do not end soon. */
int code_count_arguments(const struct code *code, size_t index);

void declarations_free(struct declarations *list);
