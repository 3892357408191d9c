# The products that need nothing installed: `make web`, `make windows` and `make static`. Each runs this Makefile
# again with another compiler; packaging/portable has those settings, and docs/dev/building.md the rest.

LIBRARY_SOURCES ?= $(BUILD)/sources
SOURCE_PACKAGES = libyaml libzip zlib giflib libdeflate libwebp jansson xxhash libmd libmicrohttpd utf8proc freetype
MISSING_SOURCES = $(strip $(foreach package,$(SOURCE_PACKAGES),$(if $(wildcard $(LIBRARY_SOURCES)/$(package)),,$(package))))

CLANG_VERSION = $$(clang -dumpversion | cut -d. -f1)
TOOLS_windows = gcc-mingw-w64-x86-64-posix python3-pil
TOOLS_static = musl-tools
TOOLS_web = lld-$(CLANG_VERSION) llvm-$(CLANG_VERSION) libclang-rt-$(CLANG_VERSION)-dev-wasm32 wasi-libc esbuild \
	python3-markdown-it

# Uses every processor unless -j was given.
build_portable = $(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$$(nproc)) PORTABLE=$1 BUILD=$(BUILD)/$1 \
	LIBRARY_SOURCES=$(LIBRARY_SOURCES) all $(BUILD)/$1/licences.txt

.PHONY: web windows static downloads picture test-page test-windows test-static tools-web tools-windows tools-static library-sources

web: tools-web library-sources
	+$(call build_portable,web)
	$(PYTHON) -B packaging/portable/make_page.py $(BUILD)/web $(BUILD)/packgen.html

windows: tools-windows library-sources
	+$(call build_portable,windows)
	cp $(BUILD)/windows/packgen.exe $(BUILD)/packgen.exe

static: tools-static library-sources
	+$(call build_portable,static)
	cp $(BUILD)/static/packgen $(BUILD)/packgen-linux

downloads: web windows static
	PYTHON=$(PYTHON) packaging/portable/downloads.sh $(BUILD)

# The font is for the Chinese on the switch of languages.
picture: web setup-web
	scripts/setup.sh --build-only fonts-wqy-microhei
	CHROMIUM=$$(tests/web/find-chromium.sh) node tests/web/take_picture.js $(BUILD)/packgen.html docs/images/studio.png

# Each shows that its product writes what $(PROGRAM) writes. `make test` leaves them out, as it needs no other compiler.
test-page: web $(PROGRAM) setup-web
	PACKGEN_PAGE=$(abspath $(BUILD))/packgen.html PYTHON=$(PYTHON) CI=true tests/web/run.sh

# At random addresses, Wine 8 fails to start about one program in a thousand.
test-windows: windows $(PROGRAM)
	scripts/setup.sh wine wine64
	$(FIXED_ADDRESSES) $(PYTHON) -B -m pytest -q -p no:cacheprovider tests/portable/test_windows.py $(PYTEST_FLAGS)

test-static: static $(PROGRAM)
	scripts/setup.sh
	$(PYTHON) -B -m pytest -q -p no:cacheprovider tests/portable/test_static.py $(PYTEST_FLAGS)

tools-web:
	scripts/setup.sh --build-only clang
	scripts/setup.sh --build-only $(TOOLS_web)

tools-windows tools-static: tools-%:
	scripts/setup.sh --build-only $(TOOLS_$*)

library-sources:
	$(if $(MISSING_SOURCES),scripts/setup.sh --build-only && packaging/portable/fetch.sh $(LIBRARY_SOURCES) $(MISSING_SOURCES))
