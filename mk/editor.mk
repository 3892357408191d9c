# `make compile-commands` writes compile_commands.json, from which clangd and most editors learn how each file is compiled.

.PHONY: compile-commands

compile-commands:
	$(call step,GEN,compile_commands.json)$(PYTHON) -B scripts/compile_commands.py >compile_commands.json \
		$(SOURCES) $(filter-out src/% tests/portable/%,$(filter %.c,$(C_FILES))) -- $(COMPILE) $(TEST_CFLAGS)
