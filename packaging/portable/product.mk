# The Makefile reads this in place of mk/ when PORTABLE names a product: web, windows or static.

override CPPFLAGS =
override CFLAGS = -O2 -ffunction-sections -fdata-sections $(PRODUCT_CFLAGS)
override LDFLAGS = -s -Wl,--gc-sections $(PRODUCT_LDFLAGS)
LICENSED = libyaml libzip zlib giflib libdeflate libwebp jansson xxhash libmd utf8proc freetype libstb-dev

# Each product's file may add to FOREIGN_SOURCES, so libraries.mk makes its rules after it.
include packaging/portable/$(PORTABLE).mk
include packaging/portable/libraries.mk

BEFORE_COMPILING = $(FOREIGN_HEADERS)
LIBS = $(FOREIGN_LIBRARY) $(PRODUCT_LIBS)

$(BUILD)/licences.txt: packaging/portable/licences.sh packaging/portable/product.mk packaging/portable/$(PORTABLE).mk
	@mkdir -p $(@D)
	$< $(LIBRARY_SOURCES) $(LICENSED) >$@
