/* The sizes past which input is refused. docs/reference/manifest.md lists them for users. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MIB ((size_t)1 << 20)

#define MAX_MANIFEST_BYTES (16 * MIB)
#define MAX_MANIFEST_DEPTH 32
#define MAX_MANIFEST_NODES 1000000
#define MAX_ANIMATIONS 20000

#define MAX_IMAGE_BYTES (256 * MIB)
#define MAX_FRAME_PIXELS ((uint64_t)64 << 20)
#define MAX_FRAMES 10000
#define MAX_FRAMES_OF_STATES 100000 /* that the states of one entry play, together */
#define MAX_TOTAL_PIXELS ((uint64_t)4 << 30)

#define MAX_PAGES 64
#define MAX_SPRITE_TEXELS (16 << 20)
#define MAX_PACK_BYTES (250 * MIB)
#define MAX_PACK_FILES 500000

/* A parsed JSON document takes many times the memory of its text. */
#define MAX_JSON_BYTES (16 * MIB)
