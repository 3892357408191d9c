# Runs packgen's packs and shaders in a model of the client, on Mesa's software OpenGL and Vulkan.
# `make test-client CLIENT_TESTS='timeline_*'` picks tests by name.

CLIENT_OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard tests/client/*.c tests/client/*/*.c)))

# A program from Mesa's cache comes without the linker's warnings, which the model reads.
SOFTWARE_MESA = LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true

# The pictures are small, so nearly all the time goes into compiling shaders. That is quicker with no optimising, and
# with narrow vectors.
CLIENT_ENVIRONMENT = $(SOFTWARE_MESA) GALLIVM_PERF=nopt LP_NATIVE_VECTOR_WIDTH=128

.PHONY: test-client test-client-hosts test-client-rest

test: test-client

test-client: $(BUILD)/tests/client $(PROGRAM)
ifdef CLIENT_TESTS
	$(CLIENT_ENVIRONMENT) $< '$(CLIENT_TESTS)'
else
	@$(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j2) -k -O test-client-hosts test-client-rest
endif

# Two halves that have few shaders in common, and so can run side by side with little compiled twice.
test-client-hosts: $(BUILD)/tests/client $(PROGRAM)
	$(CLIENT_ENVIRONMENT) $< 'patch_*'

test-client-rest: $(BUILD)/tests/client $(PROGRAM)
	$(CLIENT_ENVIRONMENT) $< '*' 'patch_*'

$(BUILD)/tests/client: $(CLIENT_OBJECTS)
$(BUILD)/tests/shader_cost: $(BUILD)/obj/tests/bench/shader_cost.o $(filter-out %_test.o %/main.o,$(CLIENT_OBJECTS))

# libstb comes first, so that the model decodes PNGs with a stock stb_image and not with packgen's build of it.
$(BUILD)/tests/client $(BUILD)/tests/shader_cost: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/support/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) -lstb $(LIBRARY) $$($(PKG_CONFIG) --libs egl opengl vulkan) \
		$(TEST_LIBS)
