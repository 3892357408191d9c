# `make fuzz` runs each libFuzzer target in tests/fuzz for FUZZ_SECONDS; FUZZ_TARGETS picks some. Needs clang.
# What a run learns stays in $(BUILD)/fuzz/corpus, and an input that fails goes to $(BUILD)/fuzz/findings.

FUZZ_SECONDS ?= 300
FUZZ_CC ?= clang
FUZZ_OPTIMISE ?= -O1
FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,%,$(sort $(wildcard tests/fuzz/*_fuzzer.c)))
FUZZ_TARGETS ?= $(FUZZERS)
FUZZ_CFLAGS = $(FUZZ_OPTIMISE) -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined \
	-fno-sanitize-recover=all
FUZZ_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %_fuzzer.c,$(wildcard tests/fuzz/*.c)))

.PHONY: fuzz $(FUZZERS:%=run-fuzzer-%)
.SECONDARY: $(FUZZ_SUPPORT) $(FUZZERS:%=$(BUILD)/obj/tests/fuzz/%_fuzzer.o)

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) CFLAGS="$(FUZZ_CFLAGS)" $(FUZZ_TARGETS:%=run-fuzzer-%)

# The rules below are for that inner make.

$(FUZZERS:%=run-fuzzer-%): run-fuzzer-%: $(BUILD)/%_fuzzer $(BUILD)/seeds/made
	@tests/fuzz/run.sh $(BUILD) $* $(FUZZ_SECONDS)

$(BUILD)/seeds/made: tests/fuzz/make_seeds.py $(PROGRAM)
	rm -rf $(@D)
	$(PYTHON) -B $< $(PROGRAM) $(@D)
	touch $@

$(BUILD)/manifest_fuzzer: FUZZ_LDFLAGS = -Wl,--wrap=locate

$(BUILD)/%_fuzzer: $(BUILD)/obj/tests/fuzz/%_fuzzer.o $(FUZZ_SUPPORT) $(LIBRARY)
	$(call step,LINK)$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $(FUZZ_LDFLAGS) -o $@ $^ $(LIBS)
