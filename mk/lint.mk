# `make lint` runs the linters and type checkers. .ci/run installs them.

C_FILES = $(sort $(shell find src tests assets -name node_modules -prune -o -name '*.[ch]' -print))
SHELL_FILES = .ci/run $(sort $(shell find scripts packaging tests -name '*.sh' -o -name '*.bash'))
TIDY_TARGETS = $(addprefix tidy/,$(filter %.c,$(C_FILES)))

# How far the analyser searches each function: a quarter of its default.
ANALYSER_STEPS ?= 56000

.PHONY: lint lint-format lint-tidy lint-shell lint-python format headers-of-other-systems

lint: lint-format lint-tidy lint-shell lint-python lint-actions lint-web

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-tidy: $(TIDY_TARGETS)

tidy/%:
	@clang-tidy --quiet $* -- $(BASE_CFLAGS) $(TEST_CFLAGS) $(TIDY_SYSTEM) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_STEPS)

# Files for another system are read with its headers. Those of the libraries are the same everywhere.
WINDOWS_TIDY_TARGETS = $(filter tidy/src/app/os/windows% tidy/tests/portable/windows%,$(TIDY_TARGETS))
WASM_TIDY_TARGETS = $(filter tidy/src/app/wasm/% %_wasm.c,$(TIDY_TARGETS))
$(WINDOWS_TIDY_TARGETS): TIDY_SYSTEM = --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include \
	-isystem packaging/portable/windows -include missing.h -idirafter /usr/include
$(WASM_TIDY_TARGETS): TIDY_SYSTEM = --target=wasm32-wasi -msimd128 -idirafter /usr/include
$(WINDOWS_TIDY_TARGETS) $(WASM_TIDY_TARGETS): | headers-of-other-systems

headers-of-other-systems:
	@scripts/setup.sh --build-only mingw-w64-x86-64-dev wasi-libc

lint-shell:
	shellcheck $(SHELL_FILES)

lint-python:
	$(PYTHON) -m flake8 packaging scripts tests
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy tests/bench packaging scripts

format:
	clang-format -i $(C_FILES)
