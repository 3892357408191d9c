# `make demo` builds the demo pack. `make art` redraws the pictures in assets/ and the README's header;
# they are committed, so only a change to assets/draw calls for it.

DRAW := $(BUILD)/draw
DRAW_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard assets/draw/*.c)))

.PHONY: demo art

demo: $(PROGRAM)
	$(PROGRAM) build packs/demo/manifest.yml

art: $(DRAW)
	$(DRAW) .

$(DRAW): $(DRAW_OBJECTS) $(LIBRARY)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs libwebpmux) $(LIBS)
