# packgen.exe, for 64-bit Windows. It needs only DLLs that are part of Windows.

SYSTEM = x86_64-w64-mingw32
override CC = $(SYSTEM)-gcc-posix
override AR = $(SYSTEM)-ar
PROGRAM = $(BUILD)/packgen.exe
LEFT_OUT = src/app/wasm/% src/app/os/posix%

# Windows aligns the stack to 16 bytes, and gcc would spill AVX2 registers to it as if to 32.
PRODUCT_CFLAGS = -D_FILE_OFFSET_BITS=64 -Wa,-muse-unaligned-vector-move
PRODUCT_LDFLAGS = -static -Wl,--stack,8388608,--no-insert-timestamp \
	-Wl,--wrap=__mingw_vfprintf,--wrap=fwrite,--wrap=fputs,--wrap=puts
PRODUCT_LIBS = -lws2_32 -lbcrypt -pthread
BASE_CFLAGS += -isystem packaging/portable/windows -include missing.h
# gcc checks formats as Microsoft's printf reads them. packgen, and jansson for it, use MinGW's, which knows %zu.
BASE_CFLAGS += -Wno-format
$(BUILD)/foreign/jansson/%: FOREIGN_COMPILE += -D__USE_MINGW_ANSI_STDIO=1
FOREIGN_SOURCES = $(SERVER_SOURCES) $(call from,libzip/lib,*win32*.c)
LICENSED += libmicrohttpd mingw-w64-common

$(PROGRAM): $(BUILD)/resources.o

$(BUILD)/packgen.ico: packaging/portable/windows/make_icon.py assets/demo/wink.gif
	@mkdir -p $(@D)
	$(PYTHON) -B $^ $@

$(BUILD)/resources.o: $(wildcard packaging/portable/windows/packgen.*) $(BUILD)/packgen.ico VERSION
	$(SYSTEM)-windres -I packaging/portable/windows -I $(BUILD) -DVERSION=$(VERSION) \
		-DNUMBERS=$$(echo $(VERSION) | tr . ,) packaging/portable/windows/packgen.rc $@
