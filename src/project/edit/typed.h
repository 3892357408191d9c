/* A key's value as a person types it into a form, where there is no YAML around it. */
#pragma once

#include "base/util/text.h"
#include "base/yaml/document.h"
#include "pack/manifest/keys.h"

bool typed_is_list(enum key key);

bool typed_is_blank(const char *text);

/* Adds the items of a value, of which a scalar has one. */
void typed_items(const struct field *value, struct strings *items);

/* The malloc'ed text that typed_value reads back as the same value. */
char *typed_text(enum key key, const struct field *value);

/* NULL for a blank text. A list is split at , ， and 、, and may have brackets and quotes as in YAML. */
struct field *typed_value(struct document *document, enum key key, const char *text);

/* For items that are split already. NULL if there are none, unless that means something for the key. */
struct field *typed_list(struct document *document, enum key key, const struct strings *items);
