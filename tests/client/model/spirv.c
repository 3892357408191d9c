#include "client/model/spirv.h"

#include "base/util/text.h"
#include "support/testing.h"

enum { MAGIC = 0x07230203, BOUND_WORD = 3, HEADER_WORDS = 5 };
enum { OP_NAME = 5, OP_FLOAT = 22, OP_VECTOR = 23, OP_POINTER = 32, OP_VARIABLE = 59, OP_DECORATE = 71 };
enum { DECORATION_FLAT = 14, DECORATION_LOCATION = 30, DECORATION_BINDING = 33 };

/* What is known of one id so far. */
struct id {
    const char *name;
    bool has_location, flat;
    uint32_t location, components, pointee;
    size_t number_at;
};

struct reader {
    struct arena *arena;
    struct bytes module;
    struct id *ids;
    const struct declaration *found;
};

static uint32_t word_at(const struct reader *reader, size_t index) {
    REQUIRE(4 * index + 4 <= reader->module.size, "the SPIR-V module ends too soon");
    return read_little_endian(reader->module.data + 4 * index, 4);
}

static struct id *id_at(const struct reader *reader, size_t index) {
    uint32_t id = word_at(reader, index);
    REQUIRE(id < word_at(reader, BOUND_WORD), "the SPIR-V module has a stray id");
    return &reader->ids[id];
}

static void read_variable(struct reader *reader, size_t at) {
    const struct id *type = &reader->ids[id_at(reader, at + 1)->pointee];
    const struct id *variable = id_at(reader, at + 2);
    uint32_t storage = word_at(reader, at + 3);
    const char *name = type->name ? type->name : variable->name;
    if (storage > STORAGE_OUTPUT || !name || text_starts_with(name, "gl_")) {
        return;
    }
    struct declaration *declaration = arena_alloc(reader->arena, 1, sizeof *declaration);
    *declaration = (struct declaration){.name = name,
                                        .storage = storage,
                                        .location = variable->has_location ? (int)variable->location : -1,
                                        .components = (int)type->components,
                                        .flat = variable->flat,
                                        .number_at = variable->number_at,
                                        .next = reader->found};
    reader->found = declaration;
}

static void read_decoration(const struct reader *reader, size_t at) {
    struct id *target = id_at(reader, at + 1);
    target->flat |= word_at(reader, at + 2) == DECORATION_FLAT;
    if (word_at(reader, at + 2) == DECORATION_LOCATION) {
        target->has_location = true;
        target->location = word_at(reader, at + 3);
    }
    if (word_at(reader, at + 2) == DECORATION_LOCATION || word_at(reader, at + 2) == DECORATION_BINDING) {
        target->number_at = at + 3;
    }
}

static void read_instruction(struct reader *reader, size_t at) {
    switch (word_at(reader, at) & 0xFFFF) {
    case OP_NAME:
        id_at(reader, at + 1)->name = (const char *)reader->module.data + 4 * (at + 2);
        break;
    case OP_DECORATE:
        read_decoration(reader, at);
        break;
    case OP_FLOAT:
        id_at(reader, at + 1)->components = 1;
        break;
    case OP_VECTOR:
        id_at(reader, at + 1)->components = id_at(reader, at + 2)->components * word_at(reader, at + 3);
        break;
    case OP_POINTER:
        id_at(reader, at + 1)->pointee = (uint32_t)(id_at(reader, at + 3) - reader->ids);
        break;
    case OP_VARIABLE:
        read_variable(reader, at);
        break;
    default:
        break;
    }
}

const struct declaration *spirv_declarations(struct arena *arena, struct bytes module) {
    struct reader reader = {.arena = arena, .module = module};
    REQUIRE(word_at(&reader, 0) == MAGIC, "this is not SPIR-V");
    reader.ids = arena_alloc(arena, word_at(&reader, BOUND_WORD), sizeof *reader.ids);
    for (size_t at = HEADER_WORDS; at < module.size / 4; at += word_at(&reader, at) >> 16) {
        REQUIRE(word_at(&reader, at) >> 16, "the SPIR-V module has an empty instruction");
        read_instruction(&reader, at);
    }
    return reader.found;
}
