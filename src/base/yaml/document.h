/* A YAML file that can be edited. Change the tree of `struct field` in any way below, and document_write
 * splices the changes into the user's own text. Comments, order, anchors, quoting, flow style, line ends and
 * encoding stay. Each alias is a copy here, so a change never spreads: where an anchor's value changes or
 * goes, the anchor moves to its first alias with the old value. */
#pragma once

#include "base/yaml/encoding.h"
#include "base/yaml/tree.h"

/* The document owns it. Read it freely, and change it only through the functions below. */
struct field {
    enum node_kind kind;
    const char *text;     /* of a scalar; "" otherwise */
    bool bare;            /* a number or a word, which takes no quotes */
    struct field **items; /* a map holds key, value, key, value */
    size_t count;

    const struct node *origin; /* what the text has in its place; NULL for a new field */
    struct span span;
    const struct field *home; /* the list or map in which it was read, and its index there */
    size_t index;
    size_t room;
    bool rewritten;
};

/* Makes text readable as YAML, with one character for each of the original's. The result is malloc'ed. */
typedef char *document_repairer(const char *text);

struct document {
    struct field *root;
    const char *file;
    const struct encoding *encoding;
    const char *original, *text; /* as decoded, and as repaired */
    document_repairer *repair;
    struct arena arena;
};

/* False if the contents are not YAML. `file` is for messages. Free the document whatever the result. */
bool document_open(struct document *document, struct bytes contents, const char *file,
                   document_repairer *repair, struct diag *diag);

/* Appends the file with the changes, once it has read that back and found just what the tree holds. */
bool document_write(struct document *document, struct buffer *out, struct diag *diag);

void document_free(struct document *document);

/* New fields. Each may be put in one place. A text reads back as a string; a word goes without quotes if it
 * can. */
struct field *field_text(struct document *document, const char *text);
struct field *field_word(struct document *document, const char *text);
struct field *field_empty(struct document *document, enum node_kind kind);
struct field *field_copy(struct document *document, const struct field *field);
struct field *field_of_node(struct document *document, const struct node *node);

/* Whether a field still holds what the text has in its place. */
bool field_is_unchanged(const struct field *field);

/* Whether a # stands on the lines of a list's item, or between it and the item before. */
bool field_may_have_comment(const struct document *document, const struct field *item);

/* Gives a field another value. The items that two lists start or end with stay as they were typed. */
void field_assign(struct document *document, struct field *field, const struct field *value);

/* In a map, these take and remove a key and its value one after the other. */
void field_insert(struct document *document, struct field *holder, size_t index, struct field *item);
void field_remove(struct field *holder, size_t index, size_t count);

/* Adds an item at the end of a list, or a key at the end of a map. A null field becomes one. Returns `value`.
 */
struct field *field_append(struct document *document, struct field *list, struct field *value);
struct field *field_put(struct document *document, struct field *map, const char *key, struct field *value);

/* Makes an alias of a map into a map that merges it in, so that keys can be overridden. Any other field is
 * left as it is. */
void field_unalias(struct document *document, struct field *map);

/* Makes the root the value of `key` in a new root, where it must stay the last. */
void document_wrap(struct document *document, const char *key);
