# The pages of `packgen preview` and `packgen studio`: tests in headless Chromium, and lint.

.PHONY: setup-web test-web lint-web

setup: setup-web
test: test-web

setup-web:
	scripts/setup-web.sh

test-web: $(PROGRAM)
	PYTHON=$(PYTHON) tests/web/run.sh

lint-web: | $(AFTER_SETUP)
	node_modules/.bin/eslint eslint.config.js templates/web tests/web
	node_modules/.bin/tsc -p tsconfig.json
