# Builds build/packgen. Honours CC, CFLAGS, CPPFLAGS and LDFLAGS; mk/ holds the other jobs, one a file.
# It prints a short line for each step. V=1 prints the commands in full.

VERSION := $(shell cat VERSION)
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

# docs/dev/building.md lists these too. To pkg-config, FreeType 2.11.1 is 24.1.18.
LEAST_VERSIONS = yaml-0.1=0.2.2 libzip=1.7.3 libdeflate=1.10 libwebpdemux=1.2.2 libwebp=1.2.2 jansson=2.13.1 \
	libxxhash=0.8.1 libmd=1.0.4 libmicrohttpd=0.9.75 libutf8proc=2.4.1 freetype2=24.1.18

# Expanded late, so that `make setup demo` asks pkg-config only once setup has installed it.
PACKAGES = $(foreach package,$(LEAST_VERSIONS),$(firstword $(subst =, ,$(package))))
PACKAGE_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lgif -lm $(THREADS)
THREADS = -pthread

# Fused multiply-add would make the sheets depend on the compiler's target.
BASE_CFLAGS = -std=c11 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Wmissing-prototypes -ffp-contract=off $(THREADS) \
	-Isrc $(PACKAGE_CFLAGS)
COMPILE = $(CC) $(BASE_CFLAGS) $(WERROR) $(CPPFLAGS) $(CFLAGS)

# Goes before the command of a step: $(call step,WHAT). A second argument stands in for the target's name.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V)),,@$(if $(SILENT),,printf '  %-4s %s\n' $1 $(or $2,$@);))

LEFT_OUT = src/app/wasm/% src/app/os/windows%
EMBEDDED := $(sort $(shell find shaders templates -type f) assets/letters.txt packs/demo/manifest.yml $(wildcard assets/demo/*) \
	$(filter-out src/web/node_modules/% src/web/standalone/%,$(wildcard src/web/*/*.*)))
CATALOGUES := $(sort $(wildcard po/*.po))
PROGRAM := $(BUILD)/packgen

# Anything that compiles lists this as an order-only prerequisite, so `make -j setup demo` works too.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))
BEFORE_COMPILING = $(BUILD)/libraries-checked

ifdef PORTABLE
include packaging/portable/product.mk
endif

ALL_SOURCES := $(sort $(wildcard src/*/*/*.c))
SOURCES := $(filter-out $(LEFT_OUT),$(ALL_SOURCES))
PROGRAM_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter src/app/cli/% src/app/wasm/%,$(SOURCES)))
LIBRARY_OBJECTS := $(filter-out $(PROGRAM_OBJECTS),$(SOURCES:%.c=$(BUILD)/obj/%.o)) \
	$(EMBEDDED:%=$(BUILD)/gen/%.o) $(BUILD)/gen/embedded.o $(BUILD)/gen/languages.o $(BUILD)/gen/version.o
LIBRARY := $(BUILD)/libpackgen.a

.DEFAULT_GOAL = all
.PHONY: all setup clean
.DELETE_ON_ERROR:

all: $(PROGRAM)

setup:
	scripts/setup.sh

clean:
	rm -rf $(BUILD)

$(BUILD)/libraries-checked: scripts/check-libraries.sh | $(AFTER_SETUP)
	@$< '$(PKG_CONFIG)' $(LEAST_VERSIONS)
	@mkdir -p $(@D) && touch $@

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY) $(FOREIGN_LIBRARY)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(LIBRARY): $(LIBRARY_OBJECTS)
	@rm -f $@
	$(call step,AR)$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c | $(BEFORE_COMPILING)
	@mkdir -p $(@D)
	$(call step,CC,$<)$(COMPILE) -MMD -MP -c -o $@ $<

# On a damaged JPEG, stb_image 2.27 overflows sums of coefficients and shifts a zero too far.
# Neither reaches an index, and only a full decode could foresee them.
$(BUILD)/obj/src/picture/codec/stb.o: COMPILE += -fwrapv -fno-sanitize=shift

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c | $(BEFORE_COMPILING)
	$(call step,CC,$<)$(COMPILE) -c -o $@ $<

$(EMBEDDED:%=$(BUILD)/gen/%.o): $(BUILD)/gen/%.o: % scripts/embed.sh | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(call step,DATA,$<)scripts/embed.sh bytes $< >$(@:.o=.c) && $(CC) $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/gen/embedded.c: scripts/embed.sh Makefile $(EMBEDDED) $(sort $(dir $(EMBEDDED)))
	@mkdir -p $(@D)
	@scripts/embed.sh table $(EMBEDDED) >$@

$(BUILD)/gen/languages.c: scripts/languages.sh $(CATALOGUES) po
	@mkdir -p $(@D)
	@scripts/languages.sh c $(CATALOGUES) >$@

$(BUILD)/gen/version.c: scripts/version.sh VERSION $(ALL_SOURCES) $(sort $(wildcard src/*/*/*.h))
	@mkdir -p $(@D)
	@scripts/version.sh $(VERSION) $(filter src/%,$^) >$@

ifndef PORTABLE
include $(sort $(wildcard mk/*.mk))
endif
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
