# Runs packgen's packs and shaders in a model of the client, on Mesa's software OpenGL and Vulkan.
# `make test-client CLIENT_TESTS='timeline_*'` picks tests by name.

CLIENT_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard tests/client/*.c tests/client/*/*.c)))
CLIENT_TESTS ?= *

# The pictures are small, so worker threads and optimised machine code cost more time than they save. Nearly all
# the time goes into compiling shaders, and with narrow vectors there is less code to compile.
# A program from Mesa's cache comes without the linker's warnings, which the model reads.
CLIENT_ENVIRONMENT = LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe LP_NUM_THREADS=0 GALLIVM_PERF=nopt \
	LP_NATIVE_VECTOR_WIDTH=128 MESA_SHADER_CACHE_DISABLE=true

.PHONY: test-client

test: test-client

test-client: $(BUILD)/tests/client $(PROGRAM)
	$(CLIENT_ENVIRONMENT) $< '$(CLIENT_TESTS)'

# libstb comes first, so that the model decodes PNGs with a stock stb_image and not with packgen's build of it.
$(BUILD)/tests/client: $(CLIENT_OBJECTS) $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/support/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) -lstb $(LIBRARY) $$($(PKG_CONFIG) --libs egl opengl vulkan) \
		$(TEST_LIBS)
