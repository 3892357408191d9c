/* Reading and writing files and folders. Each `int` result is 0 or an errno value. */
#pragma once

#include "base/buffer.h"
#include "base/text.h"

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER };

/* Follows links. */
enum file_kind file_kind(const char *path);

bool file_is_link(const char *path);

/* Whether two paths lead to one existing file or folder. */
bool file_same(const char *a, const char *b);

/* 0 if it cannot be told. */
size_t file_size(const char *path);

/* Replaces the buffer's contents. EFBIG past `limit`; EINVAL for a pipe or device, which could block. */
int file_read(const char *path, size_t limit, struct buffer *contents);

/* Creates or empties the file and fills it. `durable` waits until the bytes are on the disk. */
int file_write(const char *path, struct bytes contents, bool durable);

/* Leaves either the old contents or the new, whatever happens. Keeps the file's mode, and a link to it. */
int file_replace(const char *path, struct bytes contents);

/* Makes the folder and its parents. */
int folder_make(const char *path);

/* Makes the folder that will hold a file. */
int folder_make_for(const char *path);

/* Adds the names in a folder, hidden ones too, and sorts the list naturally. */
int folder_list(const char *path, struct strings *names);

/* Removes a folder and all in it, following no link. Only for folders that packgen made for itself. */
void folder_remove(const char *path);

/* Waits until no other process holds the folder. Close the result to let go; -1 if it cannot be locked. */
int folder_lock(const char *path);

/* The cause and the remedy for a result of these functions. */
const char *file_problem(int error);
