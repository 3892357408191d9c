# The unit tests of the picture formats and the kernels as WebAssembly, where size_t has 32 bits and the vectors
# are its own. `make test-web-unit` runs them.

WEB_UNIT_TESTS = $(patsubst %,$(BUILD)/tests/%_test.wasm,apng gif huge_sizes lzw resample)
WEB_TEST_SUPPORT = tests/support/random.c tests/support/gif_maker.c tests/portable/wasm/platform.c \
	$(addprefix $(LIBRARY_SOURCES)/giflib/,egif_lib.c gif_hash.c)

.PHONY: unit-tests

# A sum that wraps may loop for ever.
unit-tests: $(WEB_UNIT_TESTS)
	@set -e; for test in $^; do timeout 120 node --no-warnings tests/portable/wasm/run.mjs $$test; done

$(BUILD)/tests/%.wasm: tests/unit/%.c $(WEB_TEST_SUPPORT) $(PROGRAM)
	@mkdir -p $(@D)
	$(call step,LINK)$(COMPILE) -w -Itests -Itests/portable/wasm -Wl,-z,stack-size=1048576 -o $@ $(filter %.c,$^) \
		$(LIBRARY) $(LIBS)
