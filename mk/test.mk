# `make test` runs every suite. Each can run alone: test-unit, test-cli, and those of the other files here.

TEST_CFLAGS = -Itests $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags cmocka))
TEST_LIBS = $(shell $(PKG_CONFIG) --libs cmocka) $(LIBS)
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))

# Goes before a command, and turns off address randomisation where the system allows that.
FIXED_ADDRESSES = $$(setarch -R true 2>/dev/null && echo setarch -R)

# Every suite finds the program under test here.
export PACKGEN = $(abspath $(PROGRAM))

.PHONY: test test-unit test-cli
.SECONDARY: $(TEST_SUPPORT) $(patsubst $(BUILD)/tests/%,$(BUILD)/obj/tests/unit/%.o,$(UNIT_TESTS))

test: test-unit test-cli

test-unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

test-cli: $(PROGRAM)
	$(PYTHON) -B -m pytest -q -n auto -p no:cacheprovider tests/cli $(PYTEST_FLAGS)

$(BUILD)/obj/tests/%.o: BASE_CFLAGS += $(TEST_CFLAGS)

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/unit/%_test.o $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,LINK)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TEST_LIBS)
