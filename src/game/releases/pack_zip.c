#include "game/releases/pack_zip.h"

#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/text.h"
#include "base/util/utf8.h"

#include <libdeflate.h>
#include <string.h>
#include <zip.h>

#define END_SIZE 22
#define LONGEST_COMMENT 0xFFFF
#define LOCATOR_SIZE 20
#define END64_SIZE 56
#define ENTRY_SIZE 46
#define LOCAL_SIZE 30
#define IN_ZIP64 0xFFFFFFFFU
#define BEST_RATIO 1032 /* of deflate */

struct entry {
    const char *name;
    unsigned method;
    bool is_encrypted;
    uint32_t checksum;
    uint64_t size, packed_size, offset;
};

struct unzipper {
    struct bytes zip;
    size_t prefix, directory, directory_end;
    size_t room, index;
    struct libdeflate_decompressor *inflater;
    zip_t *libzip; /* opened for a method that Java lacks */
    struct fileset *files;
    struct zip_oddities *oddities;
    struct diag *diag;
};

bool pack_refuse_size(struct diag *diag) {
    return diag_error(diag, "its files pass the limit of 250 MiB for a pack; remove some");
}

bool pack_refuse_count(struct diag *diag) {
    return diag_error(diag, "it passes the limit of %d files for a pack; remove some", MAX_PACK_FILES);
}

static uint64_t number_at(const struct unzipper *self, size_t at, int size) {
    const uint8_t *bytes = self->zip.data + at;
    return size == 8 ? (uint64_t)read_little_endian(bytes + 4, 4) << 32 | read_little_endian(bytes, 4)
                     : read_little_endian(bytes, size);
}

/* The directory lies just before its end record. Its stated offset only tells how many bytes precede the zip.
 */
static bool try_end_record(struct unzipper *self, size_t end) {
    uint64_t size = number_at(self, end + 12, 4), offset = number_at(self, end + 16, 4);
    size_t end64 = end - LOCATOR_SIZE - END64_SIZE;
    if (end >= LOCATOR_SIZE + END64_SIZE && bytes_have(self->zip, end - LOCATOR_SIZE, "PK\6\7") &&
        bytes_have(self->zip, end64, "PK\6\6")) {
        size = number_at(self, end64 + 40, 8);
        offset = number_at(self, end64 + 48, 8);
        end = end64;
    }
    if (size > end || offset > end - size || (size && !bytes_have(self->zip, (size_t)(end - size), "PK\1\2")))
        return false;
    self->directory = (size_t)(end - size);
    self->directory_end = end;
    self->prefix = (size_t)(self->directory - offset);
    return true;
}

static bool find_directory(struct unzipper *self) {
    for (size_t back = END_SIZE; back <= self->zip.size && back <= END_SIZE + LONGEST_COMMENT; back++)
        if (bytes_have(self->zip, self->zip.size - back, "PK\5\6") &&
            try_end_record(self, self->zip.size - back))
            return true;
    return false;
}

static void note_refusal(struct unzipper *self, const struct entry *entry, const char *cause) {
    if (!self->oddities->refusal)
        self->oddities->refusal = message_format(
            &self->files->arena, "the client refuses the whole zip, because of its entry %.200s: %s",
            entry->name, cause);
}

static void read_extra_fields(struct unzipper *self, struct entry *entry, size_t at, size_t end) {
    for (size_t length; at + 4 <= end; at += 4 + length) {
        length = (size_t)number_at(self, at + 2, 2);
        if (number_at(self, at, 2) != 1 || length > end - at - 4)
            continue;
        if (length > 28 || (length % 8 && length != 28))
            note_refusal(
                self, entry,
                MESSAGE("it has a zip64 field of the wrong size; zip the pack again with another program"));
        uint64_t *const fields[] = {&entry->size, &entry->packed_size, &entry->offset};
        for (size_t i = 0, used = 0; i < COUNT_OF(fields) && used + 8 <= length; i++)
            if (*fields[i] == IN_ZIP64) {
                *fields[i] = number_at(self, at + 4 + used, 8);
                used += 8;
            }
    }
}

/* Moves `*at` to the next entry. */
static bool read_entry(struct unzipper *self, size_t *at, struct entry *entry) {
    if (self->directory_end - *at < ENTRY_SIZE || !bytes_have(self->zip, *at, "PK\1\2"))
        return false;
    size_t name_size = (size_t)number_at(self, *at + 28, 2),
           extra_size = (size_t)number_at(self, *at + 30, 2);
    size_t name_at = *at + ENTRY_SIZE, tail = name_size + extra_size + (size_t)number_at(self, *at + 32, 2);
    if (tail > self->directory_end - name_at)
        return false;
    char *raw_name = mem_copy(self->zip.data + name_at, name_size);
    *entry = (struct entry){arena_keep(&self->files->arena, utf8_repair(raw_name)),
                            (unsigned)number_at(self, *at + 10, 2),
                            number_at(self, *at + 8, 2) & 1,
                            (uint32_t)number_at(self, *at + 16, 4),
                            number_at(self, *at + 24, 4),
                            number_at(self, *at + 20, 4),
                            number_at(self, *at + 42, 4)};
    if (!text_equal(raw_name, entry->name))
        note_refusal(self, entry,
                     MESSAGE("it has a name that is not UTF-8; rename that file, and zip the pack again"));
    free(raw_name);
    read_extra_fields(self, entry, name_at + name_size, name_at + name_size + extra_size);
    *at = name_at + tail;
    return true;
}

static bool find_packed(const struct unzipper *self, const struct entry *entry, struct bytes *packed) {
    size_t left = self->zip.size - self->prefix;
    if (entry->offset > left || left - entry->offset < LOCAL_SIZE)
        return false;
    size_t local = self->prefix + (size_t)entry->offset;
    size_t start =
        local + LOCAL_SIZE + (size_t)number_at(self, local + 26, 2) + (size_t)number_at(self, local + 28, 2);
    if (start > self->zip.size || !bytes_have(self->zip, local, "PK\3\4"))
        return false;
    left = self->zip.size - start;
    *packed =
        (struct bytes){self->zip.data + start, entry->packed_size < left ? (size_t)entry->packed_size : left};
    return entry->packed_size <= left || entry->method == ZIP_CM_DEFLATE;
}

static bool refuse_damage(struct unzipper *self, const struct entry *entry) {
    return diag_error(self->diag, "%.200s in the zip is damaged; download or zip the pack again",
                      entry->name);
}

/* The stated size is only a first guess. */
static bool inflate_entry(struct unzipper *self, const struct entry *entry, struct bytes packed,
                          struct bytes *contents) {
    uint64_t guess = entry->size <= (uint64_t)packed.size * BEST_RATIO ? entry->size : packed.size;
    for (;; guess = guess * 8 + 1024) {
        size_t capacity = guess < self->room ? (size_t)guess : self->room, used = 0, size = 0;
        uint8_t *data = mem_check(malloc(capacity + 1));
        enum libdeflate_result result = libdeflate_deflate_decompress_ex(
            self->inflater, packed.data, packed.size, data, capacity, &used, &size);
        if (result == LIBDEFLATE_SUCCESS) {
            data[size] = 0;
            *contents = (struct bytes){
                arena_keep(&self->files->arena, size == capacity ? data : mem_check(realloc(data, size + 1))),
                size};
            /* Entries may share their packed bytes, so the limit counts the packed size as well as the
             * unpacked. */
            used = used > size ? used - size : 0;
            self->room -= used < self->room - size ? used : self->room - size;
            return true;
        }
        free(data);
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
            return refuse_damage(self, entry);
        if (capacity == self->room)
            return pack_refuse_size(self->diag);
    }
}

static bool unpack_with_libzip(struct unzipper *self, const struct entry *entry, struct bytes *contents) {
    note_refusal(
        self, entry,
        MESSAGE("it is packed by a method that Java lacks; zip the pack again with the usual Deflate"));
    if (entry->size > self->room)
        return pack_refuse_size(self->diag);
    if (!self->libzip) {
        zip_source_t *source = mem_check(zip_source_buffer_create(self->zip.data, self->zip.size, 0, NULL));
        if (!(self->libzip = zip_open_from_source(source, ZIP_RDONLY, NULL)))
            zip_source_free(source);
    }
    zip_file_t *file = self->libzip ? zip_fopen_index(self->libzip, self->index, 0) : NULL;
    uint8_t *data = arena_alloc(&self->files->arena, (size_t)entry->size + 1, 1);
    bool whole = file && zip_fread(file, data, entry->size) == (zip_int64_t)entry->size;
    if (file)
        zip_fclose(file);
    *contents = (struct bytes){data, (size_t)entry->size};
    return whole || diag_error(self->diag, "%s", self->oddities->refusal);
}

static bool unpack(struct unzipper *self, const struct entry *entry, struct bytes *contents) {
    struct bytes packed;
    if (entry->is_encrypted)
        return diag_error(self->diag, "cannot read %.200s in the zip; zip the pack again, with no password",
                          entry->name);
    if (!find_packed(self, entry, &packed))
        return refuse_damage(self, entry);
    if (entry->method == ZIP_CM_DEFLATE && packed.size)
        return inflate_entry(self, entry, packed, contents);
    if (entry->method != ZIP_CM_STORE && entry->method != ZIP_CM_DEFLATE)
        return unpack_with_libzip(self, entry, contents);
    if (packed.size > self->room)
        return pack_refuse_size(self->diag);
    *contents =
        (struct bytes){arena_keep(&self->files->arena, mem_copy(packed.data, packed.size)), packed.size};
    return true;
}

static bool take_entry(struct unzipper *self, const struct entry *entry) {
    size_t length = strlen(entry->name);
    bool is_folder = text_ends_with(entry->name, "/") || text_ends_with(entry->name, "\\");
    struct bytes contents = {0};
    if (is_folder && entry->packed_size <= 2)
        return true;
    if (!unpack(self, entry, &contents))
        return false;
    self->room -= contents.size;
    if (libdeflate_crc32(0, contents.data, contents.size) != entry->checksum &&
        !self->oddities->wrong_checksums++)
        self->oddities->first_wrong_checksum = entry->name;
    /* Java finds a file under its name with a slash added, which protections use to pass files off as
     * folders. */
    if (!is_folder || contents.size)
        fileset_put(self->files, contents, "%.*s", (int)(length - is_folder), entry->name);
    return true;
}

bool pack_zip_read(struct bytes zip, struct fileset *files, struct zip_oddities *oddities,
                   struct diag *diag) {
    *oddities = (struct zip_oddities){0};
    struct unzipper self = {
        .zip = zip, .room = MAX_PACK_BYTES, .files = files, .oddities = oddities, .diag = diag};
    if (!find_directory(&self))
        return diag_error(diag, "this is not a whole zip file; download or zip the pack again");
    self.inflater = mem_check(libdeflate_alloc_decompressor());
    bool ok = true;
    for (size_t at = self.directory; ok && at < self.directory_end; self.index++) {
        struct entry entry;
        ok = self.index == MAX_PACK_FILES ? pack_refuse_count(diag)
             : read_entry(&self, &at, &entry)
                 ? take_entry(&self, &entry)
                 : diag_error(diag, "the zip's list of files is damaged; download or zip the pack again");
    }
    libdeflate_free_decompressor(self.inflater);
    if (self.libzip)
        zip_discard(self.libzip);
    return ok;
}
