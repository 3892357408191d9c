/* Puts a document's changes into its text. Only document.c uses it, and checks the result. */
#pragma once

#include "base/yaml/document.h"

/* The whole text, malloc'ed. */
char *splice_changes(const struct document *document);
