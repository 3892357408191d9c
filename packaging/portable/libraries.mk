# Compiles the parts of the libraries that packgen calls, from Debian's sources in $(LIBRARY_SOURCES).
# Their own build systems would take several times as long, and most cannot probe a WebAssembly compiler.

from = $(wildcard $(addprefix $(LIBRARY_SOURCES)/$1/,$2))
without = $(filter-out $(foreach word,$2,$(addsuffix $(word).c,%)),$1)

FOREIGN_SOURCES += \
	$(call without,$(call from,libyaml,src/*.c),dumper) \
	$(filter-out $(call from,libzip/lib,*crypto* *aes* *bzip2* *xz* *win32* *uwp* *mkstempm* *stdio* *fdopen* *unix*), \
		$(call from,libzip,lib/*.c)) \
	$(call from,zlib,adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c) \
	$(call from,giflib,dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c) \
	$(call without,$(call from,libdeflate,lib/*.c lib/x86/*.c),gzip_compress gzip_decompress) \
	$(call from,libwebp/src,dec/*.c demux/*.c $(WEBP_KERNELS:%=dsp/%.c) $(WEBP_KERNELS:%=dsp/%_sse2.c) $(WEBP_UTILITIES:%=utils/%.c)) \
	$(call from,jansson,src/*.c) \
	$(call from,xxhash,xxhash.c) \
	$(call from,libmd,src/sha1.c src/sha1hl.c) \
	$(call from,utf8proc,utf8proc.c) \
	$(call from,freetype/src,$(FREETYPE_BASE:%=base/%.c) $(foreach module,truetype cff psaux psnames sfnt,$(module)/$(module).c))
FREETYPE_BASE = ftbase ftbitmap ftdebug ftinit ftmm ftsystem
WEBP_KERNELS = alpha_processing cpu dec dec_clip_tables filters lossless rescaler upsampling yuv
WEBP_UTILITIES = bit_reader_utils color_cache_utils filters_utils huffman_utils quant_levels_dec_utils random_utils \
	rescaler_utils thread_utils utils
SERVER_SOURCES = $(call from,libmicrohttpd/src/microhttpd,$(addsuffix .c,connection daemon internal memorypool \
	mhd_compat mhd_itc mhd_mono_clock mhd_send mhd_sockets mhd_str mhd_threads reason_phrase response sysfdsetsize tsearch))

FOREIGN_OBJECTS = $(patsubst $(LIBRARY_SOURCES)/%.c,$(BUILD)/foreign/%.o,$(FOREIGN_SOURCES)) $(BUILD)/foreign/zip_errors.o
FOREIGN_LIBRARY = $(BUILD)/libforeign.a
FOREIGN_HEADERS = $(BUILD)/include/jansson_config.h $(BUILD)/include/stb
FOREIGN_COMPILE = $(CC) $(CFLAGS) -w $(PACKAGE_CFLAGS)

PACKAGE_CFLAGS = -DYAML_DECLARE_STATIC -DUTF8PROC_STATIC $(addprefix -isystem ,packaging/portable/include $(BUILD)/include \
	$(addprefix $(LIBRARY_SOURCES)/,libyaml/include libzip/lib zlib giflib libdeflate libwebp/src jansson/src xxhash \
		libmd/include libmicrohttpd/src/include utf8proc freetype/include))

$(BUILD)/foreign/libyaml/%: FOREIGN_COMPILE += -DHAVE_CONFIG_H
$(BUILD)/foreign/freetype/%: FOREIGN_COMPILE += -Ipackaging/portable/freetype -DFT2_BUILD_LIBRARY \
	'-DFT_CONFIG_MODULES_H="modules.h"' '-DFT_CONFIG_OPTIONS_H="options.h"'
$(BUILD)/foreign/libwebp/%: FOREIGN_COMPILE += -I$(LIBRARY_SOURCES)/libwebp
$(BUILD)/foreign/jansson/%: FOREIGN_COMPILE += -DHAVE_STDINT_H -DHAVE_ATOMIC_BUILTINS -DHAVE_UNISTD_H

$(FOREIGN_LIBRARY): $(FOREIGN_OBJECTS)
	@rm -f $@
	$(call step,AR)$(AR) rcs $@ $^

$(BUILD)/foreign/%.o: $(LIBRARY_SOURCES)/%.c | $(FOREIGN_HEADERS)
	@mkdir -p $(@D)
	$(call step,CC,$<)$(FOREIGN_COMPILE) -c -o $@ $<

$(BUILD)/foreign/zip_errors.o: packaging/portable/zip_errors.awk $(LIBRARY_SOURCES)/libzip/lib/zip.h
	@mkdir -p $(@D)
	$(call step,CC,$(@:.o=.c))awk -f $^ >$(@:.o=.c) && $(FOREIGN_COMPILE) -c -o $@ $(@:.o=.c)

$(BUILD)/include/jansson_config.h: $(LIBRARY_SOURCES)/jansson/src/jansson_config.h.in
	@mkdir -p $(@D)
	touch $(@D)/jansson_private_config.h
	sed 's/@json_inline@/inline/; s/@json_have_localeconv@/0/; s/@json_have_[a-z_]*@/1/' $< >$@

# stb is only headers. The link keeps the rest of /usr/include out of sight.
$(BUILD)/include/stb:
	@mkdir -p $(@D)
	ln -sfn /usr/include/stb $@

# libmicrohttpd depends on the system in too many ways to do without its own probe.
SERVER_CONFIG = $(BUILD)/microhttpd/MHD_config.h

$(patsubst $(LIBRARY_SOURCES)/%.c,$(BUILD)/foreign/%.o,$(SERVER_SOURCES)): $(SERVER_CONFIG)
$(BUILD)/foreign/libmicrohttpd/%: FOREIGN_COMPILE += -I$(BUILD)/microhttpd -DBUILDING_MHD_LIB

$(SERVER_CONFIG):
	@mkdir -p $(@D)
	cd $(@D) && env -u MAKEFLAGS $(abspath $(LIBRARY_SOURCES))/libmicrohttpd/configure --host=$(SYSTEM) CC='$(CC)' CFLAGS=-O0 \
		CPPFLAGS= LDFLAGS= $(addprefix --disable-,https bauth dauth postprocessor httpupgrade messages epoll sendfile \
		thread-names curl doc examples shared dependency-tracking) >configure.log 2>&1 || { cat configure.log; exit 1; }
