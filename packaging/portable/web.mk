# The core as WebAssembly, which make_page.py then puts in one file with the studio's page.

override CC = clang --target=wasm32-wasi
override AR = $(shell clang -print-prog-name=llvm-ar)
PROGRAM = $(BUILD)/packgen.wasm
LEFT_OUT = src/app/os/% src/app/cli/%
THREADS =

# There is one thread. With bulk memory, clang 14 would give errno a place for each, which the C library does not.
PRODUCT_CFLAGS = -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -D_Thread_local= -D__thread=
# With the stack first in memory, its overflow is a trap and overwrites nothing.
PRODUCT_LDFLAGS = -mexec-model=reactor -Wl,--stack-first,-z,stack-size=4194304,--max-memory=2147483648
# size_t and long have 32 bits here, so each place that cuts a wider number must say so.
BASE_CFLAGS += -Wshorten-64-to-32
FOREIGN_SOURCES = $(call from,libzip/lib,zip_random_unix.c)
LICENSED += wasi-libc

$(BUILD)/foreign/freetype/% $(BUILD)/obj/src/picture/codec/typeface.o: PRODUCT_CFLAGS += -Ipackaging/portable/freetype/wasm
$(BUILD)/foreign/freetype/src/sfnt/%: PRODUCT_CFLAGS += -include no_jumps.h

# The page holds these already.
EMBEDDED := $(filter-out %.js %.css %.html,$(EMBEDDED))

include packaging/portable/web_unit_tests.mk
