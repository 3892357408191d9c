/* The emoji that players can type, listed in chat by category and page. */
#pragma once

#include "pack/output/datapack_files.h"

/* Adds a function for each page, from page/1 on, and returns how many there are. */
size_t list_add_pages(struct fileset *files, const struct datapack *pack);
