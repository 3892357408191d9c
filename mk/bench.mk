# `make bench CORPUS=DIR` prints the tables of docs/dev/performance.md for a folder of GIFs. Each part can run alone.

CORPUS ?= assets/demo

# The benchmark reads sheets back with the reader of the tests.
bench-builds bench-browser bench-video: export PYTHONPATH = tests/cli

.PHONY: bench bench-builds bench-video bench-browser bench-shaders bench-growth

# One after another, even with -j, so that no part slows another.
bench:
	@$(MAKE) --no-print-directory bench-builds
	@$(MAKE) --no-print-directory bench-video
	@$(MAKE) --no-print-directory bench-browser
	@$(MAKE) --no-print-directory bench-shaders
	@$(MAKE) --no-print-directory bench-growth

bench-builds: $(PROGRAM)
	@scripts/setup.sh ffmpeg time zip >&2
	@$(PYTHON) -B tests/bench/bench.py $(PROGRAM) $(CORPUS) $(BENCH_FLAGS)

# BESIDE may name other builds of packgen to compare with.
bench-video: $(PROGRAM)
	@scripts/setup.sh ffmpeg time >&2
	@$(PYTHON) -B tests/bench/video.py $(CORPUS) $(PROGRAM) $(BESIDE)

bench-browser: $(PROGRAM)
	@{ scripts/setup.sh time && $(MAKE) setup-web web; } >&2
	@$(PYTHON) -B tests/bench/browser.py $(PROGRAM) $(BUILD)/packgen.html $(CORPUS)

bench-shaders: $(BUILD)/tests/shader_cost $(PROGRAM)
	@$(SOFTWARE_MESA) $< $(CORPUS)

# Fails if a job grows faster than its input. GROWTH_CASES picks some by name.
bench-growth: $(PROGRAM)
	@$(PYTHON) -B tests/bench/growth.py $(PROGRAM) $(GROWTH_CASES)
